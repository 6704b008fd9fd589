% Shapes: ShapeWorld's relations, regions and groups. A part of semantics.lp.
% A rule with `strict` or `strictly` is of the strict reading; the others serve both.

strict :- not reading(everyday).

% =============================================================================
% Input
% =============================================================================
% No floats enter. A comparison is a fact when it holds by more than its margin.

#defined exceeds/3.   % exceeds(D, E, O): E has more x, y, area, shade or z than O
#defined touches/2.   % touches(E, O): their outlines share some area
#defined overlaps/2.  % overlaps(E, O): they share more than the overlap margin
#defined near/2.      % near(E, O): their centres are at most 0.3 apart
#defined lies/2.      % lies(Side, E): E is on the left, right, top or bottom of the frame
#defined together/2.  % together(E, O): they are two members of one group
#defined group_lies/2.  % group_lies(Side, E): the centroid of E's group is on that side
#defined farther/3.   % farther(X, E, O): E is farther from X than O is
#defined background/1.  % background(black)
#defined box/1. #defined in_box/2.  % see boxes.lp; users' rules and proofs read them without it

% These come from the caption.
#defined in_group/2.     % in_group(P, Region): "in the group at the top"
#defined backdrop/1.     % backdrop(C): "the background is", and any number of the next
#defined names_background/2.  % names_background(C, black)

% =============================================================================
% Pairs of objects
% =============================================================================

% space.lp has the poles of position, size and distance.
pole(darker, shade, -1).       pole(lighter, shade, 1).
pole(behind, z, -1).           pole(in_front, z, 1).
compares(other_shape, shape, -1).  compares(same_shape, shape, 1).
compares(other_color, color, -1).  compares(same_color, color, 1).

scale(shade).
lead(shade, lighter).

% strictly(N, D, Sign): a pole that is asked about, and that everyday.lp does not judge.
#defined reread/1.
strictly(N, D, Sign) :- asked(N, D, Sign), not reread(D).
needs(D) :- strictly(_, D, _).
needs(overlap) :- asked(_, z, _), strict.

% E is ahead of O when the gap towards the pole is more than the margin.
% So the gap is less than minus the margin when O is ahead of E.
ahead(N, E, O) :- strictly(N, D, 1), exceeds(D, E, O).
ahead(N, E, O) :- strictly(N, D, -1), exceeds(D, O, E).

% The same for distances, which are taken from a third object X.
ahead(N, X, E, O) :- strictly(N, distance, 1), farther(X, E, O).
ahead(N, X, E, O) :- strictly(N, distance, -1), farther(X, O, E).

% Position: the gap must also be more than the distance along the other axis.
clearly(N, E, O) :- strictly(N, D, _), axis(D), ahead(N, E, O), mainly(D, E, O).

% Sizes compare within one shape, and shades within one colour.
matched(shape) :- strictly(_, area, _).
matched(color) :- strictly(_, shade, _).
alike(Attribute, E, O) :- matched(Attribute), has(E, Attribute, Value), has(O, Attribute, Value), E != O.
clearly(N, E, O) :- strictly(N, area, _), ahead(N, E, O), alike(shape, E, O).
clearly(N, E, O) :- strictly(N, shade, _), ahead(N, E, O), alike(color, E, O).

% On all four scales, a gap the other way settles it.
clearly_not(N, E, O) :- strictly(N, D, _), scale(D), ahead(N, O, E).

% Depth shows only where two objects overlap.
clearly(N, E, O)     :- strict, asked(N, z, _), overlaps(E, O), ahead(N, E, O).
clearly_not(N, E, O) :- strict, asked(N, z, _), overlaps(E, O), ahead(N, O, E).
clearly_not(N, E, O) :- strict, asked(N, z, _), pair(E, O), not touches(E, O).

% =============================================================================
% Relations and selectors
% =============================================================================

% E itself leaves a relation open: always on a scale, and elsewhere when it is the only possible reference.
left_open(P, E) :- strict, relation(P, N, R), pole(N, D, _), scale(D), maybe(R, E).
left_open(P, E) :- strict, relation(P, _, R), maybe(R, E), not at_least(2, maybe, R).

left_open(P, E) :- strict, proximity(P, _, A, _), maybe(A, E).
left_open(P, E) :- strict, proximity(P, _, _, R), maybe(R, E).

% Only the objects that those two rules leave need the many triples.
neither(P, E)   :- strict, proximity(P, _, A, R), object(E), disagree(A, E), disagree(R, E).
left_open(P, E) :- proximity(P, N, A, R), neither(P, E), maybe(A, X), maybe(R, Y),
                   E != X, E != Y, X != Y, not ahead(N, X, Y, E), not separated(E, X), not separated(E, Y).

% A superlative presupposes at least two, and a comparative exactly two.
enough(P) :- strict, selector(P, superlative, _, S), at_least(2, sure, S).
enough(P) :- strict, selector(P, comparative, _, S), exactly(2, S).
scope(P, S)    :- strict, selector(P, _, _, S).
loses(P, E, O) :- strict, selector(P, _, N, _), clearly_not(N, E, O).

% =============================================================================
% Colours between two names
% =============================================================================

% The colour of such an object is unknown, but it is none other than those that it may be.
#defined may_be/2.  % may_be(E, red)
could_fit(P, E) :- names(P, color, Color), may_be(E, Color).
could_fit(P, E) :- names(P, shape, _, color, Color), may_be(E, Color).
disagree(P, E)  :- names(P, color, _), may_be(E, _), not could_fit(P, E).
disagree(P, E)  :- names(P, shape, _, color, _), may_be(E, _), not could_fit(P, E), not agree(P, E).
unlike(color, E, O; color, O, E) :- valued(color), may_be(E, _), has(O, color, Color), not may_be(E, Color).

% =============================================================================
% Regions and groups
% =============================================================================

across(left, right; right, left; top, bottom; bottom, top).

in_region(P, Region) :- strict, property(P, Region), side(Region, _).
needs(region)  :- in_region(_, _).
agree(P, E)    :- in_region(P, Region), object(E), not overridden(P, E),
                  lies(Side, E) : side(Region, Side).
disagree(P, E) :- in_region(P, Region), side(Region, Side), across(Side, Other), lies(Other, E),
                  not overridden(P, E).

% A member of a group is clustered when another member is near. "isolated" is the negation.
needs((groups; near)) :- strict, property(_, (clustered; isolated)).
alone(E)    :- needs(groups), object(E), not together(E, _).
huddled(E)  :- strict, together(E, O), near(E, O).
solitary(E) :- strict, alone(E).
agree(P, E)    :- property(P, clustered), huddled(E).
disagree(P, E) :- property(P, clustered), solitary(E).
agree(P, E)    :- property(P, isolated), solitary(E).
disagree(P, E) :- property(P, isolated), huddled(E).

% "the group at the top" is one whose centroid is there, while all others clearly are not.
needs(groups) :- in_group(_, _).
elsewhere(P, E) :- in_group(P, Region), side(Region, Side), across(Side, Other), group_lies(Other, E).
contested(P, E) :- in_group(P, _), pair(E, O), together(O, _), not together(E, O), not elsewhere(P, O).
agree(P, E) :- in_group(P, Region), together(E, _), not contested(P, E),
               group_lies(Side, E) : side(Region, Side).
disagree(P, E) :- in_group(P, _), alone(E).
disagree(P, E) :- elsewhere(P, E).

% =============================================================================
% The background
% =============================================================================

needs(background) :- backdrop(_).
true(C)  :- names_background(C, Color), background(Color).
false(C) :- backdrop(C), not background(Color) : names_background(C, Color).
