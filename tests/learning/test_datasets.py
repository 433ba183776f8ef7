import subprocess

from instgen import prove

FILES = {
    "neural-synthesis": {
        "lists/00all_probs_devel": "t2_sets__1\n",
        "lists/00all_probs_test": "t3_sets__4\n",
        "sample_data/t1_sets__1": "cnf(a, axiom, p).\n",
        "sample_data/t3_sets__2": "cnf(a, axiom, p).\n",
    },
    "deepmath": {
        f"nndata/t{number}_sets": "C fof(g, axiom, p(1)).\n+ fof(a, axiom, p(2) & 1 = 2).\n"
        "- fof(b, axiom, q).\n"
        for number in (1, 2, 3, 4)
    },
    "MPTP2078": {
        "bushy/sets__t3_sets.p": "fof(g, conjecture, $true).\n",
        "chainy_incl/sets__t1_sets.p": "include('incl/all.ax'). fof(g, conjecture, p).\n",
        "chainy_incl/incl/all.ax": "fof(a, axiom, p).\n",
    },
}


def test_data_sets_are_fetched_by_git_and_split_by_theorem(instgen, tmp_path):
    root, held = tmp_path / "datasets", tmp_path / "held.txt"
    held.write_text("sets__t4_sets\n")
    for name, files in FILES.items():
        home = tmp_path / name
        for file, text in files.items():
            (home / file).parent.mkdir(parents=True, exist_ok=True)
            (home / file).write_text(text)
        for command in ("init", "add .", "-c user.name=test -c user.email= commit -m data"):
            subprocess.run(["git", *command.split()], cwd=home, check=True, capture_output=True)
        assert instgen("data", "fetch", name, "--url", home.as_uri(), "--root", root)[0] == 0
        assert instgen("data", "import", name, "--root", root, "--hold-out", held)[0] == 0
    written = {str(it.relative_to(root)) for it in root.glob("*/*/*.p")}
    splits = ["train/t1_sets.p", "devel/t2_sets.p", "test/t3_sets.p", "held-out/t4_sets.p"]
    assert written == {
        "herbrand/train/t1_sets__1.p",
        "herbrand/test/t3_sets__2.p",
        "bushy/test/sets__t3_sets.p",
        "chainy/train/sets__t1_sets.p",
        *(f"{kind}/{it}" for kind in ("mizar", "mizar-needed") for it in splits),
    }
    # With real numerals 1 = 2 would be a contradiction, and the goal would go unused.
    assert sorted(prove(root / "mizar/train/t1_sets.p").axioms) == ["a", "g"]
    assert "fof(b" not in (root / "mizar-needed/train/t1_sets.p").read_text()
    assert prove(root / "chainy/train/sets__t1_sets.p").status == "Theorem"


def test_a_failed_fetch_leaves_nothing_behind(instgen, tmp_path):
    url = (tmp_path / "absent").as_uri()
    code, _, errors = instgen("data", "fetch", "deepmath", "--url", url, "--root", tmp_path)
    assert (code, list((tmp_path / "sources").iterdir())) == (2, [])
    assert "cannot clone" in errors
