"""How often chance alone would give as much as was seen. Every test is one-sided."""

from math import erfc, exp, lgamma, log, sqrt

from analysis.stats.shares import Share


def normal_tail(z: float) -> float:
    return erfc(z / sqrt(2)) / 2


def binomial_tail(count: int, n: int, rate: float) -> float:
    """The chance of `count` or more in `n`, for a rate strictly between 0 and 1."""
    if count <= 0 or count > n:
        return float(count <= 0)
    if count < n * rate:
        # Terms shrink away from the mean, so sum the other tail.
        return 1 - binomial_tail(n - count + 1, n, 1 - rate)
    ways = lgamma(n + 1) - lgamma(count + 1) - lgamma(n - count + 1)
    term = total = exp(ways + count * log(rate) + (n - count) * log(1 - rate))
    for k in range(count, n):
        term *= (n - k) / (k + 1) * rate / (1 - rate)
        total += term
        if term <= total * 1e-9:
            break
    return min(total, 1.0)


def chance_of_excess(share: Share, other: Share) -> float:
    """Were the two rates equal, the chance that `share` would get so many of the two counts."""
    if not share.n or not other.n:
        return 1.0
    return binomial_tail(share.count, share.count + other.count, share.n / (share.n + other.n))
