"""The effects that put a find before the party, now or in a later room; and its ambushes."""

from attrs import evolve

from skirmish.model.occasion import Occasion
from skirmish.model.powers import Effect
from skirmish.rules.effects.filters import area_of
from skirmish.rules.effects.summoning import summon
from skirmish.rules.effects.triggers import LONGEST_CHAIN, perform, runaway, say
from skirmish.rules.exploring.places import in_their_terms
from skirmish.rules.figures.mustering import share_of_party
from skirmish.rules.table import Table


def come_upon(table: Table, now: Occasion, effect: Effect) -> None:
    """Any hero may be the one to find it. Nobody has leisure for it in a fight."""
    party, area, name = table.state.party, area_of(table, now), effect["find"]
    find = table.rules.finds.get(name)
    if find and party.ready and not table.state.fight and area is not None and area == party.area:
        finder = table.figures[table.layout.pick([hero.id for hero in party.ready], "finds")]
        now = Occasion(finder, area=area, source=name, rule="finds", depth=now.depth + 1)
        if now.depth > LONGEST_CHAIN:
            raise runaway(table, now, f"sets off a chain of over {LONGEST_CHAIN} finds")
        text = in_their_terms(table, find["text"])
        say(table, now, text)
        perform(table, now, [{"choose": find["choose"], "say": text}])


def send_on(table: Table, now: Occasion, effect: Effect) -> None:
    table.state.finds_due.append(effect["later"])


def waylay(table: Table, now: Occasion, effect: Effect) -> None:
    summon(table, evolve(now, figure=None), {"muster": share_of_party(table, effect["ambush"])})
