% What captions mean. With the parts that it includes, this is pyshape's only definition of truth.
% This file is the logic, and knows no domain. docs/reference/semantics.md says the same in prose.
%
% A scene and some captions come in as facts, and a verdict comes out for each caption. In between,
% objects agree or disagree with predicates, and counts of them make sentences true or false.
% What no rule settles either way is undecided.
%
% Variables:  E, O, X, Y objects     P, Q, R, S, T, V, A predicates     C, B sentences
%             N a pole (left, bigger, ...)     D a dimension (x, area, ...)     K, L numbers

% The rest of the logic.
#include "semantics/graded.lp".    % words that hold surely or roughly, whether given or measured
#include "semantics/names.lp".     % names, and references with a quantifier
#include "semantics/everyday.lp".  % comparisons and selectors, as a viewer judges them
#include "semantics/order.lp".     % ordinals

% The domains. Their rules speak only of their own words.
#include "semantics/space.lp".            % directions, sizes and regions, for all that follow
#include "semantics/shapes/strict.lp".    % ShapeWorld's relations, regions and groups
#include "semantics/shapes/everyday.lp".  % where a viewer judges those differently
#include "semantics/shapes/looks.lp".     % words such as "large" and "touching"
#include "semantics/shapes/arrangements.lp".  % rows, stacks, clusters and trends
#include "semantics/shapes/patterns.lp".  % grids, rings, even spacing and symmetry
#include "semantics/boxes.lp".            % boxes, their walls, and towers
#include "semantics/clevr.lp".            % CLEVR's sizes, and the middle of its scenes
#include "semantics/detections.lp".       % crowds, and what a detector cannot find

#defined reading/1.  % reading(everyday); without it, the reading is strict

% =============================================================================
% Input: the scene
% =============================================================================

#defined object/1.    % object(E)
#defined has/3.       % has(E, Attribute, Value)
#defined unknown/2.   % unknown(E, Attribute): the scene does not say
#defined doubtful/1.  % doubtful(E): the object may not be there

% holds(Test, Grade, E, ...): a property or a relation holds of the objects, surely or roughly.
% What holds surely holds roughly too. A domain measures a test where the rules derive needs(Test).
#defined holds/3. #defined holds/4. #defined holds/5.

% =============================================================================
% Input: what a domain's rules may add
% =============================================================================

#defined axis/1.        % axis(D): the dimension is a direction in space
#defined ahead/3.       % ahead(N, E, O): E lies farther towards the pole than O, by a clear gap
#defined ahead/4.       % ahead(N, X, E, O): the same for their distances from X
#defined excluded/2.    % excluded(P, E): E is not of type P, whatever its parts say
#defined separated/2.   % separated(E, O): no distance between the two is compared
#defined separated/3.   % separated(N, E, O): relation N cannot hold between the two
#defined overridden/2.  % overridden(P, E): the domain has rules of its own for P and E

% =============================================================================
% Input: the caption
% =============================================================================

#defined predicate/1.    % predicate(P): every part that describes objects
#defined word/1.         % word(P): a word for some values, which any number of the next two give
#defined names/3.        % names(P, Attribute, Value)
#defined names/5.        % names(P, Attribute, Value, Attribute, Value): both at once
#defined property/2.     % property(P, Name): a word that its domain has rules for
#defined type/1.         % type(P): "red square that is ..."
#defined part/2.         % part(P, Q): Q is one of its words or clauses
#defined no_container/1. % no_container(P): it is a noun such as "thing", which no container is
#defined complement/2.   % complement(P, Q): "not Q"
#defined relation/3.     % relation(P, N, R): "to the left of R"
#defined compares/3.     % compares(N, Attribute, 1 or -1): N is "the same ... as", or "a different"
#defined proximity/4.    % proximity(P, N, A, R): "closer to A than R"
#defined unique/2.       % unique(P, S): "the S"
#defined selector/4.     % selector(P, comparative or superlative, N, S): "the biggest S"
#defined anchor/2.       % anchor(P, A): "... closest to A"
#defined plural/2.       % plural(P, S): "the squares"
#defined numbered/2.     % numbered(P, K): "the K squares"
#defined union/1.        % union(P): "red or blue"; as a phrase, "the square and the circle"
#defined member/2.       % member(P, Q): Q is one of the predicates that it joins

