% Shapes: where the everyday reading differs from the strict one. A part of semantics.lp.

% ---- Shades are judged by looks, of any colours -------------------------------

reread(shade) :- reading(everyday).

% ---- Any visible overlap shows depth ----------------------------------------

depth(N) :- asked(N, z, _), reading(everyday).
needs(overlapping)   :- depth(_).
clearly(N, E, O)     :- depth(N), holds(overlapping, surely, E, O), ahead(N, E, O).
clearly_not(N, E, O) :- depth(N), ahead(N, O, E).
clearly_not(N, E, O) :- depth(N), pair(E, O), not holds(overlapping, roughly, E, O).

% ---- An object is isolated when nothing is near it, whatever the groups -------

needs(nearby) :- property(_, (clustered; isolated)), reading(everyday).
neighboured(G, E) :- needs(nearby), holds(nearby, G, E, O), not separated(E, O), reading(everyday).
huddled(E)  :- neighboured(surely, E).
solitary(E) :- needs(nearby), object(E), not neighboured(roughly, E), reading(everyday).
