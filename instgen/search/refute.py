"""From ground instances to a certificate."""

from instgen.ground.solver import GroundSolver
from instgen.logic.clauses import Instance
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature, Term
from instgen.proof.certificate import Certificate


def certificate_of(solver: GroundSolver, added: list[Instance], filler: Term) -> Certificate:
    """The core of an unsatisfiable solver, that holds `added`, with `filler` for variables."""
    positions, lemmas = solver.core()
    return Certificate([added[position].filled(filler) for position in positions], lemmas)


def refute(
    signature: Signature, instances: list[Instance], filler: Term, effort: Effort
) -> Certificate | None:
    """A certificate, if the instances with `filler` for their variables are contradictory."""
    solver = GroundSolver(signature, effort)
    for instance in instances:
        solver.add(instance.filled(filler).literals())
    return None if solver.solve() else certificate_of(solver, instances, filler)


def minimise(signature: Signature, certificate: Certificate, effort: Effort) -> Certificate:
    """Drop instances, the largest first, until each is needed or the time is up."""
    order = sorted(certificate.instances, key=lambda it: -sum([term.size for term in it.terms]))
    doubtful = [(instance.clause, instance.terms) for instance in order]
    try:
        for key in doubtful:
            rest = [it for it in certificate.instances if (it.clause, it.terms) != key]
            if len(rest) < len(certificate.instances):
                # The instances are ground, so any filler will do.
                certificate = refute(signature, rest, signature.true, effort) or certificate
    except TimeoutError:
        pass
    return certificate
