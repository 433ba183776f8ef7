"""A corpus from iProver's TSTP output, of version 1 or 3.

Every clause of the proof is grounded and matched against the input clauses, which recovers the
instances whether or not the output gives substitutions. Resolution, splitting and subsumption steps
hide some instances; a short search from the recovered ones, on the proof's clauses, finds those.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from instgen.bench.parcels import Parcel
from instgen.bench.problems import find_problems
from instgen.bench.workers import Workers
from instgen.clausify.clausifier import clausify
from instgen.errors import UserError
from instgen.journal import Record
from instgen.learning.corpus import Corpus, extend_corpus, proof_record
from instgen.logic.clauses import Clause, Instance, Literal, disjunction, some_constant
from instgen.logic.effort import Effort
from instgen.logic.steps import INPUT, Problem, Step
from instgen.logic.substitution import fill
from instgen.logic.subsumption import Embedding
from instgen.logic.terms import EQUALS, FORALL, PREDICATE, Signature, Term, variable
from instgen.proof.certificate import Certificate
from instgen.proof.checker import check_refutation
from instgen.proof.ground_check import literals_of
from instgen.search.refute import refute
from instgen.search.runtime import proving_runtime
from instgen.search.schedule import run
from instgen.search.strategy import Strategy
from instgen.search.task import Task
from instgen.tptp.parser import Annotation, Parser
from instgen.tptp.reader import read_problem, read_text

_MATCHES_PER_PAIR = 2000
_NOT_RECOVERED = "some instances could not be recovered"


def import_proofs(
    sources: Sequence[Path],
    out: Path,
    problems: Path | None = None,
    time_limit: float = 1.0,
    jobs: Workers = 1,
) -> Corpus:
    """Add the proofs to `out`. With the `problems`, their unused clauses are kept as well."""
    files = [it for source in sources for it in find_problems(source, (".tstp", ".out", ".s"))]
    if problems is not None and not problems.is_dir():
        raise UserError(f"there is no folder {problems}")
    by_name = {it.stem: it for it in problems.rglob("*") if it.is_file()} if problems else {}
    pairs = {it.stem: [by_name[it.stem].absolute()] for it in files if it.stem in by_name}
    work = partial(imported_record, pairs, time_limit)
    return extend_corpus(out, files, work, lambda file: pairs.get(file.stem, []), jobs, "import")


def imported_record(problems: dict[str, list[Path]], time_limit: float, parcel: Parcel) -> Record:
    with proving_runtime(), parcel.opened() as place:
        try:
            whole = [read_problem(place.path(it)) for it in problems.get(parcel.problem.stem, [])]
            return _recover(Path(place.path(parcel.problem)), next(iter(whole), None), time_limit)
        except TimeoutError:
            return {"skipped": _NOT_RECOVERED}
        except UserError as error:
            return {"skipped": "unreadable", "detail": place.restored(str(error))}


def _recover(file: Path, whole: Problem | None, time_limit: float) -> Record:
    signature = whole.signature if whole else Signature()
    leaves, derived = _read(file, signature)
    problem = Problem(file.stem, signature, leaves)
    clauses = used = clausify(problem)
    if whole is not None:
        everything = clausify(whole)
        twins = [_twin(clause, everything) for clause in used]
        # A problem that iProver clausified itself has other Skolem symbols, so it cannot serve.
        if None not in twins:
            problem, clauses, used = whole, everything, [it for it in twins if it is not None]
    effort = Effort(time_limit)
    filler = some_constant(signature, used)
    instances = _instances(used, derived, filler)
    certificate, origin = refute(signature, instances, filler, effort), "imported"
    if certificate is None:
        loop = Task(signature, used, effort).start(replace(Strategy(), most_formulas=len(used)), 0)
        loop.seed(instances)
        answer = run(loop, effort)
        if not isinstance(answer, Certificate):
            return {"skipped": _NOT_RECOVERED}
        certificate, origin = answer, "imported, completed by search"
    check_refutation(problem, certificate.derivation(signature), effort)
    return proof_record(signature, clauses, certificate, origin)


def _read(file: Path, signature: Signature) -> tuple[list[Step], list[list[Literal]]]:
    """The clauses that the proof starts from, and all of its clauses."""
    text = read_text(str(file))
    start = text.find("SZS output start CNFRefutation")
    end = text.find("SZS output end", start)
    if start < 0 or end < 0:
        raise UserError("it holds no whole CNFRefutation")
    start, end = text.find("\n", start), text.rfind("\n", 0, end)
    # Blank lines in place of the statistics keep the line numbers of errors right.
    text = "\n" * text.count("\n", 0, start) + text[start:end]
    parser = Parser(text, str(file), signature, Effort(), True)
    leaves: list[Step] = []
    clauses: dict[str, list[Literal]] = {}
    from_goal: set[str] = set()
    while (statement := parser.statement()) is not None:
        cited = set(_names(statement.source))
        if statement.role in ("conjecture", "negated_conjecture") or cited & from_goal:
            from_goal.add(statement.name)
        literals = statement.formula and _literals(statement.formula, signature)
        if statement.language == "fof" or literals is None:
            continue
        if not (cited & clauses.keys() or "theory" in cited):
            leaves.append(Step(disjunction(signature, literals), INPUT, []))
            leaves[-1].role = "negated_conjecture" if statement.name in from_goal else "axiom"
        clauses[statement.name] = literals
    return leaves, list(clauses.values())


def _names(annotation: Annotation | None) -> Iterator[str]:
    if annotation is not None and annotation.name != "file":
        yield annotation.name
        for arg in annotation.args:
            yield from _names(arg)


def _literals(formula: Term, signature: Signature) -> list[Literal] | None:
    while formula.kind == FORALL:
        formula = formula.args[1]
    literals = literals_of(formula)
    return None if literals is None else [Literal(_atom(it, signature), up) for it, up in literals]


def _atom(atom: Term, signature: Signature) -> Term:
    """Superposition writes p(X) as p(X) = iProver_top."""
    if atom.kind == EQUALS:
        for side, other in (atom.args, atom.args[::-1]):
            if other.symbol.name == "iProver_top" and side.var < 0:
                return signature.symbol(side.symbol.name, len(side.args), PREDICATE).apply(
                    side.args
                )
    return atom


def _twin(clause: Clause, candidates: list[Clause]) -> Clause | None:
    for candidate in candidates:
        if len(candidate.literals) <= len(clause.literals):
            if Embedding(_MATCHES_PER_PAIR).find(candidate.literals, clause.literals):
                return candidate
    return None


def _instances(clauses: list[Clause], derived: list[list[Literal]], filler: Term) -> list[Instance]:
    instances: dict[tuple[Clause, tuple[Term, ...]], Instance] = {
        (it, ()): it.itself() for it in clauses if it.variable_count == 0
    }
    for literals in derived:
        ground = [Literal(fill(it.atom, filler), it.positive) for it in literals]
        for clause in clauses:
            embedding = Embedding(_MATCHES_PER_PAIR)
            if embedding.find(clause.literals, ground):
                bindings = embedding.bindings
                terms = tuple(bindings[variable(at)] for at in range(clause.variable_count))
                instances[clause, terms] = Instance(clause, terms)
    return list(instances.values())
