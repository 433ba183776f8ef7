% Classical first-order logic without functions or equality, by signed tableaux.
% A variable is the number of quantifiers between it and its own: zero, next(zero), and so on.
% A claim yes(F,E) or no(F,E) lists in E the objects that its variables stand for, so nothing is
% ever substituted. Objects are numbers too, and closed(N,Branch) has used only those below N.
cnf(any_theorem, negated_conjecture, ~ theorem(F)).
cnf(deny, axiom, theorem(F) | ~ closed(next(zero),cons(no(F,nil),nil))).

% Choosing a claim: scan(N, Passed, Ahead).
cnf(look, axiom, closed(N,G) | ~ scan(N,nil,G)).
cnf(pass, axiom, scan(N,P,cons(H,cons(K,G))) | ~ scan(N,cons(H,P),cons(K,G))).
cnf(take, axiom, scan(N,P,cons(H,G)) | ~ restored(P,G,Rest) | ~ uses(N,Rest,H)).
cnf(restored_all, axiom, restored(nil,G,G)).
cnf(restore_one, axiom, restored(cons(H,P),G,Rest) | ~ restored(P,cons(H,G),Rest)).
cnf(found, axiom, among(H,cons(H,G))).
cnf(further, axiom, among(H,cons(K,G)) | ~ among(H,G)).

% Closing a branch: uses(N, Others, Claim).
cnf(also_denied, axiom, uses(N,G,yes(A,E)) | ~ among(no(B,D),G) | ~ alike(A,B,sides(E,D))).
cnf(also_affirmed, axiom, uses(N,G,no(A,E)) | ~ among(yes(B,D),G) | ~ alike(A,B,sides(E,D))).
cnf(absurdity, axiom, uses(N,G,yes(false,E))).
cnf(identical, axiom, alike(A,A,sides(E,E))).
cnf(same_objects, axiom, alike(rel(R,I),rel(R,J),sides(E,D)) | ~ values(I,E,V) | ~ values(J,D,V)).
cnf(no_values, axiom, values(nil,E,nil)).
cnf(more_values, axiom, values(cons(I,Is),E,cons(V,Vs)) | ~ value(I,E,V) | ~ values(Is,E,Vs)).
cnf(innermost, axiom, value(zero,cons(V,E),V)).
cnf(outer, axiom, value(next(I),cons(W,E),V) | ~ value(I,E,V)).

% Connectives.
cnf(yes_and, axiom, uses(N,G,yes(and(A,B),E)) | ~ closed(N,cons(yes(A,E),cons(yes(B,E),G)))).
cnf(no_or, axiom, uses(N,G,no(or(A,B),E)) | ~ closed(N,cons(no(A,E),cons(no(B,E),G)))).
cnf(no_imp, axiom, uses(N,G,no(imp(A,B),E)) | ~ closed(N,cons(yes(A,E),cons(no(B,E),G)))).
cnf(no_and, axiom,
    uses(N,G,no(and(A,B),E)) | ~ closed(N,cons(no(A,E),G)) | ~ closed(N,cons(no(B,E),G))).
cnf(yes_or, axiom,
    uses(N,G,yes(or(A,B),E)) | ~ closed(N,cons(yes(A,E),G)) | ~ closed(N,cons(yes(B,E),G))).
cnf(yes_imp, axiom,
    uses(N,G,yes(imp(A,B),E)) | ~ closed(N,cons(no(A,E),G)) | ~ closed(N,cons(yes(B,E),G))).

% Quantifiers: a new object for a witness, any old one for an instance.
cnf(no_all, axiom, uses(N,G,no(all(A),E)) | ~ closed(next(N),cons(no(A,cons(N,E)),G))).
cnf(yes_some, axiom, uses(N,G,yes(some(A),E)) | ~ closed(next(N),cons(yes(A,cons(N,E)),G))).
cnf(yes_all, axiom,
    uses(N,G,yes(all(A),E)) | ~ below(T,N) | ~ closed(N,cons(yes(A,cons(T,E)),cons(yes(all(A),E),G)))).
cnf(no_some, axiom,
    uses(N,G,no(some(A),E)) | ~ below(T,N) | ~ closed(N,cons(no(A,cons(T,E)),cons(no(some(A),E),G)))).
cnf(newest, axiom, below(N,next(N))).
cnf(older, axiom, below(T,next(next(N))) | ~ below(T,next(N))).
