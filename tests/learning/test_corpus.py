import shutil
import subprocess
import sys

import pytest
from support import inclusion

from instgen.errors import UserError
from instgen.learning.building import build_corpus
from instgen.learning.corpus import Corpus, corpus_stats
from instgen.learning.iprover import import_proofs
from instgen.logic.clauses import disjunction
from instgen.logic.effort import Effort
from instgen.search.refute import refute
from instgen.tptp.writer import show


def shown(proof, instances):
    return {show(disjunction(proof.signature, it.literals())) for it in instances}


def test_stored_proofs_are_contradictory_and_minimal(corpus):
    proofs = list(Corpus([corpus]))
    assert len(proofs) == 24
    for proof in proofs:
        true, instances = proof.signature.true, proof.instances
        assert refute(proof.signature, instances, true, Effort()) is not None
        for at in range(len(instances)):
            rest = instances[:at] + instances[at + 1 :]
            assert refute(proof.signature, rest, true, Effort()) is None


def test_each_level_adds_one_layer_of_head_symbols(tmp_path):
    (tmp_path / "a.p").write_text("cnf(a, axiom, p(X,Y)). cnf(b, axiom, ~ p(f(g(c),d),c)).")
    (proof,) = build_corpus([tmp_path], tmp_path / "out")
    frontiers = [shown(proof, proof.state(level, []).frontier) for level in (1, 2, 3)]
    assert frontiers == [{"p(f(X0,X1),c)"}, {"p(f(g(X0),d),c)"}, set()]
    assert proof.depth == 3


def test_building_resumes_after_a_cut_and_reports_what_it_skips(problems, corpus, tmp_path):
    out = tmp_path / "cut.corpus"
    out.write_bytes(corpus.read_bytes()[:-2000])
    assert 0 < len(Corpus([out])) < 24
    (tmp_path / "false.p").write_text(inclusion("a", "b"))
    (tmp_path / "broken.p").write_text("fof(")
    built = build_corpus([problems, tmp_path], out, time_limit=20, jobs=2)
    assert sorted(built.names) == sorted(Corpus([corpus]).names)
    assert corpus_stats([out]).skipped == {"there is no proof": 1, "unreadable": 1}


def test_foreign_and_damaged_corpora_are_refused_and_left_alone(problems, corpus, tmp_path):
    foreign = shutil.copy(problems / "t0_sets.p", tmp_path / "notes")
    with pytest.raises(UserError, match="notes is not an instgen-corpus"):
        build_corpus([problems], foreign)
    assert foreign.read_text() == (problems / "t0_sets.p").read_text()
    (tmp_path / "bad").write_text(corpus.read_text().replace('"proof":"e', '"proof":"A'))
    with pytest.raises(UserError, match="damaged"):
        list(Corpus([tmp_path / "bad"]))


OLD = """cnf(c_0,plain,( ~ wet(X0) | slippery(top(X0)) ),file('a.p', rule)).
cnf(c_1,plain,( wet(road) ),file('a.p', fact)).
cnf(c_2,negated_conjecture,( ~ slippery(top(road)) ),file('a.p', goal)).
cnf(c_3,plain,( ~ wet(road) | slippery(top(road)) ),
    inference(instantiation,[status(thm)],[c_0:[bind(X0,$fot(road))]])).
cnf(contradiction,plain,( $false ),inference(minisat,[status(thm)],[c_3,c_1,c_2,])).
"""
RECENT = """tcf(c_0,plain,![X0:$i]: (~wet(X0)|slippery(top(X0))),file('a.p', rule)).
tcf(c_1,plain,wet(road),file('a.p', fact)).
tcf(c_2,negated_conjecture,~slippery(top(road)),file('a.p', goal)).
tcf(c_3,plain,(slippery(top(road)) = iProver_top|wet(road) != iProver_top),
    inference(instantiation,[status(thm)],[c_0])).
tcf(c_4,plain,$false,inference(prop_impl_just,[status(thm)],[c_3,c_1,c_2])).
"""
RESOLVED = OLD.replace("~ wet(road) | ", "").replace("instantiation", "resolution")


def test_iprover_output_of_each_kind_gives_the_same_instances(tmp_path):
    for name, text in {"old": OLD, "recent": RECENT, "resolved": RESOLVED}.items():
        frame = "% SZS output start CNFRefutation\n{}% SZS output end CNFRefutation\n"
        (tmp_path / f"{name}.tstp").write_text("statistics (\n" + frame.format(text))
    (tmp_path / "timeout.tstp").write_text("% SZS status Unknown\n")
    imported = import_proofs([tmp_path], tmp_path / "corpus", time_limit=20)
    expected = {"~ wet(road) | slippery(top(road))", "wet(road)", "~ slippery(top(road))"}
    assert [shown(proof, proof.instances) for proof in imported] == [expected] * 3
    assert imported.skipped == [("timeout", "unreadable", "it holds no whole CNFRefutation")]


def test_a_script_without_a_main_guard_is_told_so_and_marks_no_problem_as_tried(problems, tmp_path):
    out, script = tmp_path / "new.corpus", tmp_path / "script.py"
    script.write_text(
        "from pathlib import Path\nfrom instgen.learning.building import build_corpus\n"
        f"build_corpus([Path({str(problems)!r})], Path({str(out)!r}))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert "a worker process could not start" in done.stderr
    assert Corpus([out]).skipped == []
