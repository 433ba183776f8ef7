% Well-known laws of intuitionistic propositional logic, for evaluation only.
fof(identity, conjecture, p => p).
fof(weakening, conjecture, p => (q => p)).
fof(distribution, conjecture, (p => (q => r)) => ((p => q) => (p => r))).
fof(composition, conjecture, (q => r) => ((p => q) => (p => r))).
fof(exchange, conjecture, (p => (q => r)) => (q => (p => r))).
fof(contraction, conjecture, (p => (p => q)) => (p => q)).
fof(assertion, conjecture, p => ((p => q) => q)).
fof(modus_ponens, conjecture, (p & (p => q)) => q).
fof(modus_tollens, conjecture, ((p => q) & ~ q) => ~ p).
fof(syllogism, conjecture, ((p => q) & (q => r)) => (p => r)).
fof(long_chain, conjecture, ((p => q) & (q => r) & (r => s)) => (p => s)).
fof(adjunction, conjecture, p => (q => (p & q))).
fof(and_commutes, conjecture, (p & q) => (q & p)).
fof(and_associates, conjecture, ((p & q) & r) <=> (p & (q & r))).
fof(and_idempotent, conjecture, (p & p) <=> p).
fof(or_commutes, conjecture, (p | q) => (q | p)).
fof(or_associates, conjecture, ((p | q) | r) <=> (p | (q | r))).
fof(or_idempotent, conjecture, (p | p) <=> p).
fof(and_absorbs, conjecture, (p & (p | q)) <=> p).
fof(or_absorbs, conjecture, (p | (p & q)) <=> p).
fof(and_over_or, conjecture, (p & (q | r)) => ((p & q) | (p & r))).
fof(and_out_of_or, conjecture, ((p & q) | (p & r)) => (p & (q | r))).
fof(or_over_and, conjecture, (p | (q & r)) => ((p | q) & (p | r))).
fof(or_out_of_and, conjecture, ((p | q) & (p | r)) => (p | (q & r))).
fof(exportation, conjecture, ((p & q) => r) => (p => (q => r))).
fof(importation, conjecture, (p => (q => r)) => ((p & q) => r)).
fof(proof_by_cases, conjecture, (p => r) => ((q => r) => ((p | q) => r))).
fof(cases_apart, conjecture, ((p | q) => r) => ((p => r) & (q => r))).
fof(conclusions_together, conjecture, ((p => q) & (p => r)) => (p => (q & r))).
fof(conclusions_apart, conjecture, (p => (q & r)) => ((p => q) & (p => r))).
fof(constructive_dilemma, conjecture, ((p => q) & (r => s) & (p | r)) => (q | s)).
fof(destructive_dilemma, conjecture, ((p => q) & (r => s) & (~ q | ~ s)) => (~ p | ~ r)).
fof(praeclarum, conjecture, ((p => r) & (q => s)) => ((p & q) => (r & s))).
fof(factor, conjecture, (p => q) => ((p & r) => (q & r))).
fof(summation, conjecture, (p => q) => ((p | r) => (q | r))).
fof(either_conclusion, conjecture, ((p => q) | (p => r)) => (p => (q | r))).
fof(either_premise, conjecture, ((p => r) | (q => r)) => ((p & q) => r)).
fof(explosion, conjecture, ~ p => (p => q)).
fof(no_contradiction, conjecture, ~ (p & ~ p)).
fof(double_negation_in, conjecture, p => ~ ~ p).
fof(triple_negation, conjecture, ~ ~ ~ p => ~ p).
fof(contraposition, conjecture, (p => q) => (~ q => ~ p)).
fof(negation_swaps, conjecture, (p => ~ q) => (q => ~ p)).
fof(reductio, conjecture, (p => q) => ((p => ~ q) => ~ p)).
fof(self_refutation, conjecture, (p => ~ p) => ~ p).
fof(disjunctive_syllogism, conjecture, ((p | q) & ~ p) => q).
fof(neither_apart, conjecture, ~ (p | q) => (~ p & ~ q)).
fof(neither_together, conjecture, (~ p & ~ q) => ~ (p | q)).
fof(not_both, conjecture, (~ p | ~ q) => ~ (p & q)).
fof(or_as_implication, conjecture, (~ p | q) => (p => q)).
fof(counterexample, conjecture, (p & ~ q) => ~ (p => q)).
fof(ponendo_tollens, conjecture, (~ (p & q) & p) => ~ q).
fof(middle_not_false, conjecture, ~ ~ (p | ~ p)).
fof(stability_not_false, conjecture, ~ ~ (~ ~ p => p)).
fof(no_liar, conjecture, ~ (p <=> ~ p)).
fof(double_negation_over_and, conjecture, ~ ~ (p & q) => (~ ~ p & ~ ~ q)).
fof(double_negation_over_imp, conjecture, ~ ~ (p => q) => (~ ~ p => ~ ~ q)).
fof(iff_symmetric, conjecture, (p <=> q) => (q <=> p)).
fof(iff_transitive, conjecture, ((p <=> q) & (q <=> r)) => (p <=> r)).
fof(weak_peirce, conjecture, ((((p => q) => p) => p) => q) => q).
