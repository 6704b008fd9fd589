% Shapes: where the everyday reading differs from the strict one. A part of semantics.lp.

% ---- Position, size and shade are judged by looks, of any shapes and colours --

reread(x; y; area; shade; distance) :- reading(everyday).

% ---- Any visible overlap shows depth ----------------------------------------

depth(N) :- asked(N, z, _), reading(everyday).
needs(overlapping)   :- depth(_).
clearly(N, E, O)     :- depth(N), holds(overlapping, surely, E, O), ahead(N, E, O).
clearly_not(N, E, O) :- depth(N), ahead(N, O, E).
clearly_not(N, E, O) :- depth(N), pair(E, O), not holds(overlapping, roughly, E, O).

% ---- The sides of the frame have a narrow grey zone between them --------------

placed(P, Side) :- property(P, Region), side(Region, Side), reading(everyday).
needs(Side)    :- placed(_, Side).
agree(P, E)    :- placed(P, _), object(E), not overridden(P, E), holds(Side, surely, E) : placed(P, Side).
disagree(P, E) :- placed(P, Side), object(E), not holds(Side, roughly, E), not overridden(P, E).

% ---- A thing can be more or less at a side ------------------------------------

side_pole(top, above; bottom, below; left, left; right, right).
lies_towards(Region, N) :- side(Region, Side), side_pole(Side, N).

% ---- Of several above a thing, the one most so is the next in line with it ------

by_distance(nearby; next_to).
by_line((above; below; directly_above; directly_below), in_column).
by_line((left; right; directly_left; directly_right), level).

% ---- An object is isolated when nothing is near it, whatever the groups -------

needs(nearby) :- property(_, (clustered; isolated)), reading(everyday).
neighboured(G, E) :- needs(nearby), holds(nearby, G, E, O), not separated(E, O), reading(everyday).
huddled(E)  :- neighboured(surely, E).
solitary(E) :- needs(nearby), object(E), not neighboured(roughly, E), reading(everyday).
