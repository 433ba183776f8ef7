#!/usr/bin/env bash
# Train the detector of components, and score it. Run it again to resume.
#   experiments/train_detector.sh WORK     the folder that train_shipped.sh filled
set -euo pipefail
cd "$1"

expand() { [ -d "$1" ] || instgen components expand "${@:2}" --out "$1"; }
needed=mizar-needed/train
# True lemmas are few, so most are stand-ins. The second folder adds the unneeded premises.
both="$needed mizar/train"
expand first $both --count 80000 --stand-ins 1 --uses 30 --overlap 0.3 --seed 5
for seed in 101 102 121 122 123 124; do
    expand mixed-close$seed $both --count 40000 --stand-ins 1 --uses 30 --overlap 0.3 --seed $seed
done
for seed in 103 125 126; do
    expand mixed-near$seed $both --count 25000 --stand-ins 2 --uses 26 --overlap 0.25 --seed $seed
done
for seed in 106 107 128; do
    expand mixed-two$seed $needed --uses 30 --overlap 0.3 --seed $seed
done
expand mixed-triples $both --components 3 --smallest 2 --stand-ins 1 --uses 12 --overlap 0.5 --seed 105
expand mixed-three $needed --count 5000 --components 3 --smallest 2 --uses 12 --overlap 0.5 --seed 108
expand mixed-large $needed --count 5000 --smallest 6 --uses 12 --overlap 0.4 --seed 109
expand devel mizar-needed/devel mizar/devel --stand-ins 1 --uses 8
# Neither the theorems nor the lemmas of these were trained on.
expand unseen mizar-needed/test mizar-needed/held-out
expand related mizar-needed/test mizar/test --stand-ins 1 --uses 8

train() { instgen components train --epochs 1 --learning-rate 3e-3 --thinning 0.4 --validation devel "$@"; }
train first --from none --width 64 --pair-width 48 --rounds 8 --library $needed --batch 32 \
    --out early.safetensors
train mixed-* mixed-close12[123] --from early.safetensors --batch 192 --out late.safetensors

python - <<'END'
from pathlib import Path
from gnn2rnn.checkpoint import load_checkpoint, save_checkpoint
from instgen.components.network import DetectorConfig

config, late, _ = load_checkpoint("late.safetensors", DetectorConfig)
early = load_checkpoint("early.safetensors", DetectorConfig)[1]
# The late weights have begun to learn lemmas by heart; on devel the mean beats both.
weights = {name: 0.7 * late[name] + 0.3 * early[name] for name in config.shapes()}
save_checkpoint(Path("detector.safetensors"), config, late | weights, {})
save_checkpoint(Path("no-memory.safetensors"), config, weights, {})
END
for folder in unseen related; do
    for model in detector.safetensors no-memory.safetensors mizar.safetensors none; do
        instgen components score $folder --model $model
    done
done
