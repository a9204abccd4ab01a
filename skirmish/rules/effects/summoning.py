"""Bringing figures in: into the summoner's group, or as a band that falls on the party."""

from skirmish.dice.expression import Dice
from skirmish.model.events import Joined, Mustered
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Effect
from skirmish.model.profile import Profile
from skirmish.model.results import Force
from skirmish.model.state import ENEMY, Group
from skirmish.rules.combat.deployment import farthest_free
from skirmish.rules.combat.fights import ambush
from skirmish.rules.combat.movement import nearest_free, place
from skirmish.rules.effects.triggers import later, runaway
from skirmish.rules.figures.bestiary import summons
from skirmish.rules.figures.mustering import (
    enlist_numbered,
    entrants,
    muster,
    new_band,
    recruit,
    roll_up,
    share_of_party,
)
from skirmish.rules.table import Table

MOST_SUMMONED = 200
"""From one fight's beginning to the next's."""
_OUT_OF_THE_DARK = 4
"""Inches from the party at which a scenario's summons appears."""


def summon(table: Table, now: Occasion, effect: Effect) -> None:
    state, figure = table.state, now.figure
    if now.on == "would_fall":
        named = effect.get("summon")
        later(table, now, {"summon": named} if named else {"muster": effect["muster"]})
        return
    group = state.groups[figure.group] if figure else None
    if group and group.side == ENEMY and not (state.fight and group.id in state.fight.groups):
        group = None
    indoors = state.party.area is not None and state.party.ready
    if now.on == "comes_home" or not (indoors or state.fight):
        return
    if profiles := _who(table, now, effect):
        if group:
            _join(table, now, group, profiles)
        else:
            _fall_on_the_party(table, now, profiles)


def reinforce(table: Table, now: Occasion, effect: Effect) -> None:
    """A band worth a share of the party joins the fight, where its first enemies stood."""
    state = table.state
    if now.on == "would_fall":
        later(table, now, {"reinforce": effect["reinforce"]})
    elif state.fight and table.setup.armies:
        count_in(table, now, 0)
        band = new_band(table)
        muster(table, band, Force.WANDERERS, share_of_party(table, effect["reinforce"]))
        state.summoned += len(band.figures)
        ambush(table, band, state.groups[state.fight.groups[1]].places[0])


def count_in(table: Table, now: Occasion, more: int) -> None:
    table.state.summoned += more
    if table.state.summoned > MOST_SUMMONED:
        raise runaway(table, now, f"summons over {MOST_SUMMONED} figures in one fight")


def _who(table: Table, now: Occasion, effect: Effect) -> list[Profile]:
    armies, state = table.setup.armies, table.state
    if "summon" in effect:
        many, profile = summons(
            effect["summon"], armies[state.army : state.army + 1] + armies, table.rules
        )
        profiles = [profile] * max(0, _total(table, now, many))
    else:
        cv, affordable = effect["muster"], table.rules.how_many.affordable
        profiles = roll_up(table, armies[state.army].table, cv, affordable) if armies else []
    count_in(table, now, len(profiles))
    return profiles


def _total(table: Table, now: Occasion, many: Dice) -> int:
    return table.total(many, now.rule) if many.count else many.plus


def _enlist(table: Table, now: Occasion, group: Group, profiles: list[Profile]) -> None:
    if group.side != ENEMY and now.rule == "finds":
        # Those who are met are people, and go by their names alone.
        for profile in profiles:
            recruit(table, now.rule, group, profile)
        return
    figures = entrants(enlist_numbered(table, group, profiles))
    if group.side == ENEMY:
        budget = sum(profile.cv for profile in profiles)
        table.emit(Mustered, now.rule, group.id, Force.SUMMONED, budget, figures)
    else:
        table.emit(Joined, now.rule, group.id, figures)


def _join(table: Table, now: Occasion, group: Group, profiles: list[Profile]) -> None:
    """They stand as near to the summoner as there is room."""
    _enlist(table, now, group, profiles)
    fight, beside = table.state.fight, (now.figure and now.figure.square) or now.square
    if not fight or group.id not in fight.groups:
        return
    for figure in group.figures[-len(profiles) :]:
        fight.morale[group.side].figures.append(figure.id)
        if beside and (square := nearest_free(table, beside)):
            place(table, now.rule, figure, square)


def _fall_on_the_party(table: Table, now: Occasion, profiles: list[Profile]) -> None:
    party = table.state.party
    near = list(table.standing) if table.state.fight else [party.square or 0]
    if spots := farthest_free(table, sorted(near), _OUT_OF_THE_DARK, stairs=False):
        band = new_band(table)
        _enlist(table, now, band, profiles)
        ambush(table, band, spots[0])