#defined caption/2.      % caption(I, C): C is the whole of caption number I
#defined existential/3.  % existential(C, S, V): "an S is V"
#defined each/3.         % each(C, S, V): "the Ss are V"
#defined count/5.        % count(C, Comparator, K, S, V): "at least K S are V"
#defined ratio/6.        % ratio(C, Comparator, K, L, S, V): "at least K/L of the S are V"
#defined total/3.        % total(C, K, S): "... of the K S"
#defined difference/6.   % difference(C, Comparator, K, S, T, V): "K more S than T are V"
#defined multiple/7.     % multiple(C, Comparator, K, L, S, T, V): "K/L as many S as T are V"
#defined variety/5.      % variety(C, Comparator, K, Attribute, S): "K colors among the S"
#defined parity/3.       % parity(C, 0 or 1, S): "an even number of S", "an odd number of S"
#defined negation/2.     % negation(C, B): "it is not the case that B"
#defined conditional/3.  % conditional(C, B1, B2): "if B1 then B2"
#defined connective/2.   % connective(C, and), connective(C, or), connective(C, iff)
#defined clause/2.       % clause(C, B): B is one of the sentences that it joins

% Words that were not understood. No rule settles them, so they are undecided, or ambiguous.
#defined unread/1.       % unread(P), unread(C)

% =============================================================================
% Predicates
% =============================================================================
% An object agrees with a predicate, disagrees, or does neither. It is judged as if it were there,
% so one that may not be there can agree, but is never sure.

sure(P, E)  :- agree(P, E), not doubtful(E).
maybe(P, E) :- predicate(P), object(E), not disagree(P, E).

% ---- Words for a value, a pair of values, or a set of those -----------------

agree(P, E) :- names(P, Attribute, Value), has(E, Attribute, Value).
agree(P, E) :- names(P, First, One, Second, Other), has(E, First, One), has(E, Second, Other).

% Such a word is undecided only where the scene does not give a value that it could name.
left_open(P, E) :- names(P, Attribute, _), unknown(E, Attribute).
left_open(P, E) :- names(P, First, One, Second, Other), object(E),
                   not lacks(E, First, One), not lacks(E, Second, Other).
lacks(E, Attribute, Value) :- paired(Attribute, Value), object(E),
                              not has(E, Attribute, Value), not unknown(E, Attribute).
paired(First, One; Second, Other) :- names(_, First, One, Second, Other).

disagree(P, E) :- word(P), object(E), not agree(P, E), not left_open(P, E).

% ---- Object types agree when all parts do, and disagree when any part does --

agree(P, E)    :- type(P), object(E), not excluded(P, E), agree(Q, E) : part(P, Q).
disagree(P, E) :- excluded(P, E).
disagree(P, E) :- part(P, Q), disagree(Q, E).

% ---- A union agrees when any member does, and disagrees when all do ----------

agree(P, E)    :- member(P, Q), agree(Q, E).
disagree(P, E) :- union(P), object(E), disagree(Q, E) : member(P, Q).

% ---- "not" swaps the two ----------------------------------------------------

agree(P, E)    :- complement(P, Q), disagree(Q, E).
disagree(P, E) :- complement(P, Q), agree(Q, E).

% =============================================================================
% Pairs of objects
% =============================================================================

% pole(N, D, Sign): the relation N points one way along a dimension, as "left" does along x.
% A domain adds its own, and says of each pair of objects whether one is clearly so to the other,
% or clearly not. These two kinds of pole are in every domain.
pole(N, value(Attribute), Sign) :- compares(N, Attribute, Sign).
pole(besides, identity, 1).

% Only the poles that a caption asks about are compared, and only their dimensions measured.
asked(N) :- relation(_, N, _).
asked(N) :- proximity(_, N, _, _).
asked(N) :- selector(_, _, N, _).
asked(N, D, Sign) :- asked(N), pole(N, D, Sign).

