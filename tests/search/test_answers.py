import pytest

from instgen import prove


@pytest.mark.parametrize(
    ("axiom", "answers"),
    [
        ("likes(ann,f(bob))", [["ann", "f(bob)"]]),
        ("likes(ann,bob) | likes(bob,ann)", [["ann", "bob"], ["bob", "ann"]]),
        ("? [Z] : likes(ann,Z)", [["ann", "_"]]),
    ],
)
def test_a_question_gets_its_answers(axiom, answers):
    result = prove(text=f"fof(a, axiom, {axiom}). fof(q, question, ? [X,Y] : likes(X,Y)).")
    assert (result.status, sorted(result.answers)) == ("Theorem", answers)


def test_answers_are_printed_for_questions_only():
    text = "fof(a, axiom, p(c)). fof(q, {}, ? [X] : p(X))."
    assert "% SZS answers Tuple [[c]|_] for input\n" in prove(text=text.format("question")).szs()
    assert "answers" not in prove(text=text.format("conjecture")).szs()
