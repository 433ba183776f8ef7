% Well-known laws of first-order logic, for evaluation only.
fof(all_gives_some, conjecture, (! [X] : p(X)) => (? [X] : p(X))).
fof(some_instance, conjecture, ! [X] : (p(X) => ? [Y] : p(Y))).
fof(every_instance, conjecture, ! [X] : ((! [Y] : p(Y)) => p(X))).
fof(all_alike, conjecture, ! [X] : (p(X) => p(X))).
fof(all_middle, conjecture, ! [X] : (p(X) | ~ p(X))).
fof(not_some, conjecture, (~ ? [X] : p(X)) => (! [X] : ~ p(X))).
fof(all_not, conjecture, (! [X] : ~ p(X)) => (~ ? [X] : p(X))).
fof(not_all, conjecture, (~ ! [X] : p(X)) => (? [X] : ~ p(X))).
fof(some_not, conjecture, (? [X] : ~ p(X)) => (~ ! [X] : p(X))).
fof(all_over_and, conjecture, (! [X] : (p(X) & q(X))) => ((! [X] : p(X)) & (! [X] : q(X)))).
fof(all_out_of_and, conjecture, ((! [X] : p(X)) & (! [X] : q(X))) => (! [X] : (p(X) & q(X)))).
fof(some_over_or, conjecture, (? [X] : (p(X) | q(X))) => ((? [X] : p(X)) | (? [X] : q(X)))).
fof(some_out_of_or, conjecture, ((? [X] : p(X)) | (? [X] : q(X))) => (? [X] : (p(X) | q(X)))).
fof(some_over_and, conjecture, (? [X] : (p(X) & q(X))) => ((? [X] : p(X)) & (? [X] : q(X)))).
fof(all_out_of_or, conjecture, ((! [X] : p(X)) | (! [X] : q(X))) => (! [X] : (p(X) | q(X)))).
fof(all_monotone, conjecture, (! [X] : (p(X) => q(X))) => ((! [X] : p(X)) => (! [X] : q(X)))).
fof(some_monotone, conjecture, (! [X] : (p(X) => q(X))) => ((? [X] : p(X)) => (? [X] : q(X)))).
fof(barbara, conjecture, ((! [X] : (p(X) => q(X))) & (! [X] : (q(X) => s(X)))) => (! [X] : (p(X) => s(X)))).
fof(darii, conjecture, ((! [X] : (q(X) => s(X))) & (? [X] : (p(X) & q(X)))) => (? [X] : (p(X) & s(X)))).
fof(celarent, conjecture, ((! [X] : (q(X) => ~ s(X))) & (! [X] : (p(X) => q(X)))) => (! [X] : (p(X) => ~ s(X)))).
fof(conversion, conjecture, (? [X] : (p(X) & q(X))) => (? [X] : (q(X) & p(X)))).
fof(drinker, conjecture, ? [X] : (p(X) => ! [Y] : p(Y))).
fof(best_witness, conjecture, ? [X] : ((? [Y] : p(Y)) => p(X))).
fof(alls_commute, conjecture, (! [X,Y] : r(X,Y)) => (! [Y,X] : r(X,Y))).
fof(somes_commute, conjecture, (? [X,Y] : r(X,Y)) => (? [Y,X] : r(X,Y))).
fof(uniform_witness, conjecture, (? [X] : ! [Y] : r(X,Y)) => (! [Y] : ? [X] : r(X,Y))).
fof(diagonal, conjecture, (! [X,Y] : r(X,Y)) => (! [X] : r(X,X))).
fof(reflexive_is_serial, conjecture, (! [X] : r(X,X)) => (! [X] : ? [Y] : r(X,Y))).
fof(asymmetric_is_irreflexive, conjecture, (! [X,Y] : (r(X,Y) => ~ r(Y,X))) => (! [X] : ~ r(X,X))).
fof(barber, conjecture, ~ ? [X] : ! [Y] : (r(X,Y) <=> ~ r(Y,Y))).