#defined linear/0.  % a promise that nothing here relates two objects, which spares grounding the pairs
pair(E, O) :- not linear, object(E), object(O), E != O.

% Values are the same or they are not, where the scene gives both.
valued(Attribute) :- asked(_, value(Attribute), _).
needs(Attribute)  :- valued(Attribute).
alike(Attribute, E, O)  :- valued(Attribute), has(E, Attribute, Value), has(O, Attribute, Value), E != O.
unlike(Attribute, E, O) :- valued(Attribute), pair(E, O), not alike(Attribute, E, O),
                           not unknown(E, Attribute), not unknown(O, Attribute).
clearly(N, E, O)     :- asked(N, value(Attribute), 1), alike(Attribute, E, O).
clearly(N, E, O)     :- asked(N, value(Attribute), -1), unlike(Attribute, E, O).
clearly_not(N, E, O) :- asked(N, value(Attribute), 1), unlike(Attribute, E, O).
clearly_not(N, E, O) :- asked(N, value(Attribute), -1), alike(Attribute, E, O).

% Any object exists besides any other.
clearly(N, E, O) :- asked(N, identity, _), pair(E, O).

% =============================================================================
% Relations
% =============================================================================

% E agrees when it is clearly so to some sure reference.
agree(P, E) :- relation(P, N, R), sure(R, O), clearly(N, E, O), not separated(N, E, O).

% E disagrees unless something leaves the relation open.
disagree(P, E) :- relation(P, _, _), object(E), not left_open(P, E).

% Another possible reference leaves it open, unless E is clearly not so to it.
left_open(P, E) :- relation(P, N, R), maybe(R, O), pair(E, O),
                   not clearly_not(N, E, O), not separated(N, E, O).

% ---- "closer to A than R", "farther from A than R" --------------------------

% Three objects are compared only where they may fit these predicates, in this order.
% In a large world, the measurements of other triples are left out.
compared(A, any, R; A, R, any) :- proximity(_, _, A, R).
compared(A, S, S) :- selector(P, _, _, S), anchor(P, A).

agree(P, E) :- proximity(P, N, A, R), sure(A, X), sure(R, Y), ahead(N, X, E, Y),
               E != X, E != Y, X != Y, not separated(E, X), not separated(E, Y).

% Each reading says what leaves it open.
disagree(P, E) :- proximity(P, _, _, _), object(E), not left_open(P, E).

% =============================================================================
% Selectors
% =============================================================================

% A selector picks from its scope. With an anchor, each reading says what that is.
scope(P, S) :- unique(P, S).
scope(P, S) :- selector(P, _, _, S), not anchor(P, _).

% An object outside the scope disagrees.
disagree(P, E) :- scope(P, S), disagree(S, E).

% How many objects surely, or maybe, fit a scope, an anchor or a reference.
sized(S) :- scope(_, S).
sized(A) :- anchor(_, A).
sized(R) :- relation(_, _, R).
at_least(K, sure, S)  :- sized(S), K = 1..2, #count { E : sure(S, E) } >= K.
at_least(K, maybe, S) :- sized(S), K = 2..3, #count { E : maybe(S, E) } >= K.
exactly(K, S) :- at_least(K, sure, S), not at_least(K + 1, maybe, S).

% "the S" picks the only S there is.
agree(P, E) :- unique(P, S), exactly(1, S), sure(S, E).

% Each reading says when there are enough to select from, and when one object loses to another.
% An anchor must be a single object, outside the scope.
bad_anchor(P) :- anchor(P, A), not exactly(1, A).
bad_anchor(P) :- anchor(P, A), scope(P, S), sure(A, X), maybe(S, X).
applies(P) :- selector(P, _, _, _), enough(P), not bad_anchor(P).

% Selectors compare as relations do, but along an axis the gap alone counts.
beats(P, E, O) :- selector(P, _, N, _), pole(N, D, _), axis(D), ahead(N, E, O).
beats(P, E, O) :- selector(P, _, N, _), pole(N, D, _), not axis(D), clearly(N, E, O).
beats(P, E, O) :- selector(P, _, N, _), anchor(P, A), sure(A, X), ahead(N, X, E, O).
loses(P, E, O) :- anchor(P, _), beats(P, O, E).

