"""The settings of one search."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Strategy:
    # Which sources propose instances.
    conflicts: bool = True
    triggers: bool = True
    enumeration: bool = True
    unification: bool = False
    # With unification on every clause, the axioms of equality make the search complete.
    complete: bool = False

    conflicts_first: bool = True  # a conflicting instance keeps the later sources out of a round
    conflict_steps: int = 20_000  # the most that one trigger may take in a round
    trigger_steps: int = 20_000
    rest: float = 0.0  # for so many times its steps a trigger pauses after a run
    barren_rest: float = 0.0  # or after one that found nothing
    drop_pure: bool = True
    drop_subsumed: bool = True
    most_formulas: int = 200  # nearest to the goal
    by_overlap: bool = False  # the measure of that: shared symbols, or SInE's steps
    batch: int = 20  # instances a round, plus `batch_growth` times the number so far
    batch_growth: float = 0.05
    window: float = 3.0  # a round takes nothing dearer than its cheapest by more than this

    # The cost of a candidate is a sum, with these weights.
    per_distance: float = 0.2  # of its clause from the goal
    per_use: float = 1.0  # for each doubling of the clause's instances
    per_generation: float = 1.0  # of the youngest term matched
    per_generation_sum: float = 0.0
    per_new_term: float = 1.0
    first_open: float = 0.5  # literal that the model leaves undecided
    further_open: float = 1.5
    open_negative: float = 0.5
    off_goal: float = 1.0  # if nothing matched descends from the goal
    per_enumerated: float = 3.0  # variable
    per_join: float = 0.5  # pattern after the first
    per_extra_join: float = 0.0  # pattern more than the clause's smallest trigger has
    per_subterm: float = 0.0  # pattern that is no whole literal
    blind: float = 0.0  # if every variable is enumerated
    open_equation: float = 0.0
    novelty: float = 0.0  # is taken off a clause's first instance
    per_size: float = 0.0  # symbol in the terms substituted
    conflict_discount: float = 0.3  # on what the clause costs, for the source of conflicts
    conflict_usage: float = 1.0  # a further factor there on `per_use`
    noise: float = 0.0

    # What an instance adds to the generation of the terms that it brings.
    generation_step: float = 1.0
    inherited_cost: float = 0.0
    dormancy: float = 2.0
    inherited_open: float = 0.0
    step_without_terms: float = 1.0
    axiom_generation: float = 0.0

    # With a model. Each round of advice knows the likeliest instances of the one before.
    advice_round: int = 0  # none
    scouted: int = 0  # the first round knows this many instances of a short unguided search
    advised_formulas: int = 128  # nearest to the goal
    per_surprise: float = 0.0  # at the clause being needed
    most_surprise: float = 9.0
    per_doubt: float = 0.0  # the surprise at even the likeliest values of its variables
    per_choice: float = 0.0  # the further surprise at the value of a variable
    dearest_choice: float = 6.0
    seed_surprise: float = 0.0  # guesses less surprising than this seed the ground set
    seed_generation: float = 1.0
