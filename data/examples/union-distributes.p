% Intersection distributes over union.
% Status : Theorem
fof(extensional, axiom, ! [A,B] : (! [X] : (member(X,A) <=> member(X,B)) => A = B)).
fof(union_def, axiom, ! [A,B,X] : (member(X,union(A,B)) <=> (member(X,A) | member(X,B)))).
fof(meet_def, axiom, ! [A,B,X] : (member(X,meet(A,B)) <=> (member(X,A) & member(X,B)))).
fof(distributes, conjecture, ! [A,B,C] : meet(A,union(B,C)) = union(meet(A,B),meet(A,C))).
