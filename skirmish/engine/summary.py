"""How a crawl stands, and when it is over."""

from collections import defaultdict

from attrs import evolve

from skirmish.model.facts import Fate, Summary
from skirmish.model.results import Outcome, Status, VillainFate
from skirmish.model.state import ENEMY, Figure, State
from skirmish.rules.combat.fights import got_away
from skirmish.rules.exploring.signs import FATES


def outcome_of(state: State) -> Outcome | None:
    """The objective is to defeat the main body and walk out."""
    if state.fight:
        return None
    party = state.groups[state.active]
    ready = party.ready
    if not ready or (ready[0].abilities.cowers and all(each.abilities.cowers for each in ready)):
        return Outcome.WITHDREW if got_away(party) else Outcome.WIPED_OUT
    if party.area is None and state.dungeon.areas:
        return Outcome.SUCCESS if state.objective_met else Outcome.WITHDREW
    return None


def summary_of(state: State) -> Summary:
    figures = {figure.id: figure for group in state.groups.values() for figure in group.figures}
    kills: defaultdict[str | None, list[int]] = defaultdict(list)
    down = (Status.OUT, Status.DEAD)
    for figure in figures.values():
        if figure.side == ENEMY and figure.status in down:
            kills[figure.felled_by].append(figure.profile.experience)

    def fate(hero: Figure) -> Fate:
        cause = None
        if hero.times_felled:
            cause = figures[hero.felled_by].profile.name if hero.felled_by else "a trap"
        return Fate(
            id=hero.id,
            profile=hero.profile,
            status=hero.status,
            rep_lost=hero.profile.rep - hero.rep,
            kills=len(kills[hero.id]),
            times_felled=hero.times_felled,
            cheated_death=hero.cheated_death,
            felled_by=cause,
            xp=tuple(kills[hero.id]),
        )

    villain = state.villain
    if villain and (chief := next((f for f in figures.values() if f.big_bad), None)):
        villain = evolve(villain, fate=FATES.get(chief.status, VillainFate.SLAIN))
    return Summary(
        seed=state.seed,
        outcome=state.outcome,
        turns=state.turn,
        decisions=state.decisions,
        chambers=state.chambers,
        fights=state.fights,
        kills=sum(map(len, kills.values())),
        gold=0 if state.outcome is Outcome.WIPED_OUT else state.gold,
        figures=tuple(fate(figures[hero]) for hero in state.roster),
        rivals=state.many_sided,
        winner=figures[state.winner].name if state.winner else None,
        villain=villain,
    )
