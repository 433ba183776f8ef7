"""What the connection prover proves on a budget of inferences, and how fast it infers.

python experiments/tableau.py PROBLEMS [--search deepening uct ...] [--inferences N] [--model PATH]

The rate is over whole calls of `prove`, with reading, encoding and checking. Where the problems lie
in folders named after their split, the count is also given for each.
"""

import argparse
from collections import Counter
from pathlib import Path

from instgen import prove
from instgen.bench.problems import find_problems
from instgen.tableau.engine import SEARCHES, SHIPPED_GUIDANCE
from instgen.tptp.szs import PROVED

parser = argparse.ArgumentParser()
parser.add_argument("problems", type=Path)
parser.add_argument("--search", nargs="+", default=SEARCHES)
parser.add_argument("--inferences", type=int, default=200_000)
parser.add_argument("--model", default=SHIPPED_GUIDANCE)
parser.add_argument("--missed-in", type=float, metavar="S", help="only what the default misses")
options = parser.parse_args()
files = find_problems(options.problems)
if options.missed_in:
    files = [it for it in files if prove(it, time_limit=options.missed_in).status == "Timeout"]
totals = Counter(file.parent.name for file in files)
for search in options.search:
    proved, inferences, seconds = Counter(), 0, 0.0
    for file in files:
        result = prove(
            file,
            engine="tableau",
            search=search,
            inferences=options.inferences,
            model=options.model,
            time_limit=30,
            evidence=False,
        )
        proved[file.parent.name] += result.status in PROVED
        inferences += result.instances_tried
        seconds += result.seconds
    parts = ", ".join(f"{name} {proved[name]} of {total}" for name, total in totals.items())
    rate = inferences / seconds
    print(f"{search}: {proved.total()} proved ({parts}), {rate:,.0f} inferences/s", flush=True)
