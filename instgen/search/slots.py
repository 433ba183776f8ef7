"""The default schedule: which strategies run, in which order, and for how many ticks."""

from dataclasses import dataclass, replace
from typing import Final

from instgen.search.strategy import Strategy


@dataclass(frozen=True)
class Slot:
    """Without a strategy it runs the finite model finder."""

    ticks: int
    strategy: Strategy | None


INST_GEN: Final = Strategy(
    conflicts=False, triggers=False, enumeration=False, unification=True, complete=True, batch=50
)
SEEDED_INST_GEN: Final = replace(INST_GEN, advice_round=1, seed_surprise=3.0, per_surprise=0.3)

DEFAULT_SLOTS: Final = [
    Slot(
        3_000_000,
        Strategy(
            most_formulas=266,
            batch=29,
            batch_growth=0.24,
            window=6.1,
            per_distance=0.092,
            per_use=3.6,
            per_generation=0.73,
            per_generation_sum=0.14,
            per_new_term=0.42,
            first_open=0.37,
            further_open=1.6,
            open_negative=0.32,
            off_goal=2.2,
            per_enumerated=35.0,
            per_join=11.0,
            per_size=0.014,
            conflict_discount=0.46,
            inherited_cost=0.19,
            dormancy=1.3,
            inherited_open=0.39,
            step_without_terms=0.71,
            axiom_generation=0.31,
        ),
    ),
    Slot(3_000_000, Strategy()),
    Slot(1_000_000, None),
    Slot(2_000_000, INST_GEN),
]
