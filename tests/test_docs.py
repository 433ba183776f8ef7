import re

import pytest
from support import ROOT

from instgen import prove

PAGES = "".join(page.read_text() for page in sorted((ROOT / "docs").glob("*.md")))
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGES, re.DOTALL)


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_api_examples_hold(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert "assert " in code
    exec(code, {})


def test_the_tutorial_problem_has_the_statuses_that_it_says():
    text = (ROOT / "docs/tutorial.md").read_text().split("```")[1]
    assert prove(text=text).status == "Theorem"
    swapped = text.replace("subset(meet(A,B),A)", "subset(A,meet(A,B))")
    assert prove(text=swapped).status == "CounterSatisfiable"
