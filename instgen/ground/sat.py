"""PySAT behind one small interface that always solves in slices.

Its solvers cannot all be interrupted, so limits are kept by conflict budgets.
"""

from typing import Any, Final, final

from pysat.solvers import Cadical153, Minisat22

from instgen.logic.effort import Effort

_CONFLICTS_PER_SLICE: Final = 500


@final
class Sat:
    """MiniSat starts fastest on the many easy calls; `hard` takes CaDiCaL for few long ones."""

    def __init__(self, effort: Effort, hard: bool = False) -> None:
        self.effort = effort
        self.variables = 0
        self._solver: Any = Cadical153() if hard else Minisat22()
        self._propagations = 0

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, literals: list[int]) -> None:
        self.effort.spend(20 + 2 * len(literals))
        self._solver.add_clause(literals)

    def solve_slice(self, assumptions: list[int]) -> bool | None:
        """None means undecided so far."""
        self._solver.conf_budget(_CONFLICTS_PER_SLICE)
        try:
            answer: bool | None = self._solver.solve_limited(assumptions)
        except Exception as error:
            # PySAT reports Ctrl-C as an error of its own.
            if "keyboard interrupt" in str(error):
                raise KeyboardInterrupt from None
            raise
        propagations: int = self._solver.accum_stats()["propagations"]
        self.effort.spend(300 + 5 * (propagations - self._propagations))
        self._propagations = propagations
        if answer is None:
            self.effort.check()
        return answer

    def solve(self, assumptions: list[int]) -> bool:
        while (answer := self.solve_slice(assumptions)) is None:
            pass
        return answer

    def model(self) -> list[int]:
        """The true literal of variable v is at position v - 1."""
        self.effort.spend(2 * self.variables)
        literals: list[int] = self._solver.get_model()
        for unseen in range(len(literals), self.variables):
            literals.append(-unseen - 1)
        return literals

    def core(self) -> list[int]:
        return self._solver.get_core() or []


def small_core(clauses: list[list[int]], variables: int, effort: Effort) -> list[int]:
    """The positions of an unsatisfiable subset of unsatisfiable clauses."""
    positions = list(range(len(clauses)))
    while True:
        sat = Sat(effort)
        for selector, position in enumerate(positions, variables + 1):
            sat.add([*clauses[position], -selector])
        satisfiable = sat.solve(list(range(variables + 1, variables + 1 + len(positions))))
        assert not satisfiable
        core = sorted([positions[selector - variables - 1] for selector in sat.core()])
        if 10 * len(core) > 8 * len(positions):
            return core
        positions = core
