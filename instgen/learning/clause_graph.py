"""A state as a graph without names: clauses, literals, shared terms, symbols and shapes.

A predicate has one node for each sign and nothing says which is which, so negating it throughout
gives the same graph. Both sides of an equation hang on the same kind of edge. A shape stands for
all literals or terms that differ only in their variables; shapes that could meet are joined.

A hint records that a literal or term of a frontier clause unifies with one of a shape, and what its
variables would take then: an option, or the same as an earlier variable.
"""

from typing import Final, final

from instgen.learning.levels import State
from instgen.logic.clauses import Clause, Instance, Literal
from instgen.logic.effort import Effort
from instgen.logic.substitution import fill, renumber
from instgen.logic.terms import EQUALS, FUNCTION, Symbol, Term, subterms, variable, variables_in
from instgen.logic.unification import Unifier

# A node's kind is the first number of its range, plus a detail.
_FUNCTION: Final = 0  # + arity, up to 3
_PREDICATE: Final = 4  # + arity, up to 3
_EQUALITY: Final = 8  # + sign
_VARIABLE: Final = 10  # + whether in the frontier
_TERM: Final = 12  # + whether ground
_LITERAL: Final = 14  # + whether ground
_SHAPE: Final = 16  # + whether of a literal
_CLAUSE: Final = 18  # + goal, 2 * instance, 4 * frontier, 8 * (length - 1, up to 3)

# The channel on which a node hears a neighbour.
_HEAD: Final = 0
_ARGUMENT: Final = 1  # + position, up to 2
_PARENT: Final = 4  # + position, up to 2
_OWNER: Final = 7

_COLOUR_ROUNDS: Final = 4
_COLOUR_MASK: Final = (1 << 30) - 1
_BLANK: Final = variable(0)
_MOST_SYMBOLS: Final = 500  # that a hint unifies or looks up


@final
class _Shape:
    def __init__(self, node: int, forms: list[Term], sign: int) -> None:
        self.node = node
        self.forms = forms  # both orientations of an equation
        self.sign = sign  # 0 for a term
        self.partners: list[_Shape] = []
        self.patterns: dict[Term, None] = {}  # the forms with their variables told apart


@final
class _Occurrence:
    def __init__(self, node: int, term: Term, shape: _Shape, place: int) -> None:
        self.node = node
        self.term = term
        self.shape = shape
        self.place = place


