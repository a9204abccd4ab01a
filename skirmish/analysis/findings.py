"""From counts to what a reader wants to know: rates, intervals and verdicts."""

from collections import Counter
from collections.abc import Mapping, Sequence

from skirmish.analysis import statistics
from skirmish.analysis.runs import Batch, Contender, Results
from skirmish.analysis.tally import COUNTED, Pairing, Tally
from skirmish.model.profile import Roster
from skirmish.model.results import Outcome
from skirmish.model.setup import Setup
from skirmish.modes.variant import variant_of
from skirmish.render.findings import (
    SIGNIFICANT,
    Difference,
    Example,
    Finding,
    Fortune,
    Spread,
    Study,
)
from skirmish.text.english import common, crowd, listed, the

HIGHLIGHTS = ("triumph", "close_call", "disaster", "stalemate", "quick_race", "long_race")


def study_of(labels: Sequence[str], batch: Batch, results: Results) -> Study:
    contenders, rivals = batch.contenders, len(results.pairings)
    differences = [None, *(difference_of(each, results.runs, rivals) for each in results.pairings)]
    findings = tuple(
        map(finding_of, labels, map(_taking_part, contenders), results.tallies, differences)
    )
    foes = " or ".join(dict.fromkeys(map(_foes, contenders)))
    place = "in one fight" if contenders[0].fight else f"in {_place(contenders[0].setup)}"
    return Study(
        title=listed(list(dict.fromkeys(each.setup.party.name for each in contenders))),
        subtitle=f"{place}, against {foes}",
        seed=batch.seed,
        one_fight=bool(contenders[0].fight),
        asked_for=results.runs if batch.within else batch.runs,
        findings=findings,
        within=batch.within,
        margin=results.margin,
    )


def _place(setup: Setup) -> str:
    mode = variant_of(setup.mode)
    return mode.chain[mode.link_in_chain - 1] if mode.link_in_chain else setup.scenario.title


def _foes(contender: Contender) -> str:
    armies, fight = contender.setup.armies, contender.fight
    if fight and fight.figures:
        return crowd((profile.name for profile in fight.figures), most=5)
    army = the(common(armies[0].name)) if len(armies) == 1 else "any army"
    return f"{fight.cv or contender.setup.party.cv} CV of {army}" if fight else army


def _taking_part(contender: Contender) -> Roster:
    party = contender.setup.party
    parties = variant_of(None if contender.fight else contender.setup.mode).parties(party).values()
    return Roster(party.name, tuple(hero for each in parties for hero in each.figures))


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
