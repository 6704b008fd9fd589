% A detector's boxes: what they add to space.lp. A part of semantics.lp.

#defined own/1.       % see graded.lp
#defined several/1.   % several(E): the object stands for two or more, as one of COCO's crowds does
#defined unlisted/1.  % unlisted(E): it stands for all that the detector cannot find, and is doubtful

% ---- A crowd counts as two at least, and perhaps as many more -----------------

added(C, low, second(E), W)       :- several(E), adds(C, W, P), sure(P, E).
added(C, high, more(E), 100 * W)  :- several(E), adds(C, W, P), maybe(P, E).
taken(C, high, second(E), W)      :- several(E), takes(C, W, P), sure(P, E).
taken(C, low, more(E), 100 * W)   :- several(E), takes(C, W, P), maybe(P, E).
uncounted(C) :- several(E), parity(C, _, S), maybe(S, E).

% "Objects" and "things" are those that the detector can find.
excluded(P, E) :- no_container(P), unlisted(E).

% ---- A box is not an outline: things may touch only where their boxes meet -----

composed(touching, (touching; meeting)) :- domain(detections), not own(touching).

% "The dog in the middle" of several is the one that is nearest to the middle.
pole(central, centrality, 1) :- domain(detections).
reread(centrality)           :- domain(detections).
lead(centrality, more_central) :- domain(detections).

% ---- Heights and widths are those of the boxes ---------------------------------

mirrors(shorter, taller; narrower, wider) :- domain(detections).
pole(taller, height, 1; shorter, height, -1) :- domain(detections).
pole(wider, width, 1; narrower, width, -1)   :- domain(detections).
lead(height, taller; width, wider)           :- domain(detections).
reread(height; width)                        :- domain(detections).
