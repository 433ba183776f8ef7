#!/usr/bin/env bash
# Self-play in each logic, the worth of certainty, and gnn2rnn trained on constructed theorems alone.
#   experiments/selfplay.sh WORK        Run it again to resume.
set -euo pipefail
logics=$(realpath "$(dirname "$0")/../data/logics")
mkdir -p "$1" && cd "$1"

proved() { instgen selfplay evaluate "$logics/$1.p" "$logics/$1-goals.p" --model "${@:2}" | tail -1; }
learn() { instgen selfplay train "$logics/$1.p" --out "$2.safetensors" --minutes "${@:3}" > /dev/null; }

for run in reversal:5 intuitionistic:4 classical:3 first-order:4; do
    logic=${run%:*}
    learn "$logic" "$logic" "${run#*:}"
    echo "$logic: $(proved "$logic" "$logic.safetensors")"
    for seed in 0 1 2; do echo "  untrained: $(proved "$logic" none --seed $seed)"; done
done

for seed in 0 1; do
    learn intuitionistic "certain$seed" 1.25 --seed $seed
    learn intuitionistic "uncertain$seed" 1.25 --seed $seed --no-certainty
done
for player in {,un}certain{0,1}; do echo "$player: $(proved intuitionistic "$player.safetensors")"; done

if [ ! -d constructed ]; then
    instgen selfplay export "$logics/classical.p" --model classical.safetensors --out constructed --count 600
fi
# The theorems of one export all differ.
head -501 constructed/constructed.corpus > seen.corpus
{ head -1 seen.corpus; tail -100 constructed/constructed.corpus; } > unseen.corpus
instgen train seen.corpus --out guesser.safetensors --epochs 3 --width 32 --layers 5
instgen overlap unseen.corpus --model guesser.safetensors
