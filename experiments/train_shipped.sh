#!/usr/bin/env bash
# Train the shipped model, and the smaller ones of the learning curve. Run it again to resume.
#   experiments/train_shipped.sh DATA WORK
# Proofs are found under a limit of wall time, so the corpora differ a little between machines.
set -euo pipefail
data=$(realpath "$1")
python "$(dirname "$0")/tuning_sets.py" "$data"
mkdir -p "$2" && cd "$2"

for name in neural-synthesis deepmath MPTP2078; do
    instgen data import $name --root . --from "$data/$name" \
        --hold-out "$data/benchmarks/never-train.txt" --hold-out "$data/dev/names.txt"
done
instgen corpus build mizar/train herbrand/train --out mizar.corpus --time-limit 0.2
instgen corpus build bushy/train --out bushy.corpus --time-limit 0.35
instgen corpus build chainy/train --out chainy.corpus --time-limit 0.4
instgen corpus build mizar/devel herbrand/devel --out devel.corpus --time-limit 0.2
instgen corpus build bushy/devel chainy/devel --out mptp-devel.corpus --time-limit 0.3

sample() { head -1 "$1"; grep '"proof"' "$1" | shuf -n "$2" --random-source="$1"; }
sample devel.corpus 400 > devel400.corpus

instgen train mizar.corpus --validation devel400.corpus --epochs 12 --batch 24 --out first.safetensors
instgen train mizar.corpus bushy.corpus bushy.corpus bushy.corpus bushy.corpus chainy.corpus chainy.corpus \
    --validation devel400.corpus --validation mptp-devel.corpus --from first.safetensors \
    --learning-rate 1.5e-3 --epochs 3 --batch 32 --seed 1 --out mizar.safetensors

for size in 100 500 2500; do
    sample mizar.corpus $size > $size.corpus
    instgen train $size.corpus --validation devel400.corpus --epochs 12 --batch 24 --out $size.safetensors
done
