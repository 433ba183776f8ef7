% Status : Theorem
fof(a1,axiom, 'ripe'('plum') ).
fof(goal,conjecture, ripe(plum) ).
