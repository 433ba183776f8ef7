% Intuitionistic propositional logic, in a sequent calculus without contraction, after Dyckhoff.
% proves(Hypotheses, Conclusion). The negation of A is imp(A,false).
cnf(any_theorem, negated_conjecture, ~ theorem(F)).
cnf(from_nothing, axiom, theorem(F) | ~ proves(nil,F)).

% Taking the conclusion apart.
cnf(assume, axiom, proves(G,imp(A,B)) | ~ proves(cons(A,G),B)).
cnf(both, axiom, proves(G,and(A,B)) | ~ proves(G,A) | ~ proves(G,B)).
cnf(left_option, axiom, proves(G,or(A,B)) | ~ proves(G,A)).
cnf(right_option, axiom, proves(G,or(A,B)) | ~ proves(G,B)).

% Choosing a hypothesis: scan(Passed, Ahead, Conclusion).
cnf(look, axiom, proves(cons(H,G),C) | ~ scan(nil,cons(H,G),C)).
cnf(pass, axiom, scan(P,cons(H,cons(K,G)),C) | ~ scan(cons(H,P),cons(K,G),C)).
cnf(take, axiom, scan(P,cons(H,G),C) | ~ restored(P,G,Rest) | ~ uses(Rest,H,C)).
cnf(restored_all, axiom, restored(nil,G,G)).
cnf(restore_one, axiom, restored(cons(H,P),G,Rest) | ~ restored(P,cons(H,G),Rest)).

% Using it up: uses(Others, Hypothesis, Conclusion).
cnf(as_it_is, axiom, uses(G,A,A)).
cnf(absurdity, axiom, uses(G,false,C)).
cnf(unpack, axiom, uses(G,and(A,B),C) | ~ proves(cons(A,cons(B,G)),C)).
cnf(cases, axiom, uses(G,or(A,B),C) | ~ proves(cons(A,G),C) | ~ proves(cons(B,G),C)).
cnf(detach, axiom, uses(G,imp(A,B),C) | ~ proves(G,A) | ~ proves(cons(B,G),C)).
cnf(curry, axiom, uses(G,imp(and(A,B),D),C) | ~ proves(cons(imp(A,imp(B,D)),G),C)).
cnf(either_suffices, axiom,
    uses(G,imp(or(A,B),D),C) | ~ proves(cons(imp(A,D),cons(imp(B,D),G)),C)).
cnf(detach_nested, axiom,
    uses(G,imp(imp(A,B),D),C) | ~ proves(cons(A,cons(imp(B,D),G)),B) | ~ proves(cons(D,G),C)).
