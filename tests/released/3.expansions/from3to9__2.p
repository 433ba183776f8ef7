fof(from3to9, conjecture, ! [X0] : (p3(X0) => p9(X0))).
fof(from3to4, axiom, ! [X0] : (p3(X0) => p4(X0))).
fof(from4to5, axiom, ! [X0] : (p4(X0) => p5(X0))).
fof(from5to6, axiom, ! [X0] : (p5(X0) => p6(X0))).
fof(from6to7, axiom, ! [X0] : (p6(X0) => p7(X0))).
fof(from7to8, axiom, ! [X0] : (p7(X0) => p8(X0))).
fof(from8to9, axiom, ! [X0] : (p8(X0) => p9(X0))).
