#!/usr/bin/env bash
# Train the detector of components, and score it. Run it again to resume.
#   experiments/train_detector.sh WORK     the folder that train_shipped.sh filled
set -euo pipefail
cd "$1"

expand() { [ -d "$1" ] || instgen components expand "${@:2}" --out "$1"; }
expand two mizar-needed/train --count 60000
expand three mizar-needed/train --count 2000 --components 3
expand proved mizar.corpus --count 12000
expand large mizar-needed/train --count 8000 --smallest 8 --seed 1
# Neither the theorems nor the lemmas of these were trained on.
expand unseen mizar-needed/test mizar-needed/held-out

instgen components train two three --from mizar.safetensors --epochs 2 --out detector1.safetensors
instgen components train two proved large --from detector1.safetensors --learning-rate 2e-3 \
    --epochs 1 --out detector.safetensors

instgen components score unseen --model detector.safetensors
instgen components score unseen --model mizar.safetensors
instgen components score unseen --model none --algorithm spectral
