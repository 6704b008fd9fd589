% Words that rest on tests, which a scene gives or its domain measures. A part of semantics.lp.
%
% A test holds at two grades G. What passes "surely" agrees, and what does not even pass "roughly"
% disagrees. So an unknown relation is one that holds roughly. No object is its own reference.

#defined trait/2.  % trait(P, W): "large"
#defined link/3.   % link(P, W, R): "touching R"
#defined link/4.   % link(P, W, A, B): "between A and B"
#defined own/1.    % own(W): the word is the user's, and so given or derived by their rules

% A word is the test of its own name, unless its domain or a user's rules compose it of others.
#defined composed/2.  % composed(W, T): the objects must pass T
#defined reversed/2.  % reversed(W, T): they must pass it the other way round
#defined requires/3.  % requires(W, Attribute, Value): the object must have that value too

said(W) :- trait(_, W).
said(W) :- link(_, W, _).
said(W) :- link(_, W, _, _).
test(W, W) :- said(W), not composed(W, _), not reversed(W, _).
test(W, T) :- said(W), composed(W, T).

needs(T) :- test(_, T).
needs(T) :- said(W), reversed(W, T).
needs(Attribute) :- said(W), requires(W, Attribute, _).

% ---- Of one object ----------------------------------------------------------

agree(P, E) :- trait(P, W), object(E), not overridden(P, E), holds(T, surely, E) : test(W, T);
               has(E, Attribute, Value) : requires(W, Attribute, Value).
disagree(P, E) :- trait(P, W), test(W, T), object(E), not holds(T, roughly, E), not overridden(P, E).
disagree(P, E) :- trait(P, W), requires(W, Attribute, Value), object(E),
                  not has(E, Attribute, Value), not unknown(E, Attribute), not overridden(P, E).

% ---- With one reference -----------------------------------------------------

grade(surely; roughly).
linked(W, G, E, O) :- link(_, W, _), grade(G), pair(E, O), not separated(W, E, O),
                      holds(T, G, E, O) : test(W, T); holds(T, G, O, E) : reversed(W, T).

agree(P, E)     :- link(P, W, R), sure(R, O), linked(W, surely, E, O).
left_open(P, E) :- link(P, W, R), maybe(R, O), linked(W, roughly, E, O).
disagree(P, E)  :- link(P, _, _), object(E), not left_open(P, E).

% ---- With two references: three different objects ---------------------------

compared(any, A, B; any, B, A) :- link(_, _, A, B).

linked(W, G, E, X, Y) :- link(_, W, _, _), test(W, T), holds(T, G, E, X, Y),
                         E != X, E != Y, X != Y, not separated(W, E, X), not separated(W, E, Y).
linked(W, G, E, X, Y) :- link(_, W, _, _), reversed(W, T), holds(T, G, E, Y, X),
                         E != X, E != Y, X != Y, not separated(W, E, X), not separated(W, E, Y).

agree(P, E)     :- link(P, W, A, B), sure(A, X), sure(B, Y), linked(W, surely, E, X, Y).
left_open(P, E) :- link(P, W, A, B), maybe(A, X), maybe(B, Y), linked(W, roughly, E, X, Y).
disagree(P, E)  :- link(P, _, _, _), object(E), not left_open(P, E).
