"""Mean rewards with 95% intervals, for rows that come in clusters and so are not independent."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

_Z95 = 1.96
_CLEAR_GAIN = (
    0.7  # always taking the smaller of two noisy variances would make intervals too narrow
)
_MOST_BORROWED = 6  # degrees of freedom that a part takes from the other parts


class Estimate(NamedTuple):
    """A mean of rewards from 0 to 1, such as a share of rows, with its 95% interval."""

    value: float
    low: float
    high: float
    rows: int

    @classmethod
    def of(cls, rewards: Iterable[float], clusters: Iterable[Hashable]) -> "Estimate":
        """From each row's reward, and the name of its cluster."""
        tally = Tally()
        for reward, cluster in zip(rewards, clusters, strict=True):
            tally.add(reward, cluster)
        return tally.estimate()

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


class Tally:
    """The rows and the total reward of each cluster."""

    def __init__(self, parts: Iterable["Tally"] = ()) -> None:
        self._sizes: Counter[Hashable] = Counter()
        self._totals: dict[Hashable, float] = defaultdict(float)
        for part in parts:
            self._sizes.update(part._sizes)
            for cluster, total in part._totals.items():
                self._totals[cluster] += total

    def __bool__(self) -> bool:
        return bool(self._sizes)

    def add(self, reward: float, cluster: Hashable) -> None:
        self._sizes[cluster] += 1
        self._totals[cluster] += float(reward)

    def estimate(self) -> Estimate:
        return self.spread().estimate() if self._sizes else Estimate(0.0, 0.0, 1.0, 0)

    def spread(self) -> "_Spread":
        rows = self._sizes.total()
        mean = math.fsum(self._totals.values()) / rows
        # A large cluster draws the mean towards itself, which the divisor makes up for.
        squares = math.fsum(
            (self._totals[cluster] - size * mean) ** 2 / (1 - size / rows)
            for cluster, size in self._sizes.items()
            if size < rows
        )
        size = sum(size**2 for size in self._sizes.values()) / rows
        return _Spread(mean, rows, size, squares, rows / size - 1)


class _Spread(NamedTuple):
    """How the rewards of a tally vary between its clusters."""

    mean: float
    rows: int
    size: float  # of the average row's cluster
    squares: float  # the variance of the total reward
    freedom: float  # the degrees of freedom of `squares`

    @property
    def independent(self) -> float:
        """What `squares` would be for independent rewards of 0 and 1."""
        return self.rows * self.mean * (1 - self.mean)

    def estimate(self, correlation: float = 1.0, borrowed: float = 0.0) -> Estimate:
        """Wilson's interval, for as many independent rows as these are worth.

        A `correlation` within clusters that is known from elsewhere weighs as `borrowed` degrees
        of freedom. The design effect is at most `size`, where a cluster counts as one row.
        """
        effect, mean = self.size, self.mean
        if self.freedom > 0:
            # A few errors say little of how errors cluster, so the worst case weighs as one more.
            own = (self.squares + self.size) / (self.independent + 1)
            known, freedom = 1 + (self.size - 1) * correlation, self.freedom + borrowed
            measured = (self.freedom * own + borrowed * known) / freedom
            effect = min(effect, measured * (_student_95(freedom) / _Z95) ** 2)
        pull = _Z95**2 * effect / self.rows
        centre = (mean + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
        low, high = max(0.0, centre - reach), min(1.0, centre + reach)
        return Estimate(mean, min(low, mean), max(high, mean), self.rows)


def estimates_of_parts(parts: Mapping[str, Tally]) -> dict[str, Estimate]:
    """A part may have too few clusters to show how alike their rows are, so the others help."""
    spreads = {name: part.spread() for name, part in sorted(parts.items())}
    telling = [spread for spread in spreads.values() if spread.freedom > 0]
    excess = math.fsum(spread.squares - spread.independent for spread in telling)
    most = math.fsum(spread.independent * (spread.size - 1) for spread in telling)
    correlation = max(0.0, excess / most) if most else 1.0
    freedom = math.fsum(spread.freedom for spread in telling)
    return {
        name: spread.estimate(correlation, min(_MOST_BORROWED, max(0, freedom - spread.freedom)))
        for name, spread in spreads.items()
    }


def estimate_of_whole(strata: Mapping[str, Tally], weights: Mapping[str, float]) -> Estimate:
    """The mean of all rows, where each stratum was drawn to have nearly its weight's share.

    Differences between strata then count only as far as the shares miss the weights. With no
    weights, the strata are taken to be drawn at random.
    """
    whole = Tally(strata.values()).spread()
    if not weights:
        return whole.estimate()
    spreads = {name: stratum.spread() for name, stratum in strata.items()}
    per_weight = whole.rows / math.fsum(weights.values())
    due = {name: weight * per_weight for name, weight in weights.items()}  # in rows
    squares = imbalance = 0.0
    for name, spread in spreads.items():
        gap = spread.mean - whole.mean
        squares += spread.squares if spread.freedom > 0 else (spread.rows * gap) ** 2
        imbalance += (spread.rows - due.get(name, 0)) * gap
    # A stratum with no rows may lie as far from the mean as a cluster does.
    variance = whole.squares / (whole.rows * whole.size)
    squares += imbalance**2 + variance * sum(due[name] ** 2 for name in due if name not in strata)
    freedom = math.fsum(spread.freedom or 1 for spread in spreads.values())
    stratified = whole._replace(squares=squares, freedom=min(freedom, whole.freedom))
    return (stratified if squares < _CLEAR_GAIN * whole.squares else whole).estimate()


def paired_difference(differences: Tally) -> Estimate:
    """The mean of one model's reward less another's on the same rows, from -1 to 1."""
    mean, rows, size, squares, freedom = differences.spread()
    if freedom < 1:
        return Estimate(mean, -1.0, 1.0, rows)
    # Two models that have not yet differed may still do so, so one more cluster's worth is added.
    reach = _student_95(freedom) * math.sqrt(squares + size) / rows
    return Estimate(mean, max(-1.0, mean - reach), min(1.0, mean + reach), rows)


def _student_95(freedom: float) -> float:
    """Student's t in place of 1.96, by Fisher's series. It is within 1% from 3 degrees up."""
    return _Z95 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
