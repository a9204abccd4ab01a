"""How far a count of games can be trusted."""

from collections.abc import Mapping
from math import exp, lgamma, log, sqrt

Z = 1.959963984540054
"""Standard deviations that hold 95% of a normal distribution."""


def interval(successes: int, runs: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate, which stays honest near 0 and 1."""
    middle = (successes + Z**2 / 2) / (runs + Z**2)
    reach = Z * sqrt(successes * (runs - successes) / runs + Z**2 / 4) / (runs + Z**2)
    return (middle - reach if successes else 0.0), (middle + reach if successes < runs else 1.0)


def paired_interval(better: int, worse: int, runs: int) -> tuple[float, float]:
    """Agresti and Min's 95% interval for the difference of two rates on the same seeds."""
    size = runs + 2
    lead = better - worse
    reach = Z * sqrt(better + worse + 1 - lead**2 / size)
    return max(-1.0, (lead - reach) / size), min(1.0, (lead + reach) / size)


def by_luck(better: int, worse: int) -> float:
    """McNemar's exact test: the chance of so uneven a split if neither is really better."""
    split, fewer = better + worse, min(better, worse)
    term = exp(lgamma(split + 1) - lgamma(fewer + 1) - lgamma(split - fewer + 1) - split * log(2))
    tail = 0.0
    for count in range(fewer, -1, -1):
        if tail + term == tail:
            break
        tail += term
        term *= count / (split - count + 1)
    return min(1.0, 2 * tail)


def quantile(counts: Mapping[int, int], share: float) -> int:
    """The least value that has this share of the games at or under it."""
    to_pass = share * sum(counts.values())
    for value in sorted(counts):
        to_pass -= counts[value]
        if to_pass <= 0:
            break
    return value


def mean(counts: Mapping[int, int]) -> float:
    return sum(value * count for value, count in counts.items()) / sum(counts.values())
