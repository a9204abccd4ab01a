"""The exact odds of an option in a game that is under way."""

from collections.abc import Mapping
from copy import copy
from fractions import Fraction
from functools import lru_cache

from attrs import evolve

from skirmish.analysis import trials
from skirmish.analysis.odds import Chances, Odds, odds_of
from skirmish.analysis.scene import Piece, Scene, setup_for
from skirmish.analysis.trials import Harm
from skirmish.dice.stream import Stream
from skirmish.engine.view import View
from skirmish.model.decisions import Option, Verb
from skirmish.model.dungeon import AreaKind, distance
from skirmish.model.events import MeleeFought
from skirmish.model.results import CastResult, HealingResult, Spell
from skirmish.model.state import Figure, State, square_of
from skirmish.render.chances import percent
from skirmish.rules.actions import carry_out
from skirmish.rules.melee import fight_round
from skirmish.rules.movement import within_a_move
from skirmish.rules.ranks import leader
from skirmish.rules.table import Table

_WEIGHED = (Verb.FIGHT, Verb.SHOOT, Verb.DAMAGE, Verb.DAZZLE, Verb.DEFEND, Verb.HEAL)


def attack_odds(view: View, figure_id: str, option: Option) -> Mapping[str, Fraction] | None:
    """What could come of a figure taking this option now; None if no dice decide it.

    - Fight: `drops` (the enemy is put out or killed), `hurts` (it loses Rep or crew), `falls`
      and `is_hurt`. They are for one round, in the melee that the figures would make as they now
      stand. Against several, a figure can both drop one and fall.
    - Shoot: `drops` and `hurts`. Damage adds `drained`.
    - Dazzle and Defend: `works` and `drained`.
    - Heal: `ready`, `weakened` and `beyond_help`.
    """
    if option.verb not in _WEIGHED:
        return None
    table = _rehearsal(view)
    figure = table.figures[figure_id]
    if option.verb is Verb.FIGHT:
        return _melee(table, figure, option)
    actor = (_piece(table, figure),)
    if option.verb is Verb.DEFEND:
        return _cast(_odds(option.verb, Scene(view.rules, actor)))
    if option.verb is Verb.DAZZLE:
        chief = _piece(table, leader(table.state.groups[option.subject]))
        return _cast(_odds(option.verb, Scene(view.rules, actor, (chief,))))
    subject = table.figures[option.subject]
    other = (_piece(table, subject),)
    if option.verb is Verb.HEAL:
        return dict(_odds(option.verb, Scene(view.rules, actor + other)).outcomes)
    inches = distance(square_of(figure), square_of(subject))
    odds = _odds(option.verb, Scene(view.rules, actor, other, inches))
    drain = {"drained": odds.outcomes[CastResult.DRAINED]} if option.verb is Verb.DAMAGE else {}
    return _toll(odds.harm[1], "drops", "hurts") | drain


def odds_phrase(odds: Mapping[str, Fraction]) -> str:
    """A few words for `attack_odds`, such as "62% to drop it, 9% to fall"."""
    if "works" in odds:
        return f"{percent(odds['works'])} to work, {percent(odds['drained'])} to lose a die"
    if "drops" not in odds:
        return f"{percent(1 - odds[HealingResult.BEYOND_HELP])} to get them up"
    if odds["drops"]:
        phrase = f"{percent(odds['drops'])} to drop it"
    else:
        phrase = f"{percent(odds['hurts'])} to hurt it" if odds["hurts"] else "cannot hurt it"
    if "falls" in odds:
        return f"{phrase}, {percent(odds['falls'])} to fall"
    return f"{phrase}, {percent(odds['drained'])} to lose a die" if "drained" in odds else phrase


def _rehearsal(view: View) -> Table:
    """A copy of the fight to try things on, with dice that are not the game's."""
    assert view.fight, "only a fight has attacks"
    groups = {
        name: evolve(view.groups[name], figures=list(map(copy, view.groups[name].figures)))
        for name in view.fight.groups
    }
    state = State(0, groups, view.enemies, view.dungeon, fight=view.fight, turn=view.turn)
    state.active = view.active.id
    scene, dice = Scene(view.rules), Stream(0)
    return Table(setup_for(scene), state, scene.decide, dice, dice, [])


def _piece(table: Table, figure: Figure) -> Piece:
    area = None if figure.square is None else table.grid.area_at[figure.square]
    return Piece(
        figure.profile,
        rep_lost=figure.profile.rep - figure.rep,
        status=figure.status,
        dazzled=figure.dazzled,
        defended=table.state.groups[figure.group].defended_until >= table.state.turn,
        blooded=figure.blooded,
        casting_lost=figure.casting_lost,
        crew_lost=figure.crew_lost,
        passage=area.width if area and area.kind is not AreaKind.CHAMBER else 0,
        edge=figure.edge,
    )


def _melee(table: Table, figure: Figure, option: Option) -> Chances:
    """Walk up and fight a round on the copy, only to see who is paired with whom."""
    carry_out(table, figure, option.answer(), within_a_move(table, figure))
    pieces = {each.id: _piece(table, each) for each in table.standing.values()}
    fight_round(table, table.state.groups[figure.group])
    melees = (
        [event.figure, *(opponent.figure for opponent in event.opponents)]
        for event in table.events or ()
        if isinstance(event, MeleeFought)
    )
    pair = [figure.id, option.subject]
    weighable = (ids for ids in melees if len(ids) <= 1 + trials.MOST_OPPONENTS)
    ids = next((ids for ids in weighable if set(pair) <= set(ids)), pair)
    lone, *many = (pieces[each] for each in ids)
    harm = _odds(Verb.FIGHT, Scene(table.rules, (lone,), tuple(many))).harm
    dealt, taken = harm[ids.index(option.subject)], harm[ids.index(figure.id)]
    return _toll(dealt, "drops", "hurts") | _toll(taken, "falls", "is_hurt")


@lru_cache(maxsize=2048)
def _odds(verb: Verb, scene: Scene) -> Odds:
    match verb:
        case Verb.FIGHT:
            return odds_of(trials.melee(scene))
        case Verb.SHOOT:
            return odds_of(trials.shot(scene))
        case Verb.HEAL:
            return odds_of(trials.healing(scene))
    return odds_of(trials.spell(scene, Spell(verb.value)))


def _toll(harm: Chances, down: str, hurt: str) -> Chances:
    return {
        down: harm[Harm.OUT] + harm[Harm.KILLED],
        hurt: harm[Harm.LOST_REP] + harm[Harm.CREW_LOST],
    }


def _cast(odds: Odds) -> Chances:
    return {result: odds.outcomes[result] for result in ("works", "drained")}
