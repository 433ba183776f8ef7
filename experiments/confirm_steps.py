"""Have cvc5 or E confirm every `thm` step and every tautology of printed proofs.

    python experiments/confirm_steps.py PROBLEMS --proofs 100

It works on the printed text alone, without instgen's reader.
"""

import argparse
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from instgen import prove
from instgen.bench.problems import find_problems

LINE = re.compile(r"(cnf|fof)\((\w+), \w+, (.*), ((?:file|inference|introduced)\(.*)\)\.")
PEERS = {
    "cvc5": "cvc5 --lang=tptp --full-saturate-quant --tlimit=1000",
    "cvc5, miniscoping": "cvc5 --lang=tptp --full-saturate-quant --tlimit=5000 --no-cbqi"
    " --prenex-quant=none --miniscope-quant=agg",
    "E": "eprover --auto -s --cpu-limit=10",
}


def obligations(proof: str) -> Iterator[str]:
    closed = {}
    for line in proof.splitlines():
        language, name, formula, source = LINE.fullmatch(line).groups()
        free = ",".join(sorted(set(re.findall(r"\bX\d+\b", formula)))) if language == "cnf" else ""
        closed[name] = f"! [{free}] : ({formula})" if free else formula
        if "status(thm)" in source or "tautology" in source:
            parents = re.findall(r"\bs\d+\b", source.partition(":")[0])
            premises = "".join(f"fof({it}, axiom, {closed[it]}).\n" for it in parents)
            yield f"{premises}fof(goal, conjecture, {closed[name]}).\n"


def confirmer(obligation: str) -> str:
    for name, command in PEERS.items():
        done = subprocess.run(command.split(), input=obligation, capture_output=True, text=True)
        if re.search("SZS status (Theorem|Unsatisfiable|ContradictoryAxioms)", done.stdout):
            return name
    print(obligation)
    return "nobody"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path)
    parser.add_argument("--proofs", type=int, default=100)
    options = parser.parse_args()
    tally, proofs = Counter(), 0
    for problem in find_problems(options.problems):
        result = prove(problem, time_limit=1)
        if result.evidence_kind == "CNFRefutation":
            tally.update(map(confirmer, obligations(result.evidence)))
            if (proofs := proofs + 1) == options.proofs:
                break
    print(f"{proofs} proofs, {tally.total()} steps, confirmed by {dict(tally)}")


if __name__ == "__main__":
    main()
