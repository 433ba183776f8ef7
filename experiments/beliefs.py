"""Learn beliefs about one binary relation by self-play, and play the uninformative agent.

python experiments/beliefs.py WORK [--minutes M] [--game pathfinder|trailblazer]

The sentences watched are random, proved by the prover, and not certain from the start. The learner
never sees them. WORK gets them, the beliefs and the curve.
"""

import argparse
from pathlib import Path
from random import Random

from instgen.beliefs.conjectures import short_sentences
from instgen.beliefs.constituents import Filtration
from instgen.beliefs.games import Agent, Game, play
from instgen.beliefs.knowledge import Knowledge
from instgen.beliefs.learning import learn_beliefs, plot_curve
from instgen.beliefs.oracle import read_sentences, sentence, validity, verdict
from instgen.beliefs.refinement import Refinement

WATCHED = 40
GAMES = 1000

parser = argparse.ArgumentParser()
parser.add_argument("work", type=Path)
parser.add_argument("--minutes", type=float, default=1)
parser.add_argument("--game", default="pathfinder")
options = parser.parse_args()
refinement = Refinement(Filtration.parse("r(1,1) r(1,2) r(2,1)"))
options.work.mkdir(parents=True, exist_ok=True)

if not (valid := options.work / "valid.p").exists():
    uninformative, random = Knowledge(refinement).tree(refinement.filtration), Random(0)
    short = [it for it in short_sentences(refinement.filtration) if "=>" not in it]
    found: dict[bytes, str] = {}
    while len(found) < WATCHED:
        text = "(({}) & ({})) => ({})".format(*random.sample(short, 3))
        form = uninformative.normal_form(sentence(text))
        if not form.all() and verdict(validity(text, 0.1)) == "proved":
            found.setdefault(form.tobytes(), text)
    valid.write_text("".join(f"fof(v{at}, axiom, {it}).\n" for at, it in enumerate(found.values())))

trailblazer = options.game == "trailblazer"
learning, out = Game(refinement, trailblazer), options.work / f"{options.game}.beliefs"
history = learn_beliefs(learning, out, options.minutes, list(read_sentences(valid).values()))
plot_curve(history, out.with_suffix(".png"))
print(f"{len(refinement.levels[-1])} constituents\nbefore: {history[0]}\nafter: {history[-1]}")

game, ignorant = Game(refinement, trailblazer), Knowledge(refinement)
for name, agent, opponent in (
    ("rational", Agent(learning.referee), Agent(ignorant)),
    ("conjecturing", Agent(learning.referee, conjecturing=True), Agent(ignorant)),
    ("rational, against the literal agent", Agent(learning.referee), Agent(ignorant, literal=True)),
    ("untrained", Agent(ignorant), Agent(ignorant)),
):
    print(f"{name}: {play(game, agent, opponent, GAMES, seed=1)}", flush=True)
