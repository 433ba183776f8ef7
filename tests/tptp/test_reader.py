import gzip

import oracle
import pytest
from hypothesis import given

from instgen import prove
from instgen.proof.tstp import read_evidence
from instgen.tptp.parser import MAX_NESTING
from instgen.tptp.reader import parse_problem, read_problem
from instgen.tptp.writer import show

CLEAN = b"% a comment\nfof(a, axiom, p(c)).\nfof(g, conjecture, ? [X] : p(X)).\n"


def formulas(problem):
    return [(step.name, step.role, show(step.formula)) for step in problem.inputs]


@given(oracle.chances)
def test_what_is_written_reads_back_the_same(chance):
    problem = parse_problem(oracle.problem([oracle.formula(chance, 4)]))
    formula = problem.inputs[0].formula
    (again,) = read_evidence(f"fof(a, axiom, {show(formula)}).", "", problem.signature)
    assert again.formula is formula


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(b"\n", b"\r\n"),
        CLEAN.replace(b"\n", b"\r"),
        b"\xef\xbb\xbf" + CLEAN,
        CLEAN.replace(b"comment", b"G\xf6del"),
        CLEAN.replace(b" ", b"\t"),
        CLEAN.rstrip(),
        CLEAN.replace(b"p(c)", b"/* why\nnot */ 'p'('c')"),
    ],
)
def test_the_way_a_file_is_saved_changes_nothing(tmp_path, saved):
    (tmp_path / "a.p").write_bytes(saved)
    assert formulas(read_problem(str(tmp_path / "a.p"))) == formulas(parse_problem(CLEAN.decode()))


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (
            "fof(a, axiom, p).\nfof(b, axiom, p & ).",
            "SyntaxError",
            "input:2:19: expected a formula",
        ),
        ("fof(a, axiom, p & q | r).", "SyntaxError", "input:1:21: '|' after '&' needs brackets"),
        ("fof(a, axiom, p)", "SyntaxError", "found the end of the file"),
        ("fof(a, axiom, 'p).", "SyntaxError", "never closed"),
        ("fof(a, axiom, p(X)).", "InputError", "input:1:17: variable X is not bound"),
        ("fof(a, axoim, p).", "InputError", "role axoim"),
        ("include('absent.ax').", "InputError", "absent.ax"),
        ("thf(a, axiom, p).", "Inappropriate", "thf"),
        ("fof(a, axiom, $less(1,2)).", "Inappropriate", "$less"),
        ("fof(a, axiom, " + "~ " * MAX_NESTING + "p).", "InputError", "nested more than"),
    ],
    ids=lambda it: it[:30],
)
def test_bad_input_is_named_with_its_place(text, status, message):
    result = prove(text=text)
    assert result.status == status
    assert message in result.reason


def test_gzip_reads_the_same_and_damage_is_named(tmp_path):
    (tmp_path / "a.p.gz").write_bytes(gzip.compress(CLEAN))
    assert prove(tmp_path / "a.p.gz").szs(evidence=False) == "% SZS status Theorem for a\n"
    (tmp_path / "a.p.gz").write_bytes(gzip.compress(CLEAN)[:-9])
    assert "cannot read" in prove(tmp_path / "a.p.gz").reason
    (tmp_path / "wide.p").write_text(CLEAN.decode(), "utf-16")
    assert "UTF-16" in prove(tmp_path / "wide.p").reason


def test_includes_nest_filter_and_fall_back_on_the_library(tmp_path, monkeypatch):
    (tmp_path / "library/Axioms").mkdir(parents=True)
    (tmp_path / "library/Axioms/inner.ax").write_text("fof(x, axiom, p). fof(y, axiom, q).")
    (tmp_path / "outer.ax").write_text("include('Axioms/inner.ax'). fof(z, axiom, r).")
    (tmp_path / "a.p").write_text("include('outer.ax', [y, z]).")
    monkeypatch.setenv("TPTP", str(tmp_path / "library"))
    assert [step.name for step in read_problem(str(tmp_path / "a.p")).inputs] == ["y", "z"]


def test_an_include_cycle_is_named(tmp_path):
    (tmp_path / "a.p").write_text("include('b.ax').")
    (tmp_path / "b.ax").write_text("include('a.p').")
    assert "include a.p makes a cycle" in prove(tmp_path / "a.p").reason


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("fof(g, conjecture, 1 != 2).", "Theorem"),
        ("fof(g, conjecture, '1' != '2').", "CounterSatisfiable"),
        ("fof(a, axiom, p). fof(g, conjecture, p). fof(h, conjecture, q).", "CounterSatisfiable"),
        ("cnf(a, axiom, p(X)). cnf(g, negated_conjecture, ~ p(c)).", "Unsatisfiable"),
    ],
)
def test_tptp_conventions(text, status):
    assert prove(text=text).status == status


def test_terms_nest_ten_thousand_deep():
    deep = "f(" * 10_000 + "c" + ")" * 10_000
    result = prove(text=f"fof(a, axiom, ! [X] : p(X)). fof(g, conjecture, p({deep})).")
    assert result.status == "Theorem"
    assert deep in result.evidence
