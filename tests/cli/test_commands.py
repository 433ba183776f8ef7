import json
import subprocess
import sys

import pytest
from support import EXAMPLES, inclusion

from instgen.cli.main import COMMANDS


def test_prove_prints_what_check_verifies(instgen, tmp_path):
    problem = EXAMPLES / "subset-transitive.p"
    code, output, _ = instgen("prove", problem, "--proof")
    assert code == 0
    assert output.splitlines()[:2] == [
        "% SZS status Theorem for subset-transitive",
        "% SZS output start CNFRefutation for subset-transitive",
    ]
    (tmp_path / "proof").write_text(output)
    assert instgen("check", problem, tmp_path / "proof")[:2] == (0, "Verified: Theorem\n")
    code, output, _ = instgen("check", EXAMPLES / "drinker.p", tmp_path / "proof")
    assert (code, output[:12]) == (1, "Not verified")


@pytest.mark.parametrize("engine", ["auto", "instgen", "guess"])
def test_proving_from_standard_input_never_imports_torch(engine):
    command = [sys.executable, "-X", "importtime", "-m", "instgen", "prove", "-", "--json"]
    done = subprocess.run(
        [*command, "--engine", engine],
        input=inclusion("meet(a,b)", "a"),
        capture_output=True,
        text=True,
        timeout=90,
    )
    assert json.loads(done.stdout)["status"] == "Theorem"
    assert "torch" not in done.stderr


def test_bad_input_gets_a_message_and_exit_code_two(instgen, tmp_path):
    (tmp_path / "bad.p").write_text("fof(a, axiom, p &).")
    code, output, errors = instgen("prove", tmp_path / "bad.p")
    assert (code, output) == (2, "% SZS status SyntaxError for bad\n")
    assert "bad.p:1:18" in errors
    for arguments in (
        ["prove", EXAMPLES / "drinker.p", "--model", tmp_path / "bad.p"],
        ["corpus", "stats", tmp_path / "bad.p"],
        ["overlap", tmp_path / "bad.p"],
        ["train", tmp_path / "bad.p", "--out", tmp_path / "model"],
        ["bench", EXAMPLES, "--out", tmp_path / "bad.p"],
    ):
        code, _, errors = instgen(*arguments)
        assert code == 2
        assert "bad.p" in errors


def test_overlap_of_a_trained_model_beats_random_at_every_level(instgen, corpus, model, tmp_path):
    options = ["--model", model, "--samples", 3, "--json", "--plots", tmp_path]
    report = json.loads(instgen("overlap", corpus, *options)[1])
    pairs = list(zip(report["model"]["levels"], report["random"]["levels"], strict=True))
    assert len(pairs) >= 3
    assert all(ours["mean"] > random["mean"] for ours, random in pairs)
    for figure in ("coverage.png", "levels.png"):
        assert (tmp_path / figure).read_bytes().startswith(b"\x89PNG")


def test_a_trained_model_proves_an_unseen_problem_that_random_guesses_do_not(
    instgen, model, tmp_path
):
    (tmp_path / "new.p").write_text(inclusion("meet(d,e)", "union(f,e)"))
    guess = ["prove", tmp_path / "new.p", "--engine", "guess", "--samples", "6,3", "--model"]
    assert instgen(*guess, model)[:2] == (0, "% SZS status Theorem for new\n")
    assert instgen(*guess, "none")[:2] == (1, "% SZS status GaveUp for new\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(instgen, capsys, command):
    with pytest.raises(SystemExit):
        instgen(command, "--help")
    assert capsys.readouterr().out.count(f"instgen {command}") >= 2
