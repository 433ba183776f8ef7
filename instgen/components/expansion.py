"""Problems with known parts: lemmas of a theorem are replaced by their own premises.

Component 0 is what remains of the theorem's premises. Component i comes from the i-th lemma.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from instgen.components.library import Formula, Library
from instgen.errors import UserError
from instgen.journal import Journal, require_unused
from instgen.tptp.reader import unquoted

REST = 0
SEVERAL = -1
_TRIES_FOR_A_THEOREM = 20


@dataclass(frozen=True)
class Shape:
    components: int = 2  # lemmas replaced
    overlap: float = 0.2  # the largest share of a component's premises that other lemmas have too
    smallest: int = 3  # premises of a component; a lemma with fewer is expanded further
    largest: int = 30
    unneeded: bool = False  # keep the premises that the theorem's proof did not use
    # For training: the theorem's unneeded premises may be lemmas too, and so may this many
    # theorems that share a premise with it.
    stand_ins: int = 0
    uses: int = 0  # the most times that one lemma is replaced; 0 for no limit


@dataclass(frozen=True)
class Expansion:
    theorem: Formula
    lemmas: list[Formula]
    premises: dict[Formula, list[int]]  # with the components that each belongs to

    def text(self) -> str:
        """The premises come by name, so that their order gives no component away."""
        lines = [f"fof({it.name}, axiom, {it.text}).\n" for it in sorted(self.premises)]
        return f"fof({self.theorem.name}, conjecture, {self.theorem.text}).\n" + "".join(lines)


@dataclass(frozen=True)
class Truth:
    """What is known of a written expansion."""

    path: Path
    lemmas: list[str]
    components: list[list[int]]  # of each formula in the file, the conjecture first

    def label(self, group: int) -> int:
        """A premise of one lemma counts as that lemma's, even if the theorem needs it too."""
        lemmas = [it for it in self.components[group] if it != REST]
        return SEVERAL if len(lemmas) > 1 else max(lemmas, default=REST)


def expansions(library: Library, shape: Shape, seed: int) -> Iterator[Expansion]:
    """Different ones in random order. No theorem has a second before all have had a turn."""
    random = Random(seed)
    seen: set[tuple[Formula, frozenset[Formula]]] = set()
    theorems, uses = sorted(library.theorems), Counter[Formula]()
    users: dict[Formula, list[Formula]] = {}
    for theorem in theorems:
        for premise in library.needed(theorem):
            users.setdefault(premise, []).append(theorem)
    while theorems:
        random.shuffle(theorems)
        waiting, theorems = theorems, []
        for theorem in waiting:
            lemmas, unneeded = library.theorems[theorem]
            if shape.stand_ins:
                lemmas = lemmas + unneeded + _relatives(lemmas, users, shape.stand_ins, random)
            lemmas = [
                it
                for it in dict.fromkeys(lemmas)
                if library.needed(it) and it != theorem and not 0 < shape.uses <= uses[it]
            ]
            for _ in range(_TRIES_FOR_A_THEOREM if len(lemmas) >= shape.components else 0):
                chosen = random.sample(lemmas, shape.components)
                if (theorem, frozenset(chosen)) not in seen:
                    seen.add((theorem, frozenset(chosen)))
                    if expansion := _expand(library, theorem, chosen, shape):
                        yield expansion
                        uses.update(chosen)
                        theorems.append(theorem)
                        break


def _relatives(
    premises: list[Formula], users: dict[Formula, list[Formula]], count: int, random: Random
) -> list[Formula]:
    """A premise that few proofs need says more about a theorem's subject."""
    shared = [users[it] for it in premises if len(users[it]) > 1]
    if not shared:
        return []
    weights = [len(theorems) ** -0.5 for theorems in shared]
    return list(map(random.choice, random.choices(shared, weights, k=count)))


def _expand(
    library: Library, theorem: Formula, lemmas: list[Formula], shape: Shape
) -> Expansion | None:
    needed, unneeded = library.theorems[theorem]
    parts = [_premises(library, lemma, shape.smallest) for lemma in lemmas]
    premises = {it: [REST] for it in needed if it not in lemmas}
    for number, part in enumerate(parts, 1):
        for formula in part:
            premises.setdefault(formula, []).append(number)
    for part in parts:
        shared = sum(len({*premises[formula]} - {REST}) > 1 for formula in part)
        if not shape.smallest <= len(part) <= shape.largest or shared > shape.overlap * len(part):
            return None
    if any(formula in premises for formula in (theorem, *lemmas)):
        return None
    if shape.unneeded:
        premises = {it: [REST] for it in unneeded if it not in (theorem, *lemmas)} | premises
    return Expansion(theorem, lemmas, premises)


def _premises(library: Library, lemma: Formula, smallest: int) -> list[Formula]:
    premises = [lemma]
    replaced: set[Formula] = set()
    while not replaced or len(premises) < smallest:
        inner = next((it for it in premises if it not in replaced and library.needed(it)), None)
        if inner is None:
            break
        replaced.add(inner)
        premises.remove(inner)
        premises = list(dict.fromkeys(premises + library.needed(inner)))
    return premises


def write_expansions(library: Library, folder: Path, shape: Shape, most: int, seed: int) -> int:
    """Write problems `THEOREM__N.p`, and their truth, to a new folder. Returns how many."""
    require_unused(folder)
    count = 0
    with _journal(folder).appending() as append:
        for count, expansion in enumerate(islice(expansions(library, shape, seed), most), 1):
            stem = "".join(it if it.isalnum() else "_" for it in unquoted(expansion.theorem.name))
            file = f"{stem[:200]}__{count}.p"
            (folder / file).write_text(expansion.text(), "utf-8")
            components = [[REST], *(expansion.premises[it] for it in sorted(expansion.premises))]
            lemmas = [lemma.text for lemma in expansion.lemmas]
            append({"file": file, "lemmas": lemmas, "components": components})
    return count


def read_truths(folder: Path) -> list[Truth]:
    journal = _journal(folder)
    if not journal.path.is_file():
        raise UserError(f"{folder} is not a folder that `instgen components expand` wrote")
    try:
        truths = [
            Truth(folder / it["file"], list(it["lemmas"]), list(map(list, it["components"])))
            for it in journal.records()
        ]
    except (KeyError, TypeError):
        raise UserError(f"{journal.path} is damaged") from None
    if not truths:
        raise UserError(f"{folder} holds no expansions")
    return truths


def truth_of(file: Path) -> Truth | None:
    """If the problem lies among written expansions."""
    truths = read_truths(file.parent) if _journal(file.parent).path.is_file() else []
    return next((truth for truth in truths if truth.path.name == file.name), None)


def _journal(folder: Path) -> Journal:
    return Journal(folder / "components.jsonl", "instgen-components", 1)
