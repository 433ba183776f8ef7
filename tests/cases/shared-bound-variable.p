% Status : Theorem
fof(uniform,axiom, ( ! [T] : glazed(T) ) | ( ! [T] : matte(T) ) | ( ! [T] : rough(T) ) ).
fof(t1,axiom, ~ glazed(tile1) ).
fof(t2,axiom, ~ matte(tile2) ).
fof(goal,conjecture, rough(tile3) ).
