% Status : Theorem
fof(colour,axiom, colour(door) = "teal" ).
fof(goal,conjecture, colour(door) != "ochre" ).
