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
    --learning-rate 1.5e-3 --epochs 3 --batch 32 --seed 1 --out second.safetensors

# Harder problems: what timed out above, and theorems whose lemmas are replaced by their premises.
for retry in mizar:0.7 bushy:1.5; do
    name=${retry%:*}
    grep '"skipped":"Timeout"' "$name.corpus" | sed 's/.*"file":"\([^"]*\)".*/\1/' > "$name-hard.txt"
    instgen corpus build "$name-hard.txt" --out "$name-hard.corpus" --time-limit "${retry#*:}" --model second.safetensors
done
for run in 1:16000:0.15 2:8000:0.2 3:2000:0.2; do
    IFS=: read -r lemmas count limit <<< "$run"
    [ -d "expanded$lemmas" ] || instgen components expand mizar.corpus --out "expanded$lemmas" --unneeded \
        --components "$lemmas" --overlap 1 --smallest 2 --count "$count" --seed "$lemmas"
    instgen corpus build "expanded$lemmas" --out "expanded$lemmas.corpus" --time-limit "$limit" --model second.safetensors
done
instgen train expanded?.corpus mizar.corpus mizar-hard.corpus bushy.corpus bushy.corpus chainy.corpus bushy-hard.corpus \
    --validation devel400.corpus --validation mptp-devel.corpus --from second.safetensors \
    --learning-rate 1.2e-3 --epochs 3 --batch 32 --out mizar.safetensors

for size in 100 500 2500; do
    sample mizar.corpus $size > $size.corpus
    instgen train $size.corpus --validation devel400.corpus --epochs 12 --batch 24 --out $size.safetensors
done