% E is picked when it beats every possible rival, and is out when it loses to a sure one.
rivalled(P, E) :- selector(P, _, _, _), scope(P, S), maybe(S, O), pair(E, O), not beats(P, E, O).
agree(P, E)    :- applies(P), scope(P, S), sure(S, E), not rivalled(P, E).
disagree(P, E) :- applies(P), scope(P, S), sure(S, O), loses(P, E, O).

% =============================================================================
% Plural phrases
% =============================================================================

% "the squares" presupposes two or more, and "the three squares" exactly three.
scope(P, S) :- plural(P, S).
enough(P) :- plural(P, S), not numbered(P, _), at_least(2, sure, S).
enough(P) :- plural(P, S), numbered(P, K), #count { E : sure(S, E) } >= K, not too_many(P).
too_many(P) :- plural(P, S), numbered(P, K), #count { E : sure(S, E) } > K.
agree(P, E) :- plural(P, S), enough(P), sure(S, E).

% =============================================================================
% Quantities
% =============================================================================
% Every quantified sentence compares a weighted sum of counts with a number.
%   claim(C, Comparator, K)  the sum is compared with K
%   adds(C, W, P)            each P adds W to it
%   takes(C, W, P)           each P takes W from it
% A fraction K/L is cleared by multiplying with L, which keeps thirds exact.

claim(C, more_than, 0)  :- existential(C, _, _).
adds(C, 1, both(S, V))  :- existential(C, S, V).

% "no" and "none" are the count zero.
claim(C, Comparator, K) :- count(C, Comparator, K, _, _).
adds(C, 1, both(S, V))  :- count(C, _, _, S, V).

claim(C, Comparator, 0) :- ratio(C, Comparator, _, _, _, _).
adds(C, L, both(S, V))  :- ratio(C, _, _, L, S, V).
takes(C, K, S)          :- ratio(C, _, K, _, S, _).

claim(size(C), exactly, K) :- total(C, K, _).
adds(size(C), 1, S)        :- total(C, _, S).

claim(C, Comparator, K) :- difference(C, Comparator, K, _, _, _).
adds(C, 1, both(S, V))  :- difference(C, _, _, S, _, V).
takes(C, 1, both(T, V)) :- difference(C, _, _, _, T, V).

claim(C, Comparator, 0) :- multiple(C, Comparator, _, _, _, _, _).
adds(C, L, both(S, V))  :- multiple(C, _, _, L, S, _, V).
takes(C, K, both(T, V)) :- multiple(C, _, K, _, _, T, V).

% "the Ss are V" is "all S are V" where there are surely two or more, and else "the S is V".
ratio(all(C), exactly, 1, 1, S, V) :- each(C, S, V).
existential(one(C), the(S), V)     :- each(C, S, V).
unique(the(S), S)                  :- each(_, S, _).
read_as(C, all(C)) :- each(C, S, _), at_least(2, sure, S).
read_as(C, one(C)) :- each(C, S, _), not at_least(2, sure, S).

% "S and V" is an object type with two parts.
type(both(S, V)) :- adds(_, _, both(S, V)).
type(both(T, V)) :- takes(_, _, both(T, V)).
part(both(S, V), (S; V)) :- type(both(S, V)).
predicate(P) :- type(P).

% ---- The sum is an interval -------------------------------------------------

% Its low end adds the sure objects and takes the possible ones; its high end does the reverse.
added(C, low, E, W)  :- adds(C, W, P), sure(P, E).
added(C, high, E, W) :- adds(C, W, P), maybe(P, E).
taken(C, low, E, W)  :- takes(C, W, P), maybe(P, E).
taken(C, high, E, W) :- takes(C, W, P), sure(P, E).

