"""The settings of one run of superposition."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Preferences:
    most_formulas: int = 96  # nearest to the goal
    extensionality: bool = True

    # A symbol is greater the rarer it is, and by these for each argument and for being the goal's.
    rank_per_argument: float = 0.0
    rank_of_goal: float = 0.0

    # A clause selects its negative literal of most merit, unless a positive literal is greater
    # than all others and the clause has at most `positives_unselected`.
    positives_unselected: int = 1
    merit_of_size: float = 3.0
    merit_per_variable: float = 0.5  # that differs from the others
    merit_if_maximal: float = 2.0
    merit_if_ground: float = 0.0
    merit_if_equation: float = 0.0
    merit_if_recursive: float = 0.0  # its predicate is positive in the clause too
    merit_of_rarity: float = 0.0

    # A clause's weight is a sum, in which a function symbol counts 1.
    variable: float = 1.0
    predicate: float = 1.0
    per_literal: float = 1.0
    per_positive: float = 0.3
    per_depth: float = 0.2  # of its derivation
    per_distance: float = 1.0  # of an input clause from the goal
    # Factors on the weight of a symbol or a term of the goal, and on that of a clause.
    goal_symbol: float = 0.5
    goal_term: float = 1.0
    off_goal: float = 1.5
    ground: float = 1.0
    given: float = 0.3
    # How often the smallest clause and the oldest are taken, for each turn of the lightest.
    by_size: float = 0.7
    by_age: float = 0.25

    share: float = 0.4  # of a slot's ticks; then instantiation goes on with the lemmas
    lemmas: int = 60  # the smallest consequences

    # Symbol elimination: a lemma must have lost the last private symbol of its parents.
    eliminating: bool = False
    private_term: float = 1.0  # a factor on the weight of a term with a private head
    public: float = 1.0  # and one on that of a clause with no private parent
