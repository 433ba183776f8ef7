import itertools

import pytest
from hypothesis import settings
from support import inclusion

from gnn2rnn.network import Config
from gnn2rnn.settings import Settings
from instgen.cli import main
from instgen.learning.building import build_corpus
from instgen.learning.fitting import train

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def instgen(capsys):
    """Run a command in this process; gives its exit code, output and errors."""

    def run(*arguments):
        return main.run([str(it) for it in arguments]), *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def problems(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problems")
    lefts = ["a", "meet(a,b)", "meet(b,a)", "meet(c,meet(a,b))", "meet(meet(b,a),c)", "union(a,a)"]
    rights = ["union(a,b)", "union(b,a)", "union(c,union(a,b))", "union(meet(a,a),c)"]
    for number, sides in enumerate(itertools.product(lefts, rights)):
        (folder / f"t{number}_sets.p").write_text(inclusion(*sides))
    return folder


@pytest.fixture(scope="session")
def corpus(problems, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "sets.corpus"
    build_corpus([problems], path, time_limit=20)
    return path


@pytest.fixture(scope="session")
def model(corpus, tmp_path_factory):
    """A small model that has learnt the corpus."""
    path = tmp_path_factory.mktemp("model") / "sets.safetensors"
    train([corpus], path, Settings(Config(24, 4), 25, 0.01, 4), [corpus], "cpu")
    return path
