"""What a run of the prover tells its user."""

from dataclasses import dataclass, field

from instgen.tptp.szs import Status

GUESS = "guess"


@dataclass(frozen=True)
class UsedInstance:
    axiom: str  # the input formula that the clause comes from
    clause: str
    substitution: dict[str, str]
    ground: str
    source: str  # input, guess, superposition, or the name of an instance source


@dataclass
class Result:
    status: Status
    problem: str
    reason: str = ""  # why there is no answer
    axioms: list[str] = field(default_factory=list)  # the input formulas that the proof uses
    answers: list[list[str]] = field(default_factory=list)  # to a question; one of them holds
    instances: list[UsedInstance] = field(default_factory=list)
    evidence_kind: str = ""  # CNFRefutation, FiniteModel or Saturation
    evidence: str = ""
    instances_tried: int = 0
    seconds: float = 0.0

    def szs(self, evidence: bool = True) -> str:
        """The status line, and the answers and evidence if any, as other provers print them."""
        text = f"% SZS status {self.status} for {self.problem}\n"
        if self.answers:
            tuples = "|".join(f"[{','.join(values)}]" for values in self.answers)
            tuples = f"({tuples})" if len(self.answers) > 1 else tuples
            text += f"% SZS answers Tuple [{tuples}|_] for {self.problem}\n"
        if evidence and self.evidence_kind:
            text += f"% SZS output start {self.evidence_kind} for {self.problem}\n{self.evidence}"
            text += f"% SZS output end {self.evidence_kind} for {self.problem}\n"
        return text

    def explanation(self) -> str:
        """The proof for a person, as TPTP comments."""
        grouped: dict[str, dict[str, list[UsedInstance]]] = {}
        for instance in self.instances:
            grouped.setdefault(instance.axiom, {}).setdefault(instance.clause, []).append(instance)
        lines = ["These ground instances contradict each other."] if grouped else []
        for axiom, clauses in grouped.items():
            lines.append(f"From {axiom}:")
            for clause, instances in clauses.items():
                lines.append(f"  {clause}")
                lines += [f"      with {_values(it)}" for it in instances if it.substitution]
        return "".join(f"% {line}\n" for line in lines)


def _values(instance: UsedInstance) -> str:
    values = ", ".join(f"{var} = {term}" for var, term in instance.substitution.items())
    return values + ("  (guessed by the network)" if instance.source == GUESS else "")
