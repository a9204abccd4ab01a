"""The exact odds of an option in a game that is under way."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import attrgetter

from attrs import fields

from skirmish.engine.view import View
from skirmish.model.decisions import Option, Verb
from skirmish.model.dungeon import distance
from skirmish.model.events import Cast, Tested
from skirmish.model.results import CastResult, HealingResult
from skirmish.model.state import Figure, square_of
from skirmish.odds.branching import FROM_THE_START, Stage, ThrowsSoFar
from skirmish.odds.exact import Chances
from skirmish.odds.fight_trials import MOST_OPPONENTS, Harm, harm_to, last, melee_ways
from skirmish.odds.rehearsal import Rehearsal
from skirmish.render.terminal.chances import percent
from skirmish.rules.combat.actions import carry_out, strike
from skirmish.rules.combat.melee import fight_melee, melees_of
from skirmish.rules.combat.movement import within_a_move
from skirmish.rules.figures.healing import heal
from skirmish.rules.figures.leaders import leader
from skirmish.rules.table import Table

_CHANCES = {
    Verb.SHOOT: ("drops", "hurts"),
    Verb.DAMAGE: ("drops", "hurts", "drained"),
    Verb.DAZZLE: ("works", "drained"),
    Verb.DEFEND: ("works", "drained"),
    Verb.HEAL: tuple(HealingResult),
}
_TOLL = {Harm.OUT: "drops", Harm.KILLED: "drops", Harm.LOST_REP: "hurts", Harm.CREW_LOST: "hurts"}
_all_but_its_name = attrgetter(
    *(f.name for f in fields(Figure) if f.init and f.name not in ("id", "name", "square", "foe"))
)


def attack_odds(view: View, figure_id: str, option: Option) -> Mapping[str, Fraction] | None:
    """What could come of a figure taking this option now; None if no dice decide it.

    - Fight: `drops` (the enemy is out of the fight), `hurts` (it loses Rep or crew), `falls`
      and `is_hurt`. They are for one round, in the melees that the figures would make as they now
      stand. Against several, a figure can both drop one and fall. None in a melee too large to
      weigh.
    - Shoot: `drops` and `hurts`. Damage adds `drained`.
    - Dazzle and Defend: `works` and `drained`.
    - Heal: `ready`, `weakened` and `beyond_help`.
    """
    if option.verb not in (Verb.FIGHT, *_CHANCES) or not view.is_possible(figure_id, option):
        return None
    if option.verb is Verb.FIGHT:
        return _fight(view, figure_id, option)
    cast = [view.figures[figure_id]]
    if option.verb is Verb.DAZZLE:
        cast.append(leader(view.groups[option.subject]))
    elif option.verb is not Verb.DEFEND:
        cast.append(view.figures[option.subject])
    known, alike = _weighed_in(view), (option.verb, _likeness(view, cast))
    if alike not in known:
        known[alike] = _deed(view, cast, option)
    return known[alike]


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


def _deed(view: View, cast: Sequence[Figure], option: Option) -> Chances:
    """A shot, a spell or healing, by the first of the cast on the last."""
    doer, other = cast[0], cast[-1]

    def do(table: Table) -> None:
        if option.verb is Verb.HEAL:
            heal(table, table.figures[doer.id], table.figures[other.id])
        else:
            strike(table, table.figures[doer.id], option.answer())

    def read(table: Table) -> Iterable[str]:
        if option.verb is Verb.HEAL:
            return [last(table, Tested).result]
        spell: CastResult | str = "" if option.verb is Verb.SHOOT else last(table, Cast).result
        return [spell, _toll(table, other)]

    chances = _tally(Stage(Rehearsal(view, cast), do), FROM_THE_START, read)
    return {str(name): chances[name] for name in _CHANCES[option.verb]}


def _fight(view: View, figure_id: str, option: Option) -> Chances | None:
    """Walk up on a copy of the whole fight, to see who is paired with whom."""
    assert view.fight, "only a fight has attacks"
    everyone = [figure for name in view.fight.groups for figure in view.groups[name].on_map]
    table = Rehearsal(view, everyone).lay()
    figure, foe = table.figures[figure_id], table.figures[option.subject]
    carry_out(table, figure, option.answer(), within_a_move(table, figure))
    melees = [[lone, *many] for lone, many in melees_of(table, table.state.groups[figure.group])]
    odds: Chances = {}
    for who, down, hurt in ((foe, "drops", "hurts"), (figure, "falls", "is_hurt")):
        melee = next((melee for melee in melees if who in melee), [])
        if len(melee) > 1 + MOST_OPPONENTS:
            return None
        chances = _in_melee(view, melee, who) if melee else defaultdict(Fraction)
        odds |= {down: chances["drops"], hurt: chances["hurts"]}
    return odds


def _in_melee(view: View, melee: Sequence[Figure], who: Figure) -> Chances:
    def fight(table: Table) -> None:
        lone, *many = (table.figures[figure.id] for figure in melee)
        fight_melee(table, lone, many)

    place = melee.index(who)
    known, alike = _weighed_in(view), (place, _likeness(view, melee))
    if alike not in known:
        stage = Stage(Rehearsal(view, melee), fight)
        ways = melee_ways(stage)[max(0, place - 1)]
        known[alike] = _tally(stage, ways, lambda table: [_toll(table, who)])
    return known[alike]


def _toll(table: Table, before: Figure) -> str:
    return _TOLL.get(harm_to(table.figures[before.id], before), "")


def _tally(
    stage: Stage, ways: Iterable[ThrowsSoFar], read: Callable[[Table], Iterable[str]]
) -> Chances:
    chances: Chances = defaultdict(Fraction)
    for chance in stage.every_way(ways):
        for result in read(stage.table):
            chances[result] += chance
    return chances


@lru_cache(maxsize=1)
def _weighed_in(view: View) -> dict[Hashable, Chances]:
    """One question may offer hundreds of targets, of which few differ."""
    return {}


def _likeness(view: View, cast: Sequence[Figure]) -> Hashable:
    """All there is to the figures, except who they are and just where in their areas they stand."""
    _, _, grid = view.to_rehearse()
    return tuple(
        (
            _all_but_its_name(figure),
            view.groups[figure.group].defended_until >= view.turn,
            figure.square and grid.area_at[figure.square].id,
            figure.square and distance(figure.square, square_of(cast[0])),
        )
        for figure in cast
    )
