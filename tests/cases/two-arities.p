% Status : CounterSatisfiable
fof(a1,axiom, route(depot,harbour) ).
fof(goal,conjecture, route(depot) ).
