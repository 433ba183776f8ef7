#!/usr/bin/env bash
# The network alone, on unseen problems. WORK is the folder that train_shipped.sh filled.
#   experiments/network.sh DATA WORK
set -euo pipefail
data=$(realpath "$1")
herbrand=$data/benchmarks/herbrand-test
cd "$2"

guess='instgen prove {} --engine guess --time-limit {limit}'
instgen bench "$herbrand" --time-limit 5 --jobs 2 --out guess.jsonl \
    --prover "25,5=$guess --samples 25,5" --prover "25,5 random=$guess --samples 25,5 --model none" \
    --prover "any=$guess" --prover "any random=$guess --model none"

instgen corpus build "$herbrand" --out herbrand-test.corpus --time-limit 1
instgen corpus import "$data/iprover-proofs/v1.0/test" --problems "$herbrand" --out iprover-test.corpus
for corpus in herbrand-test iprover-test; do
    instgen overlap $corpus.corpus --one-step
    instgen overlap $corpus.corpus --one-step --pointing
done

curve=()
for model in 100 500 2500 first; do
    curve+=(--prover "$model=$guess --samples 25,5 --model $model.safetensors")
done
instgen bench "$herbrand" --time-limit 5 --out curve.jsonl "${curve[@]}"
