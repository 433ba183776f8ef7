% The eleven goals of Purgał's toy problem.
fof(word_abababb, conjecture, word(cons(a,cons(b,cons(a,cons(b,cons(a,cons(b,cons(b,nil))))))))).
fof(mirrored_empty, conjecture, mirrored(nil)).
fof(mirrored_a, conjecture, mirrored(cons(a,nil))).
fof(mirrored_b, conjecture, mirrored(cons(b,nil))).
fof(mirrored_cd, conjecture, mirrored(cons(c,cons(d,nil)))).
fof(mirrored_cab, conjecture, mirrored(cons(c,cons(a,cons(b,nil))))).
fof(mirrored_adcb, conjecture, mirrored(cons(a,cons(d,cons(c,cons(b,nil)))))).
fof(mirrored_adcaa, conjecture, mirrored(cons(a,cons(d,cons(c,cons(a,cons(a,nil))))))).
fof(mirrored_abcdbd, conjecture, mirrored(cons(a,cons(b,cons(c,cons(d,cons(b,cons(d,nil)))))))).
fof(mirrored_dbcadab, conjecture, mirrored(cons(d,cons(b,cons(c,cons(a,cons(d,cons(a,cons(b,nil))))))))).
fof(mirrored_acbacadd, conjecture, mirrored(cons(a,cons(c,cons(b,cons(a,cons(c,cons(a,cons(d,cons(d,nil)))))))))).
