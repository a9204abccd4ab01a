from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish.analysis.findings import difference_of
from skirmish.analysis.statistics import by_luck, interval, mean, paired_interval, quantile
from skirmish.analysis.tally import Pairing


def test_wilsons_interval():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == (0, pytest.approx(0.2775, abs=1e-4))
    assert interval(10, 10) == (pytest.approx(0.7225, abs=1e-4), 1)


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.7])
def test_the_interval_holds_the_true_rate_about_19_times_in_20(rate):
    held = [n for n in range(201) if interval(n, 200)[0] <= rate <= interval(n, 200)[1]]
    assert 0.94 < sum(comb(200, n) * rate**n * (1 - rate) ** (200 - n) for n in held) < 0.96


@given(st.integers(0, 400), st.integers(0, 400))
def test_luck_is_the_binomial_tails(better, worse):
    split = better + worse
    tail = sum(comb(split, n) for n in range(min(better, worse) + 1)) / 2**split
    assert by_luck(better, worse) == pytest.approx(min(1, 2 * tail), rel=1e-9)


def test_luck_in_a_huge_batch():
    assert by_luck(50_009_800, 49_990_200) == pytest.approx(0.05, abs=1e-3)
    assert by_luck(10**6, 0) == 0


def test_only_the_seeds_that_differ_widen_a_paired_interval():
    assert paired_interval(0, 0, 998) == pytest.approx((-0.00196, 0.00196), abs=1e-5)
    assert paired_interval(60, 39, 998) == pytest.approx((0.00144, 0.04056), abs=1e-5)


def test_more_rivals_make_a_sterner_test():
    pairing = Pairing(better=15, worse=5)
    assert [difference_of(pairing, 100, rivals).real for rivals in (1, 2)] == [True, False]


def test_quantiles_and_means_of_counts():
    counts = {30: 1, 10: 5, 20: 4}
    assert [quantile(counts, share) for share in (0.1, 0.5, 0.9, 1)] == [10, 10, 20, 30]
    assert mean(counts) == 16
