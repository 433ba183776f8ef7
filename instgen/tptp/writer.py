"""Terms and formulas as TPTP text. Variable i is written Xi."""

from instgen.logic.terms import AND, EQUALS, FORALL, NOT, OR, PREDICATE, Term


def show(term: Term) -> str:
    pieces: list[str] = []
    _write(term, pieces, True)
    return "".join(pieces)


def quoted(text: str) -> str:
    """Any text as one TPTP name."""
    printable = "".join(char if char.isprintable() else "?" for char in text)
    return "'" + printable.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _write(term: Term, out: list[str], outermost: bool) -> None:
    kind, args = term.kind, term.args
    if term.var >= 0:
        out.append(f"X{term.var}")
    elif kind <= PREDICATE:
        out.append(term.symbol.name)
        if args:
            _join(args, ",", out, True)
    elif kind == EQUALS:
        _join(args, " = ", out, False)
    elif kind == NOT and args[0].kind == EQUALS:
        _join(args[0].args, " != ", out, False)
    elif kind == NOT:
        out.append("~ ")
        _join(args, "", out, args[0].kind == NOT)
    elif kind >= FORALL:
        out.append(f"{term.symbol.name} [X{args[0].var}] : ")
        _write(args[1], out, False)
    elif not args:
        assert kind == AND or kind == OR
        out.append("$true" if kind == AND else "$false")
    else:
        _join(args, f" {term.symbol.name} ", out, not outermost)


def _join(args: tuple[Term, ...], separator: str, out: list[str], bracketed: bool) -> None:
    if bracketed:
        out.append("(")
    for position, arg in enumerate(args):
        if position:
            out.append(separator)
        _write(arg, out, False)
    if bracketed:
        out.append(")")
