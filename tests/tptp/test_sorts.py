import pytest

from instgen import check, prove

TYPES = """tff(t1, type, lamp: $tType). tff(t2, type, (room: $tType)).
tff(t3, type, hall: room). tff(t4, type, attic: room). tff(t5, type, place: lamp > room).
tff(t6, type, lights: (lamp * room) > $o).
"""
ONE_LAMP = "tff(a, axiom, ! [X: lamp, Y: lamp] : X = Y)."


@pytest.mark.parametrize(
    ("text", "status"),
    [
        # Merely dropping the types would make these three contradictory.
        (ONE_LAMP + "tff(b, axiom, hall != attic).", "Satisfiable"),
        (ONE_LAMP + "fof(b, axiom, c != d).", "Satisfiable"),
        ("cnf(a, axiom, X = Y). tff(b, axiom, hall != attic).", "Satisfiable"),
        (ONE_LAMP + "tff(g, conjecture, ! [X: lamp, Y: lamp] : place(X) = place(Y)).", "Theorem"),
        ("tff(g, conjecture, ? [X: lamp, R: room] : place(X) = R).", "Theorem"),
        (
            "tcf(a, axiom, ! [X: lamp] : lights(X, place(X)))."
            "tff(g, conjecture, ! [X: lamp] : ? [R: room] : lights(X, R)).",
            "Theorem",
        ),
        ("tff(g, conjecture, ! [X: room] : X = hall).", "CounterSatisfiable"),
    ],
)
def test_typed_problems_get_their_status_and_checkable_evidence(tmp_path, text, status):
    (tmp_path / "a.p").write_text(TYPES + text)
    result = prove(tmp_path / "a.p")
    assert result.status == status
    (tmp_path / "answer").write_text(result.szs())
    assert check(tmp_path / "a.p", tmp_path / "answer") == status


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (
            "tff(a, axiom, lights(hall, hall)).",
            "InputError",
            "input:4:1: in a, lights takes (lamp,",
        ),
        ("tff(a, axiom, ! [X] : X = hall).", "InputError", "compares a $i with a room"),
        ("tff(a, axiom, ! [X: rom] : p).", "InputError", "the type rom is not declared"),
        ("tff(a, axiom, hall).", "InputError", "hall is not a predicate"),
        ("tff(a, type, hall: lamp).", "InputError", "two types"),
        ("tff(a, type, n: $int).", "Inappropriate", "arithmetic"),
        ("tff(a, axiom, 1 = 1).", "Inappropriate", "arithmetic"),
        ("tff(a, type, id: !> [A: $tType] : (A > A)).", "Inappropriate", "polymorphic"),
        ("tff(a, axiom, ! [P: $o] : P).", "Inappropriate", "$o"),
    ],
)
def test_ill_typed_and_unsupported_input_is_named(text, status, message):
    result = prove(text=TYPES + text)
    assert result.status == status
    assert message in result.reason
