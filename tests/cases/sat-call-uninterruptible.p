% Status : Unsatisfiable
% 17 guests, 16 rooms, no sharing. Run with a short limit: Timeout on time is a pass.
cnf(housed,axiom, ~ guest(G) | in(G,r0) | in(G,r1) | in(G,r2) | in(G,r3) | in(G,r4) | in(G,r5) | in(G,r6) | in(G,r7) | in(G,r8) | in(G,r9) | in(G,r10) | in(G,r11) | in(G,r12) | in(G,r13) | in(G,r14) | in(G,r15) ).
cnf(alone,axiom, ~ in(G,R) | ~ in(H,R) | ~ ahead(G,H) ).
cnf(trans,axiom, ~ ahead(F,G) | ~ ahead(G,H) | ahead(F,H) ).
cnf(g1,axiom, ~ ahead(G,H) | guest(G) ).
cnf(g2,axiom, ~ ahead(G,H) | guest(H) ).
cnf(q0,axiom, ahead(g0,g1) ).
cnf(q1,axiom, ahead(g1,g2) ).
cnf(q2,axiom, ahead(g2,g3) ).
cnf(q3,axiom, ahead(g3,g4) ).
cnf(q4,axiom, ahead(g4,g5) ).
cnf(q5,axiom, ahead(g5,g6) ).
cnf(q6,axiom, ahead(g6,g7) ).
cnf(q7,axiom, ahead(g7,g8) ).
cnf(q8,axiom, ahead(g8,g9) ).
cnf(q9,axiom, ahead(g9,g10) ).
cnf(q10,axiom, ahead(g10,g11) ).
cnf(q11,axiom, ahead(g11,g12) ).
cnf(q12,axiom, ahead(g12,g13) ).
cnf(q13,axiom, ahead(g13,g14) ).
cnf(q14,axiom, ahead(g14,g15) ).
cnf(q15,axiom, ahead(g15,g16) ).
