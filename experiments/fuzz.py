"""Feed damaged problems and proofs to the readers. Prints every crash and hang.

python experiments/fuzz.py PROBLEMS --seconds 3600 --out runs/fuzz
"""

import argparse
import faulthandler
import random
import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from instgen import UserError, check, prove
from instgen.bench.parcels import Parcel
from instgen.bench.problems import find_problems
from instgen.learning.iprover import imported_record

PIECES = rb"""( ) [ ] , . : ! ? ~ & | => <=> = != ' " \ % /* */ * > $true $false $i $o $tType $fot
$distinct X0 X999999 -0 1e9 2/3 type conjecture question include( fof( cnf( tff( tcf(""".split()
PIECES += [b"\0", b"\xff", b"\n", b"\xef\xbb\xbf", b"9" * 5000]


def damaged(text: bytes, chance: random.Random) -> bytes:
    tokens = re.findall(rb"\$?\w+|\s+|.", text + b"\n")
    for _ in range(chance.choice([1, 1, 2, 5])):
        at, roll = chance.randrange(len(tokens)), chance.random()
        if roll < 0.45:
            alike = [it for it in tokens if it[:1].isalpha() == tokens[at][:1].isalpha()]
            tokens[at] = chance.choice(alike)
        elif roll < 0.7:
            tokens[at : at + chance.randrange(2)] = [chance.choice(PIECES)]
        elif roll < 0.85:
            tokens[at : at + chance.randint(1, 12)] = [b" "]
        else:
            tokens[at:at] = tokens[at : at + chance.randint(1, 4)] * chance.choice([1, 2, 15_000])
    return b"".join(tokens)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", type=Path)
    parser.add_argument("--iprover", type=Path, help="a folder of iProver's proofs")
    parser.add_argument("--seconds", type=float, default=3600)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, required=True, help="a folder for the failing inputs")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    chance, tally, file = random.Random(options.seed), Counter(), options.out / "current"
    problems = [it for it in find_problems(options.problems) if it.stat().st_size < 20_000]
    foreign = find_problems(options.iprover, (".tstp", ".out", ".s")) if options.iprover else []

    def attempt(kind: str, original: bytes, read) -> None:
        file.write_bytes(damaged(original, chance))
        faulthandler.dump_traceback_later(120, exit=True)
        tally[kind] += 1
        start = time.process_time()
        try:
            with suppress(UserError):
                assert not getattr(read(), "reason", "").startswith("a bug")
            assert time.process_time() - start < 2, "too slow"
        except Exception as error:
            tally["faults"] += 1
            print(file.rename(options.out / f"{kind}{tally[kind]}"), repr(error), flush=True)

    end = time.monotonic() + options.seconds
    while time.monotonic() < end:
        problem = chance.choice(problems)
        text = re.sub(rb"(?m)^%.*\n", b"", problem.read_bytes())
        evidence = prove(problem, time_limit=0.05, model=None).evidence.encode()
        for _ in range(20):
            attempt("problem", text, lambda: prove(file, time_limit=0.02, model=None))
            if 0 < len(evidence) < 50_000:
                attempt("proof", evidence, lambda: check(problem, file, 0.5))  # noqa: B023
        if foreign:
            proof = chance.choice(foreign).read_bytes()[:50_000]
            attempt("iprover", proof, lambda: imported_record({}, 0.05, Parcel(1, file)))
    print(dict(tally), f"in {time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main()
