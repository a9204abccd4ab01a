"""The boss: what feeds him, how he grows, and meeting him."""

from collections import Counter

from attrs import evolve

from skirmish.dungeon.geometry.routes import footing
from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.dungeon import distance
from skirmish.model.profile import MAX_AC, MAX_REP, Profile
from skirmish.model.results import Force
from skirmish.model.rulebook import Rulebook
from skirmish.model.state import ENEMY, Group
from skirmish.modes.keeper.events import BossMet, Fed, Grew, Lost
from skirmish.modes.keeper.settings import Cause, KeeperSettings
from skirmish.modes.keeper.state import KeeperState, quest_on
from skirmish.rules.combat.fights import ambush
from skirmish.rules.exploring.marching import where
from skirmish.rules.figures.abilities import CREW, abilities_of, formula_cv
from skirmish.rules.figures.leaders import ready
from skirmish.rules.figures.mustering import bring_in, new_band, roll_up, share_of_party
from skirmish.rules.figures.wounds import set_rep
from skirmish.rules.table import Table

_MOST_WOUNDS = 9
"""As far as the Crew trait goes."""
_POUNCE = 2
"""Inches from the party at which a hunter appears, which leaves room for his guard."""


def feed(table: Table, cause: Cause, helpings: int = 1) -> None:
    box, progress = quest_on(table)
    gain = helpings * box.helping(cause)
    if gain:
        progress.might += gain
        table.emit(Fed, "might", cause, gain, progress.might)


def weigh_the_kit(table: Table) -> None:
    """At the door the party may give up kit for good. What it keeps feeds the boss."""
    box, _ = quest_on(table)
    party = table.state.party
    while kit := [(f, t) for f in party.figures for t in f.profile.traits if t in box.kit]:
        drops = {f"{f.id}.{box.kit.index(trait) + 1}": (f, trait) for f, trait in kit}
        options = [Option(Verb.STOP), *(Option(Verb.DROP, subject) for subject in drops)]
        answer = table.choose(Question.KIT, party.side, options, about=str(len(kit)))
        if answer.verb is Verb.STOP:
            break
        hero, item = drops[answer.subject]
        hero.profile = hero.profile.without(item)
        table.refresh(hero)
        table.emit(Lost, "might", hero.id, item)
    feed(table, Cause.KIT, len(kit))


def grow(table: Table) -> bool:
    """The keeper chooses a gift, if one is due."""
    box, progress = quest_on(table)
    if table.state.objective_lost or len(progress.gifts) >= progress.might // box.might_a_gift:
        return False
    given = Counter(progress.gifts)
    options = [Option(Verb.GIVE, n) for n, gift in box.gifts.items() if given[n] < gift.times]
    if not options:
        return False
    gift = table.choose(Question.GROWTH, ENEMY, options).subject
    progress.gifts.append(gift)
    table.emit(Grew, "gifts", box.bosses[box.sheet.boss].name, gift, box.gifts[gift].text)
    reshape(table)
    return True


def reshape(table: Table) -> None:
    """A boss who has been met, and still lives, keeps his hurts but changes all the same."""
    if boss := next((f for f in ready(table.figures.values()) if f.big_bad), None):
        before, boss.profile = boss.profile, as_grown(*quest_on(table), table.rules)
        table.refresh(boss)
        set_rep(table, "gifts", boss, boss.rep + boss.profile.rep - before.rep)


def as_grown(box: KeeperSettings, progress: KeeperState, rules: Rulebook) -> Profile:
    born, gifts = box.bosses[box.sheet.boss], [box.gifts[name] for name in progress.gifts]
    wounds = abilities_of(born, rules).crew + sum(gift.wounds for gift in gifts)
    wounds = min(_MOST_WOUNDS, wounds + box.sheet.wards - progress.wards_broken)
    traits = [trait for trait in born.traits if not CREW.fullmatch(trait)]
    traits += [trait for gift in gifts for trait in gift.traits]
    grown = evolve(
        born,
        rep=min(MAX_REP, born.rep + sum(gift.rep for gift in gifts)),
        ac=min(MAX_AC, born.ac + sum(gift.ac for gift in gifts)),
        traits=(*dict.fromkeys(traits), *[f"crew {wounds}"] * (wounds > 1)),
    )
    return evolve(grown, cv=formula_cv(grown, rules))


def muster_boss(table: Table, area: int) -> Group:
    box, progress = quest_on(table)
    share = box.sheet.guard + sum(box.gifts[name].guard for name in progress.gifts)
    budget = share_of_party(table, share + progress.reinforcements)
    progress.reinforcements = 0
    army = table.setup.armies[table.state.army].table
    guard = roll_up(table, army, budget, table.rules.how_many.affordable)
    boss = as_grown(box, progress, table.rules)
    # The dearest figure leads a main body, and that must be he.
    boss = evolve(boss, cv=max(figure.cv for figure in (boss, *guard)))
    band = new_band(table)
    band.area = area
    bring_in(table, band, Force.MAIN_BODY, boss.cv + budget, [boss, *guard], rolled=False)
    figure = band.figures[0]
    can = figure.abilities
    table.emit(BossMet, "boss", figure.id, boss.name, progress.might, boss.rep, can.ac, can.crew)
    return band


def hunt(table: Table) -> bool:
    """A boss who hunts falls on the party, anywhere but at a shrine."""
    box, progress = quest_on(table)
    state = table.state
    if state.main_body_met or not 0 < box.sheet.hunts <= state.chambers:
        return False
    area, square, _ = where(state)
    floor = footing(state.dungeon.areas[area])
    marker = min(floor, key=lambda near: abs(distance(near, square) - _POUNCE))
    if area in progress.shrines or marker == square:
        return False
    ambush(table, muster_boss(table, area), marker)
    return True
