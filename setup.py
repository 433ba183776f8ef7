"""Compiles the typed core with mypyc. Set INSTGEN_COMPILE=0 to run the same source as it is."""

import os
from pathlib import Path

from setuptools import setup

COMPILED_PACKAGES = ["logic", "tptp", "clausify", "ground", "proof", "search", "mcts"]
COMPILED_MODULES = [
    f"instgen/{package}/{name}.py"
    for package, names in {
        "learning": ["clause_graph", "levels", "packing"],
        "selfplay": ["game", "views"],
        "tableau": ["calculus", "deepening", "features", "matrix", "playouts"],
    }.items()
    for name in names
]
# These have no loops worth compiling.
INTERPRETED = {
    "__init__",
    "advisor",
    "answers",
    "clock",
    "merging",
    "race",
    "result",
    "runtime",
    "schedule",
    "slots",
    "szs",
    "task",
    "variation",
    "verdict",
}


def extensions() -> list:
    if os.environ.get("INSTGEN_COMPILE") == "0":
        return []
    from mypyc.build import mypycify

    sources = [
        path.as_posix()
        for package in COMPILED_PACKAGES
        for path in sorted(Path("instgen", package).glob("*.py"))
        if path.stem not in INTERPRETED
    ]
    return mypycify(
        # The build has no NumPy, so the modules that stay uncompiled cannot be checked here.
        ["--follow-imports=silent", *sources, *COMPILED_MODULES],
        opt_level=os.environ.get("INSTGEN_OPT", "3"),
        debug_level="0",
        group_name="instgen.core",
    )


setup(ext_modules=extensions())
