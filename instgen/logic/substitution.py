"""Substitution and matching on quantifier-free terms."""

from instgen.logic.terms import Term, variable


def substitute(term: Term, images: tuple[Term, ...]) -> Term:
    """Replace variable i by `images[i]`."""
    if term.free == 0:
        return term
    if term.var >= 0:
        return images[term.var]
    return term.symbol.apply(tuple([substitute(arg, images) for arg in term.args]))


def replace(term: Term, bindings: dict[Term, Term]) -> Term:
    """Replace the variables that `bindings` names and leave the others."""
    if term.free == 0:
        return term
    if term.var >= 0:
        return bindings.get(term, term)
    return term.symbol.apply(tuple([replace(arg, bindings) for arg in term.args]))


def renumber(term: Term, renaming: dict[Term, Term]) -> Term:
    """Number the variables by first occurrence, extending `renaming`."""
    if term.free == 0:
        return term
    if term.var < 0:
        return term.symbol.apply(tuple([renumber(arg, renaming) for arg in term.args]))
    image = renaming.get(term)
    if image is None:
        image = variable(len(renaming))
        renaming[term] = image
    return image


def fill(term: Term, filler: Term) -> Term:
    """Replace every variable by the same term."""
    if term.free == 0:
        return term
    if term.var >= 0:
        return filler
    return term.symbol.apply(tuple([fill(arg, filler) for arg in term.args]))


def match(pattern: Term, target: Term, bindings: dict[Term, Term]) -> bool:
    """Extend `bindings` so that they turn `pattern` into `target`. Failure may leave extras."""
    if pattern.free == 0:
        return pattern is target
    if pattern.var >= 0:
        return bindings.setdefault(pattern, target) is target
    return pattern.symbol is target.symbol and match_all(pattern.args, target.args, bindings)


def match_all(
    patterns: tuple[Term, ...], targets: tuple[Term, ...], bindings: dict[Term, Term]
) -> bool:
    for position in range(len(patterns)):
        if not match(patterns[position], targets[position], bindings):
            return False
    return True
