% Well-known laws of classical propositional logic, for evaluation only.
fof(excluded_middle, conjecture, p | ~ p).
fof(weak_excluded_middle, conjecture, ~ p | ~ ~ p).
fof(double_negation, conjecture, ~ ~ p <=> p).
fof(peirce, conjecture, ((p => q) => p) => p).
fof(linearity, conjecture, (p => q) | (q => p)).
fof(chain_or_break, conjecture, (p => q) | (q => r)).
fof(holds_or_implies, conjecture, p | (p => q)).
fof(clavius, conjecture, (~ p => p) => p).
fof(contraposition, conjecture, (p => q) <=> (~ q => ~ p)).
fof(negated_premise_swaps, conjecture, (~ p => q) <=> (~ q => p)).
fof(indirect_proof, conjecture, (~ p => q) => ((~ p => ~ q) => p)).
fof(both_cases, conjecture, (p => q) => ((~ p => q) => q)).
fof(de_morgan_and, conjecture, ~ (p & q) <=> (~ p | ~ q)).
fof(de_morgan_or, conjecture, ~ (p | q) <=> (~ p & ~ q)).
fof(and_by_or, conjecture, (p & q) <=> ~ (~ p | ~ q)).
fof(or_by_and, conjecture, (p | q) <=> ~ (~ p & ~ q)).
fof(imp_by_or, conjecture, (p => q) <=> (~ p | q)).
fof(imp_by_and, conjecture, (p => q) <=> ~ (p & ~ q)).
fof(or_by_negation, conjecture, (p | q) <=> (~ p => q)).
fof(or_by_imp, conjecture, (p | q) <=> ((p => q) => q)).
fof(failed_implication, conjecture, ~ (p => q) <=> (p & ~ q)).
fof(failed_one_way, conjecture, ~ (p => q) => (q => p)).
fof(imp_over_or, conjecture, (p => (q | r)) => ((p => q) | (p => r))).
fof(one_premise_suffices, conjecture, ((p & q) => r) => ((p => r) | (q => r))).
fof(or_over_imp, conjecture, ((p | q) => (p | r)) => (p | (q => r))).
fof(move_across, conjecture, (p => (q | r)) <=> ((p & ~ q) => r)).
fof(antilogism, conjecture, ((p & q) => r) <=> ((p & ~ r) => ~ q)).
fof(resolution, conjecture, ((p | q) & (~ p | r)) => (q | r)).
fof(consensus, conjecture, ((p & q) | (~ p & r) | (q & r)) => ((p & q) | (~ p & r))).
fof(if_then_else, conjecture, ((p => q) & (~ p => r)) <=> ((p & q) | (~ p & r))).
fof(expansion, conjecture, p <=> ((p & q) | (p & ~ q))).
fof(dual_expansion, conjecture, p <=> ((p | q) & (p | ~ q))).
fof(four_cases, conjecture, (p & q) | (p & ~ q) | (~ p & q) | (~ p & ~ q)).
fof(four_clauses, conjecture, ~ ((p | q) & (p | ~ q) & (~ p | q) & (~ p | ~ q))).
fof(iff_by_cases, conjecture, (p <=> q) <=> ((p & q) | (~ p & ~ q))).
fof(iff_by_clauses, conjecture, (p <=> q) <=> ((~ p | q) & (p | ~ q))).
fof(iff_negated, conjecture, (p <=> q) <=> (~ p <=> ~ q)).
fof(exclusive_or, conjecture, ~ (p <=> q) <=> (p <=> ~ q)).
fof(iff_associates, conjecture, ((p <=> q) <=> r) => (p <=> (q <=> r))).
fof(two_of_three_agree, conjecture, (p <=> q) | (q <=> r) | (p <=> r)).
fof(golden_rule, conjecture, ((p & q) <=> p) <=> (q <=> (p | q))).
fof(lukasiewicz, conjecture, ((p => q) => r) => ((r => p) => (s => p))).
fof(tarski, conjecture, ((p => q) => r) => ((p => r) => r)).
fof(meredith, conjecture, ((((p => q) => (~ r => ~ s)) => r) => t) => ((t => p) => (s => p))).
fof(roll, conjecture, ((p => q) => q) => ((q => p) => p)).
fof(crossed_conclusions, conjecture, ((p => q) & (r => s)) => ((p => s) | (r => q))).
fof(switches, conjecture, ((p & q) => (r | s)) => ((p => r) | (q => s))).
fof(distribution, conjecture, (p => (q => r)) => ((p => q) => (p => r))).
fof(syllogism, conjecture, ((p => q) & (q => r)) => (p => r)).
fof(modus_tollens, conjecture, ((p => q) & ~ q) => ~ p).
fof(exportation, conjecture, ((p & q) => r) <=> (p => (q => r))).
fof(and_over_or, conjecture, (p & (q | r)) <=> ((p & q) | (p & r))).
fof(or_over_and, conjecture, (p | (q & r)) <=> ((p | q) & (p | r))).
fof(or_associates, conjecture, ((p | q) | r) <=> (p | (q | r))).
fof(and_absorbs, conjecture, (p & (p | q)) <=> p).
fof(constructive_dilemma, conjecture, ((p => q) & (r => s) & (p | r)) => (q | s)).
fof(proof_by_cases, conjecture, ((p | q) => r) <=> ((p => r) & (q => r))).
fof(disjunctive_syllogism, conjecture, ((p | q) & ~ p) => q).
fof(no_contradiction, conjecture, ~ (p & ~ p)).
fof(no_liar, conjecture, ~ (p <=> ~ p)).
