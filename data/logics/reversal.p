% A toy logic, after Purgał: words over four letters. To show that a word has a mirror image, the
% prover must spell that image out first, so it has to read the word from its far end.
cnf(any_word, negated_conjecture, ~ word(W)).
cnf(any_mirrored, negated_conjecture, ~ mirrored(W)).

cnf(empty, axiom, word(nil)).
cnf(with_a, axiom, word(cons(a,W)) | ~ word(W)).
cnf(with_b, axiom, word(cons(b,W)) | ~ word(W)).
cnf(with_c, axiom, word(cons(c,W)) | ~ word(W)).
cnf(with_d, axiom, word(cons(d,W)) | ~ word(W)).

% poured(Word, Result, Pile): moving the letters one by one onto the pile gives the result.
cnf(poured_out, axiom, poured(nil,Pile,Pile)).
cnf(pour_one, axiom, poured(cons(L,W),Result,Pile) | ~ poured(W,Result,cons(L,Pile))).
cnf(mirror, axiom, mirrored(W) | ~ word(Image) | ~ poured(W,Image,nil)).
