#!/usr/bin/env bash
# Train the connection prover's guidance from no data. Run it again to resume.
#   experiments/train_tableau.sh DATA WORK     after train_shipped.sh has imported the data to WORK
# It leaves WORK/tableau/best.safetensors, and the list WORK/m2k.txt for experiments/tableau.py.
set -euo pipefail
m2k=$(realpath "$1")/deepmath/M2k_list
cd "$2"

among_m2k() { grep "$@" -Ff <(sed 's|.*|/&.p|' "$m2k"); }
find mizar-needed -name "*.p" | sort > all.txt
among_m2k < all.txt > m2k.txt
grep /train/ m2k.txt > m2k-train.txt
grep /train/ all.txt | among_m2k -v | shuf -n 6000 --random-source=all.txt > more.txt
grep /devel/ all.txt | awk 'NR % 9 == 1' > tableau-devel.txt

instgen loop m2k-train.txt more.txt --devel tableau-devel.txt --out tableau --engine tableau \
    --from none --inferences 4000 --time-limit 5 --rounds 5 \
    --epochs 2 --learning-rate 3e-3 --width 40 --layers 7
