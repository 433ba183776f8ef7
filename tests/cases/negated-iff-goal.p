% Status : CounterSatisfiable
% Countermodel: both lamps off.
fof(never_both,axiom, ~ ( lit(porch) & lit(attic) ) ).
fof(exactly_one,conjecture, ~ ( lit(porch) <=> lit(attic) ) ).
