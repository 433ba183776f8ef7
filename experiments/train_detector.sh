#!/usr/bin/env bash
# Train the detector of components, and score it. Run it again to resume.
#   experiments/train_detector.sh WORK     the folder that train_shipped.sh filled
set -euo pipefail
cd "$1"

expand() { [ -d "$1" ] || instgen components expand "${@:2}" --out "$1"; }
needed=mizar-needed/train
# True lemmas are few, so stand-ins come first. The second folder adds the unneeded premises.
expand relatives $needed --count 20000 --stand-ins 3 --uses 3 --overlap 0.25 --seed 1
expand stand-ins $needed mizar/train --count 80000 --stand-ins 1 --uses 16 --overlap 0.3 --seed 2
expand two $needed --count 20000 --uses 30 --overlap 0.3
expand three $needed --components 3 --smallest 2 --uses 30 --overlap 0.5
expand large $needed --smallest 6 --uses 20 --overlap 0.4
expand proved mizar.corpus --count 12000
expand near $needed mizar/train --count 55000 --stand-ins 2 --uses 26 --overlap 0.25 --seed 4
expand far $needed --count 55000 --stand-ins 6 --uses 12 --overlap 0.25 --seed 3
expand rare-two $needed --uses 12 --overlap 0.3 --seed 1
expand rare-three $needed --components 3 --smallest 2 --uses 12 --overlap 0.5 --seed 1
expand rare-large $needed --smallest 6 --uses 8 --overlap 0.4 --seed 1
expand close $needed mizar/train --count 80000 --stand-ins 1 --uses 30 --overlap 0.3 --seed 5
mixed() { expand "mixed-$1" "${@:2}"; }
for seed in 11 12; do
    mixed close$seed $needed mizar/train --count 40000 --stand-ins 1 --uses 30 --overlap 0.3 --seed $seed
done
mixed near $needed mizar/train --count 25000 --stand-ins 2 --uses 26 --overlap 0.25 --seed 13
mixed far $needed --count 20000 --stand-ins 6 --uses 12 --overlap 0.25 --seed 14
mixed triples $needed mizar/train --components 3 --smallest 2 --stand-ins 1 --uses 12 --overlap 0.5 --seed 15
for seed in 16 17; do
    mixed two$seed $needed --uses 30 --overlap 0.3 --seed $seed
done
mixed three $needed --count 5000 --components 3 --smallest 2 --uses 12 --overlap 0.5 --seed 18
mixed large $needed --count 5000 --smallest 6 --uses 12 --overlap 0.4 --seed 19
expand last $needed mizar/train --count 26000 --stand-ins 1 --uses 30 --overlap 0.3 --seed 31
expand devel mizar-needed/devel mizar/devel --stand-ins 1 --uses 8
# Neither the theorems nor the lemmas of these were trained on.
expand unseen mizar-needed/test mizar-needed/held-out
expand related mizar-needed/test mizar/test --stand-ins 1 --uses 8

train() { instgen components train --epochs 1 --batch 32 "$@"; }
train relatives --from mizar.safetensors --learning-rate 3e-3 --out detector1.safetensors
train stand-ins two three large --from detector1.safetensors --learning-rate 2.5e-3 --out detector2.safetensors
train two two three large large proved --from detector2.safetensors --learning-rate 1.5e-3 --out detector3.safetensors
train near far rare-two rare-three rare-large --library $needed --from detector3.safetensors \
    --learning-rate 2.5e-3 --out detector4.safetensors
train close --from detector4.safetensors --learning-rate 1.5e-3 --out detector5.safetensors
train mixed-* --from detector5.safetensors --more-rounds 2 --thinning 0.4 --validation devel \
    --batch 64 --learning-rate 2e-3 --out detector6.safetensors
train last --from detector6.safetensors --validation devel --batch 64 --learning-rate 6e-4 \
    --out detector.safetensors

python - <<'END'
from pathlib import Path
from gnn2rnn.checkpoint import save_checkpoint
from instgen.components.detection import load_detector

encoder = load_detector(Path("detector.safetensors")).encoder
weights = {name: encoder.weights[name] for name in encoder.config.shapes()}
save_checkpoint(Path("no-memory.safetensors"), encoder.config, weights, {})
END
for folder in unseen related; do
    for model in detector.safetensors no-memory.safetensors mizar.safetensors none; do
        instgen components score $folder --model $model
    done
done
