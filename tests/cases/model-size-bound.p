% Status : Satisfiable
% Every model is infinite: giving up is acceptable, Unsatisfiable never is.
cnf(injective,axiom, after(X) != after(Y) | X = Y ).
cnf(has_start,axiom, after(X) != dawn ).
