% Classical propositional logic, by Smullyan's signed tableaux. A branch is a list of claims yes(F)
% and no(F), and closed(Branch) says that they cannot all hold. The negation of A is imp(A,false).
cnf(any_theorem, negated_conjecture, ~ theorem(F)).
cnf(deny, axiom, theorem(F) | ~ closed(cons(no(F),nil))).

% Choosing a claim: scan(Passed, Ahead).
cnf(look, axiom, closed(G) | ~ scan(nil,G)).
cnf(pass, axiom, scan(P,cons(H,cons(K,G))) | ~ scan(cons(H,P),cons(K,G))).
cnf(take, axiom, scan(P,cons(H,G)) | ~ restored(P,G,Rest) | ~ uses(Rest,H)).
cnf(restored_all, axiom, restored(nil,G,G)).
cnf(restore_one, axiom, restored(cons(H,P),G,Rest) | ~ restored(P,cons(H,G),Rest)).
cnf(found, axiom, among(H,cons(H,G))).
cnf(further, axiom, among(H,cons(K,G)) | ~ among(H,G)).

% Using it up: uses(Others, Claim).
cnf(also_denied, axiom, uses(G,yes(A)) | ~ among(no(A),G)).
cnf(also_affirmed, axiom, uses(G,no(A)) | ~ among(yes(A),G)).
cnf(absurdity, axiom, uses(G,yes(false))).
cnf(yes_and, axiom, uses(G,yes(and(A,B))) | ~ closed(cons(yes(A),cons(yes(B),G)))).
cnf(no_or, axiom, uses(G,no(or(A,B))) | ~ closed(cons(no(A),cons(no(B),G)))).
cnf(no_imp, axiom, uses(G,no(imp(A,B))) | ~ closed(cons(yes(A),cons(no(B),G)))).
cnf(no_and, axiom, uses(G,no(and(A,B))) | ~ closed(cons(no(A),G)) | ~ closed(cons(no(B),G))).
cnf(yes_or, axiom, uses(G,yes(or(A,B))) | ~ closed(cons(yes(A),G)) | ~ closed(cons(yes(B),G))).
cnf(yes_imp, axiom, uses(G,yes(imp(A,B))) | ~ closed(cons(no(A),G)) | ~ closed(cons(yes(B),G))).
