"""From counts to what a reader wants to know: rates, intervals and verdicts."""

from collections import Counter
from collections.abc import Mapping

from skirmish.analysis import statistics
from skirmish.analysis.tally import COUNTED, Pairing, Tally
from skirmish.model.profile import Roster
from skirmish.model.results import Outcome
from skirmish.render.findings import SIGNIFICANT, Difference, Example, Finding, Fortune, Spread

HIGHLIGHTS = ("triumph", "close_call", "disaster", "stalemate", "quick_race", "long_race")


def finding_of(label: str, party: Roster, tally: Tally, difference: Difference | None) -> Finding:
    runs = tally.runs
    killers: Counter[str] = Counter()
    for (_, killer), deaths in tally.deaths.items():
        killers[killer] += deaths
    highlights = ((kind, tally.highlights[kind]) for kind in HIGHLIGHTS if kind in tally.highlights)
    return Finding(
        label=label,
        runs=runs,
        outcomes={outcome: tally.outcomes[outcome] for outcome in Outcome},
        interval=statistics.interval(tally.successes, runs),
        totals={field: tally.totals[field] for field in COUNTED},
        turns=_spread(tally.turns),
        gold=_spread(tally.gold),
        figures=tuple(_fortune(tally, place, p.name) for place, p in enumerate(party.figures)),
        killers=_commonest_first(killers),
        examples=tuple(
            Example(kind, game.seed, game.outcome, game.turns, game.lost, game.gold)
            for kind, game in highlights
        ),
        difference=difference,
    )


def difference_of(pairing: Pairing, runs: int, rivals: int) -> Difference:
    """The more rivals, the more chances for luck, so the sterner the test (Bonferroni's rule)."""
    better, worse = pairing.better, pairing.worse
    luck = statistics.by_luck(better, worse)
    return Difference(
        gain=(better - worse) / runs,
        interval=statistics.paired_interval(better, worse, runs),
        better=better,
        worse=worse,
        p_value=luck,
        real=luck < SIGNIFICANT / rivals,
        seed=pairing.example,
    )


def _fortune(tally: Tally, place: int, name: str) -> Fortune:
    killers = {killer: n for (whose, killer), n in tally.deaths.items() if whose == place}
    runs = tally.runs
    return Fortune(
        name=name,
        survival=(runs - sum(killers.values())) / runs,
        cheated_death=tally.deaths_cheated[place] / runs,
        kills=tally.kills[place] / runs,
        killed_by=_commonest_first(killers),
        wins=tally.wins[name] / runs if tally.wins else None,
    )


def _spread(counts: Mapping[int, int]) -> Spread:
    low, median, high = (statistics.quantile(counts, share) for share in (0.1, 0.5, 0.9))
    return Spread(statistics.mean(counts), low, median, high, dict(sorted(counts.items())))


def _commonest_first(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
