"""The default schedule: which strategies run, in which order, and for how many ticks."""

from dataclasses import dataclass, replace
from math import inf
from typing import Any

from instgen.search.preferences import Preferences
from instgen.search.strategy import Strategy


@dataclass(frozen=True)
class Slot:
    """Without a strategy it runs the finite model finder. With preferences, superposition comes
    first, and the strategy gets its lemmas."""

    ticks: int
    strategy: Strategy | None
    preferences: Preferences | None = None
    widest: float = inf  # it is skipped if the clauses have more literals, on average


# Tuned on: large theories, hard Mizar problems, the TPTP library, and hard ones with a model.
_TUNED: dict[str, tuple[Any, ...]] = {
    "conflict_steps": (13000, 6800, 11000, 5400),
    "trigger_steps": (13000, 4800, 11000, 17000),
    "rest": (3.0, 5.0, 0.0, 2.8),
    "barren_rest": (200.0, 300.0, 200.0, 88.0),
    "most_formulas": (500, 1500, 840, 630),
    "by_overlap": (True, True, False, True),
    "batch": (19, 16, 26, 37),
    "batch_growth": (0.32, 0.7, 0.35, 0.33),
    "window": (8.0, 5.2, 3.3, 12.0),
    "per_distance": (0.6, 0.2, 0.28, 0.13),
    "per_use": (1.9, 2.6, 3.0, 1.3),
    "per_generation": (0.52, 0.55, 0.46, 0.98),
    "per_generation_sum": (0.43, 0.61, 0.8, 0.7),
    "per_new_term": (0.13, 0.41, 0.56, 0.59),
    "first_open": (0.41, 0.82, 0.81, 0.51),
    "further_open": (2.7, 1.3, 1.4, 1.6),
    "open_negative": (0.88, 1.4, 1.6, 3.4),
    "off_goal": (0.96, 1.8, 1.5, 2.5),
    "per_enumerated": (20.0, 10.0, 9.0, 13.0),
    "per_join": (3.3, 1.0, 1.3, 0.83),
    "per_extra_join": (3.1, 0.35, 0.4, 0.39),
    "per_subterm": (0.14, 0.065, 0.082, 0.1),
    "blind": (0.95, 1.1, 1.6, 1.3),
    "open_equation": (0.12, 0.052, 0.056, 0.065),
    "novelty": (1.0, 0.31, 0.46, 1.5),
    "per_size": (0.015, 0.037, 0.052, 0.011),
    "conflict_discount": (0.39, 0.28, 0.18, 0.47),
    "conflict_usage": (1.0, 2.2, 1.0, 0.87),
    "generation_step": (1.1, 0.57, 0.31, 1.2),
    "inherited_cost": (0.49, 0.63, 0.52, 0.23),
    "dormancy": (1.3, 2.9, 2.8, 2.2),
    "inherited_open": (0.11, 0.23, 0.16, 0.088),
    "step_without_terms": (1.9, 0.55, 0.42, 0.84),
    "axiom_generation": (0.23, 0.68, 0.46, 0.42),
}
LARGE, HARD, _GENERAL, _ADVISED = (
    Strategy(**dict(zip(_TUNED, column, strict=True)))
    for column in zip(*_TUNED.values(), strict=True)
)
# Superposition, tuned on: hard Mizar problems, and the TPTP library.
_TUNED_PREFERENCES: dict[str, tuple[Any, ...]] = {
    "most_formulas": (120, 400),
    "rank_per_argument": (-1.6, -1.5),
    "rank_of_goal": (0.69, 0.5),
    "merit_of_size": (3.3, 2.5),
    "merit_per_variable": (3.2, -1.1),
    "merit_if_maximal": (0.29, 2.6),
    "merit_if_ground": (-0.41, 0.02),
    "merit_if_equation": (-0.2, -0.47),
    "merit_if_recursive": (0.85, -0.99),
    "merit_of_rarity": (2.1, 1.1),
    "variable": (1.1, 2.0),
    "predicate": (0.79, 1.8),
    "per_literal": (0.52, 0.85),
    "per_positive": (0.4, 0.29),
    "per_depth": (0.33, 0.37),
    "per_distance": (0.58, 1.1),
    "goal_symbol": (0.32, 0.27),
    "goal_term": (0.62, 0.32),
    "off_goal": (3.8, 3.7),
    "ground": (0.45, 1.5),
    "given": (0.11, 0.73),
    "by_size": (0.6, 0.91),
    "by_age": (0.3, 0.14),
}
TYPED, ALGEBRAIC = (
    Preferences(**dict(zip(_TUNED_PREFERENCES, column, strict=True)))
    for column in zip(*_TUNED_PREFERENCES.values(), strict=True)
)
GUIDED = replace(
    _ADVISED,
    advice_round=1,
    per_surprise=1.4,
    most_surprise=9.3,
    per_doubt=0.15,
    per_choice=0.9,
    dearest_choice=19.0,
    seed_surprise=5.4,
    seed_generation=0.31,
)
# Takes the model at its word: few instances a round, and only the likeliest guesses as seeds.
_TRUSTING = replace(GUIDED, batch=1, batch_growth=0.1, seed_surprise=0.3)
_SCOUTING = replace(GUIDED, scouted=50)
_GUIDED_LARGE = replace(
    _SCOUTING,
    advised_formulas=300,
    most_formulas=500,
    per_distance=0.4,
    per_surprise=0.8,
    seed_surprise=3.0,
    per_enumerated=20.0,
    per_join=2.5,
    per_extra_join=2.0,
    further_open=2.5,
)

INST_GEN = Strategy(
    conflicts=False, triggers=False, enumeration=False, unification=True, complete=True, batch=50
)
SEEDED_INST_GEN = replace(INST_GEN, advice_round=1, seed_surprise=3.0, per_surprise=0.3)

# This takes about as long as loading NumPy would.
_OPENING = [Slot(2_500_000, LARGE), Slot(500_000, None), Slot(1_500_000, _GENERAL)]
_FIRST_MERGING = [Slot(2_500_000, _GENERAL, replace(ALGEBRAIC, share=0.5))]
_FIRST_GUIDED = [Slot(600_000, _TRUSTING), Slot(6_000_000, GUIDED)]
_LATER = [
    Slot(5_000_000, _SCOUTING),
    Slot(1_500_000, INST_GEN),
    Slot(7_000_000, replace(_SCOUTING, advice_round=2)),
    Slot(6_000_000, replace(HARD, per_distance=0.6, most_formulas=800)),
    Slot(30_000_000, _GENERAL, replace(ALGEBRAIC, share=0.85), widest=2),
    Slot(1_500_000, replace(LARGE, most_formulas=64)),
    Slot(4_000_000, None),
    Slot(4_000_000, _GUIDED_LARGE),
    Slot(4_000_000, replace(LARGE, by_overlap=False, most_formulas=400, per_distance=0.16)),
    Slot(6_000_000, replace(_SCOUTING, advice_round=3)),
    Slot(2_500_000, INST_GEN),
    Slot(9_000_000, HARD, replace(TYPED, share=0.2, lemmas=150)),
    Slot(6_000_000, _GENERAL),
]
DEFAULT_SLOTS = _OPENING + _FIRST_MERGING + _FIRST_GUIDED + _LATER
GUIDED_SLOTS = _FIRST_GUIDED + _OPENING + _FIRST_MERGING + _LATER
