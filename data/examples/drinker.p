% There is someone such that, if they drink, everyone does.
% Status : Theorem
fof(drinker, conjecture, ? [X] : (drinks(X) => ! [Y] : drinks(Y))).