@final
class ClauseGraph:
    """Without `hinting` there is nothing to decode, and variables come by their numbers."""

    def __init__(self, state: State, effort: Effort, hinting: bool = True) -> None:
        self.effort = effort
        self.kinds: list[int] = []
        self.sources: list[int] = []
        self.targets: list[int] = []
        self.channels: list[int] = []
        self.clause_nodes: list[int] = []
        self.literal_nodes: list[int] = []  # of each frontier clause
        self.variable_nodes: list[int] = []  # of each frontier clause, in decoding order
        self.orders: list[list[int]] = []  # the variables' numbers in that order
        self.hints: list[int] = []  # triples: frontier place, own node, partner node
        self.hint_options: list[int] = []  # triples, as in `Graph.hint_options`
        self._labels: list[int] = []  # of edges, with exact argument positions
        self._options = {fill(option, _BLANK): at for at, option in enumerate(state.options)}
        # A symbol of known instances alone has no head option. One of its terms stands in.
        self._heads = {it.symbol: at for at, it in enumerate(state.options)}
        self._heads.update({it.symbol: at for at, it in enumerate(state.options) if it.depth == 1})
        self._symbols = {
            symbol: self._node(_FUNCTION + min(symbol.arity, 3))
            for symbol in dict.fromkeys([option.symbol for option in state.options])
        }
        self._inputs: dict[Clause, int] = {}
        self._ground_terms: dict[Term, int] = {}
        self._shapes: dict[tuple[Term, int], _Shape] = {}
        self._by_head: dict[Symbol, list[_Shape]] = {}
        self._occurrences: list[_Occurrence] = []
        self._local: dict[Term, int] = {}
        self._place = -1
        self._hinting = hinting
        self._unifier = Unifier(effort, _MOST_SYMBOLS)
        for instance in state.closed:
            self._clause(instance)
        variables: list[list[int]] = []
        for place, instance in enumerate(state.frontier):
            self._place = place
            self.clause_nodes.append(self._clause(instance))
            variables.append([self._local[variable(at)] for at in range(instance.variable_count())])
        self.option_nodes = [self._option(option) for option in state.options]
        self.option_heads = [self._heads[option.symbol] for option in state.options]
        self._join_shapes()
        if not hinting:
            self.variable_nodes = [node for nodes in variables for node in nodes]
            return
        self._order_variables(variables)
        for occurrence in self._occurrences:
            self._hint(occurrence)

    def contacts(self, clause: Clause) -> list[tuple[int, int]]:
        """The shared nodes that a clause touches, each with the manner: 0 for its symbols, 1 for
        its shapes, 2 for the shapes that those could meet."""
        parts = [(it.atom, 1 if it.positive else -1) for it in clause.literals]
        parts += [(it, 0) for it in subterms(clause.atoms()) if it.kind == FUNCTION]
        found: list[tuple[int, int]] = []
        for term, sign in parts:
            found.append((self._symbols[term.symbol], 0))
            shape = self._shapes.get((fill(term, _BLANK), sign))
            if shape is not None:
                found.append((shape.node, 1))
                found += [(partner.node, 2) for partner in shape.partners]
        return found

    def _node(self, kind: int) -> int:
        self.effort.spend(30)
        self.kinds.append(kind)
        return len(self.kinds) - 1

    def _arc(self, source: int, target: int, channel: int, label: int) -> None:
        self.sources.append(source)
        self.targets.append(target)
        self.channels.append(channel)
        self._labels.append(8 * label + channel)

    def _edge(self, one: int, hears_on: int, other: int, heard_on: int, label: int = 0) -> None:
        self._arc(other, one, hears_on, label)
        self._arc(one, other, heard_on, label)

    def _option(self, option: Term) -> int:
        if option.free == 0:
            return self._term(option)
        if option.depth == 1:
            return self._symbols[option.symbol]
        return self._shapes[fill(option, _BLANK), 0].node

    def _clause(self, instance: Instance) -> int:
        literals = instance.literals()
        refined = any(term.var < 0 for term in instance.terms)
        detail = int(instance.clause.goal) + 2 * int(refined) + 4 * int(self._place >= 0)
        node = self._node(_CLAUSE + detail + 8 * min(max(len(literals) - 1, 0), 3))
        if refined:
            self._edge(node, _HEAD, self._inputs[instance.clause], _PARENT)
        else:
            self._inputs[instance.clause] = node
        self._local = {}
        for literal in literals:
            below = self._literal(literal)
            self._edge(node, _ARGUMENT, below, _OWNER)
            if self._place >= 0:
                self.literal_nodes.append(below)
        for term, local in self._local.items():
            if term.var >= 0:
                self._edge(node, _ARGUMENT + 1, local, _OWNER)
        return node

    def _literal(self, literal: Literal) -> int:
        atom, sign = literal.atom, 1 if literal.positive else -1
        if atom.free == 0 and (atom, sign) in self._shapes:
            return self._shapes[atom, sign].node
        if atom.symbol not in self._symbols:
            equality = atom.kind == EQUALS
            kind = _EQUALITY if equality else _PREDICATE + min(atom.symbol.arity, 3)
            negative = self._symbols[atom.symbol] = self._node(kind)
            self._edge(negative, _HEAD, self._node(kind + int(equality)), _HEAD)
        node = self._node(_LITERAL + int(atom.free == 0))
        self._apply(node, atom, self._symbols[atom.symbol] + int(literal.positive), sign)
        return node

    def _term(self, term: Term) -> int:
        known = self._ground_terms if term.free == 0 else self._local
        node = known.get(term, -1)
        if node < 0 and term.var >= 0:
            node = known[term] = self._node(_VARIABLE + int(self._place >= 0))
        elif node < 0:
            node = known[term] = self._node(_TERM + int(term.free == 0))
            self._apply(node, term, self._symbols[term.symbol], 0)
        return node

    def _apply(self, node: int, term: Term, head: int, sign: int) -> None:
        self._edge(node, _HEAD, head, _PARENT + int(term.free == 0))
        for position, arg in enumerate(term.args):
            label = 0 if term.kind == EQUALS else position
            slot = min(label, 2)
            self._edge(node, _ARGUMENT + slot, self._term(arg), _PARENT + slot, label)
        if not term.args and sign == 0:
            return
        blank = fill(term, _BLANK)
        shape = self._shapes.get((blank, sign))
        if shape is None:
            own = node if term.free == 0 else self._node(_SHAPE + abs(sign))
            shape = _Shape(own, Literal(blank, True).orientations(), sign)
            for form in shape.forms:
                self._shapes[form, sign] = shape
            self._by_head.setdefault(term.symbol, []).append(shape)
        if self._hinting:
            for form in Literal(term, True).orientations():
                shape.patterns[renumber(form, {})] = None
        if term.free != 0:
            self._edge(node, _PARENT if sign else _OWNER, shape.node, _ARGUMENT)
            if self._place >= 0:
                self._occurrences.append(_Occurrence(node, term, shape, self._place))

    def _join_shapes(self) -> None:
        for shapes in self._by_head.values():
            for shape in shapes:
                self.effort.spend(3 * len(shapes))
                for other in shapes:
                    opposite = shape.sign == -other.sign
                    # A ground literal of the same sign is no partner, but still a good hint.
                    if opposite or (other.forms[0].free == 0 and shape.forms[0].free != 0):
                        if any(_could_meet(shape.forms[0], form) for form in other.forms):
                            shape.partners.append(other)
                            if opposite and other is not shape:
                                channel = _PARENT + 1 if shape.sign else _OWNER
                                self._arc(other.node, shape.node, channel, 0)

    def _order_variables(self, variables: list[list[int]]) -> None:
        """Most frequent first, then by colour refinement, which sees no names and no order."""
        colours = list(self.kinds)
        for _ in range(_COLOUR_ROUNDS):
            self.effort.spend(len(self.sources))
            refined = [_mix(colour, 0) for colour in colours]
            for arc, source in enumerate(self.sources):
                target = self.targets[arc]
                heard = _mix(colours[source], self._labels[arc] + 1)
                refined[target] = (refined[target] + heard) & _COLOUR_MASK
            colours = refined
        for target in self.targets:
            colours[target] -= _COLOUR_MASK + 1
        for nodes in variables:
            ranked = sorted([(colours[node], number) for number, node in enumerate(nodes)])
            self.orders.append([number for _, number in ranked])
            self.variable_nodes.extend([nodes[number] for _, number in ranked])

    def _hint(self, occurrence: _Occurrence) -> None:
        order, term = self.orders[occurrence.place], occurrence.term
        positions = sorted([order.index(it.var) for it in variables_in(term.free)])
        for partner in occurrence.shape.partners:
            given: list[list[int]] = []
            for pattern in partner.patterns:
                self.effort.spend(20)
                if self._unifier.unify(term, pattern):
                    taken = self._taken(order, positions)
                    if taken and taken not in given:
                        given.append(taken)
                        hint = len(self.hints) // 3
                        for at in range(0, len(taken), 2):
                            self.hint_options += [hint, taken[at], taken[at + 1]]
                        self.hints += [occurrence.place, occurrence.node, partner.node]

    def _taken(self, order: list[int], positions: list[int]) -> list[int]:
        """Pairs: a position, and what the last unification gives its variable."""
        taken: list[int] = []
        renaming: dict[int, Term] = {}
        known: dict[int, Term] = {}
        first: dict[Term, int] = {}
        for position in positions:
            image = self._unifier.image(variable(order[position]), 0, renaming, known)
            if image.free != 0 and first.setdefault(image, position) != position:
                taken += [position, -2 - first[image]]
            elif image.var < 0:
                blank = fill(image, _BLANK) if image.size < _MOST_SYMBOLS else image
                taken += [position, self._options.get(blank, self._heads[image.symbol])]
        return taken


def _mix(colour: int, label: int) -> int:
    value = (colour * 506_832_829 + label * 2_654_435 + 12_345) & _COLOUR_MASK
    value = ((value ^ (value >> 15)) * 739_982_445) & _COLOUR_MASK
    return value ^ (value >> 13)


def _could_meet(left: Term, right: Term) -> bool:
    if left is right or left.var >= 0 or right.var >= 0:
        return True
    if left.symbol is not right.symbol:
        return False
    for position, arg in enumerate(left.args):
        if not _could_meet(arg, right.args[position]):
            return False
    return True
