"""Whether an instance of one clause is part of another."""

from typing import final

from instgen.logic.clauses import Literal
from instgen.logic.substitution import match, match_all
from instgen.logic.terms import EQUALS, Term


@final
class Embedding:
    """Looks for bindings that send every general literal to a special one. It gives up after
    `most_tries` matches. If it `may_cut`, one special literal may be met with the opposite sign;
    that literal is then needless (subsumption resolution)."""

    def __init__(self, most_tries: int, may_cut: bool = False) -> None:
        self.most_tries = most_tries
        self.may_cut = may_cut
        self.bindings: dict[Term, Term] = {}
        self.cut = -1  # the position of that literal
        self.tries = 0

    def find(self, general: list[Literal], special: list[Literal]) -> bool:
        self.bindings.clear()
        self.cut, self.tries = -1, 0
        return self._extend(general, special, 0, 0)

    def _extend(self, general: list[Literal], special: list[Literal], done: int, met: int) -> bool:
        if done == len(general):
            return True
        pattern, cut, bindings = general[done], self.cut, self.bindings
        bound = len(bindings)
        # The literal in the same position comes first.
        for offset in range(len(special)):
            at = (done + offset) % len(special)
            atom = special[at].atom
            if atom.symbol is not pattern.atom.symbol:
                continue
            cuts = special[at].positive != pattern.positive
            if cuts != (at == cut) and (cut >= 0 or not self.may_cut or met >> at & 1):
                continue
            if self.tries >= self.most_tries:
                break
            self.tries += 1
            for turn in range(2 if atom.kind == EQUALS else 1):
                self.cut = at if cuts else cut
                if (
                    match_all(pattern.atom.args, atom.args[::-1], bindings)
                    if turn
                    else match(pattern.atom, atom, bindings)
                ) and self._extend(general, special, done + 1, met | 1 << at):
                    return True
                while len(bindings) > bound:
                    bindings.popitem()
        self.cut = cut
        return False
