#!/usr/bin/env bash
# The reported sets, beside cvc5 and E. Run it on an idle machine, and again to resume.
#   experiments/benchmark.sh DATA WORK
set -euo pipefail
sets=$(realpath "$1/benchmarks")
mkdir -p "$2" && cd "$2"

for set in herbrand-test mizar-test bushy-test chainy-test tptp/tptp150.txt; do
    library=$sets/tptp
    [ $set = chainy-test ] && library=$sets/$set
    TPTP=$library instgen bench "$sets/$set" --time-limit 5 --jobs 2 --out results.jsonl \
        --prover 'instgen=instgen prove --memory-limit 1000 --time-limit {limit} {}' \
        --prover 'no model=instgen prove --model none --memory-limit 1000 --time-limit {limit} {}' \
        --prover 'cvc5=cvc5 --lang=tptp --full-saturate-quant {}' \
        --prover 'E=eprover --auto-schedule -s --cpu-limit={limit} {}'
done
instgen report results.jsonl --out report.html --force