% Different values are counted in the place of objects. Each unknown one may be one more.
needs(Attribute) :- variety(_, _, _, Attribute, _).
claim(C, Comparator, K) :- variety(C, Comparator, K, _, _).
added(C, low, Value, 1)      :- variety(C, _, _, Attribute, S), sure(S, E), has(E, Attribute, Value).
added(C, high, Value, 1)     :- variety(C, _, _, Attribute, S), maybe(S, E), has(E, Attribute, Value).
added(C, high, unseen(E), 1) :- variety(C, _, _, Attribute, S), maybe(S, E), unknown(E, Attribute).

% What all of the interval is, compared with the number. Giving each object one net weight would
% be shorter, but the preprocessor of clingo 5.8 gets such sums wrong.
throughout(C, at_least) :- claim(C, _, K),
    #sum { W, E : added(C, low, E, W); -W, E, minus : taken(C, low, E, W) } >= K.
throughout(C, more_than) :- claim(C, _, K),
    #sum { W, E : added(C, low, E, W); -W, E, minus : taken(C, low, E, W) } > K.
throughout(C, at_most) :- claim(C, _, K),
    #sum { W, E : added(C, high, E, W); -W, E, minus : taken(C, high, E, W) } <= K.
throughout(C, less_than) :- claim(C, _, K),
    #sum { W, E : added(C, high, E, W); -W, E, minus : taken(C, high, E, W) } < K.
throughout(C, exactly)     :- throughout(C, at_least), throughout(C, at_most).
throughout(C, not_exactly) :- throughout(C, (more_than; less_than)).

opposite(at_least, less_than; at_most, more_than; exactly, not_exactly).
opposite(Second, First) :- opposite(First, Second).

% A ratio of nothing, and a multiple of nothing by nothing, neither pass nor fail.
vacuous(C) :- ratio(C, _, _, _, S, _), not sure(S, _).
vacuous(C) :- multiple(C, _, _, _, S, T, V), not maybe(both(S, V), _), not maybe(both(T, V), _).

passes(C) :- claim(C, Comparator, _), throughout(C, Comparator), not vacuous(C).
fails(C)  :- claim(C, Comparator, _), opposite(Comparator, Other), throughout(C, Other),
             not vacuous(C).

% ---- Odd and even: one undecided object leaves it open ------------------------

remainder(C, K \ 2) :- parity(C, _, S), K = #count { E : sure(S, E) }, not uncounted(C).
uncounted(C) :- parity(C, _, S), maybe(S, E), not sure(S, E).
passes(C) :- parity(C, K, _), remainder(C, K).
fails(C)  :- parity(C, K, _), remainder(C, 1 - K).

% =============================================================================
% Sentences
% =============================================================================

% A quantified sentence is the lesser of its claim and of its "of the K", if it has one.
true(C)  :- passes(C), passes(size(C)) : total(C, _, _).
false(C) :- fails(C).
false(C) :- fails(size(C)).

true(C)  :- read_as(C, B), true(B).
false(C) :- read_as(C, B), false(B).

true(C)  :- negation(C, B), false(B).
false(C) :- negation(C, B), true(B).

% "and" is the minimum, and "or" the maximum.
true(C)  :- connective(C, and), true(B) : clause(C, B).
false(C) :- connective(C, and), clause(C, B), false(B).
true(C)  :- connective(C, or), clause(C, B), true(B).
false(C) :- connective(C, or), false(B) : clause(C, B).

true(C)  :- conditional(C, B, _), false(B).
true(C)  :- conditional(C, _, B), true(B).
false(C) :- conditional(C, B1, B2), true(B1), false(B2).

% Where a text has several readings, it has a verdict only if they all have it.
true(C)  :- connective(C, readings), true(B) : clause(C, B).
false(C) :- connective(C, readings), false(B) : clause(C, B).

% "if and only if" says that all of its clauses go the same way.
true(C)  :- connective(C, iff), true(B) : clause(C, B).
true(C)  :- connective(C, iff), false(B) : clause(C, B).
false(C) :- connective(C, iff), clause(C, B1), true(B1), clause(C, B2), false(B2).

% =============================================================================
% Output
% =============================================================================

verdict(I, true)      :- caption(I, C), true(C).
verdict(I, false)     :- caption(I, C), false(C).
verdict(I, ambiguous) :- caption(I, C), not true(C), not false(C).

#show verdict/2.
