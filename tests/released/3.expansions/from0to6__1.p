fof(from0to6, conjecture, ! [X0] : (p0(X0) => p6(X0))).
fof(from0to1, axiom, ! [X0] : (p0(X0) => p1(X0))).
fof(from1to2, axiom, ! [X0] : (p1(X0) => p2(X0))).
fof(from2to3, axiom, ! [X0] : (p2(X0) => p3(X0))).
fof(from3to4, axiom, ! [X0] : (p3(X0) => p4(X0))).
fof(from4to5, axiom, ! [X0] : (p4(X0) => p5(X0))).
fof(from5to6, axiom, ! [X0] : (p5(X0) => p6(X0))).
