"""A campaign's villains: naming one, bringing it to its dungeon, and remembering it."""

from collections.abc import Sequence
from functools import cache, reduce

from attrs import evolve

from skirmish.campaign.days import Days
from skirmish.campaign.house_tables import tables_of
from skirmish.dice.roller import Roller
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.profile import ArmyList, Profile
from skirmish.model.results import VillainFate
from skirmish.model.setup import Setup, Villain
from skirmish.model.world import Goal, Job, Lot, Part, Person, World
from skirmish.rules.figures.villains import changed, roll_villain, strengthened
from skirmish.text.english import a, common, listed, ordinal, times
from skirmish.warband.members import free_name, rules_of

_TRIES = 20
_LIVES = {VillainFate.ESCAPED: "villain_escapes", VillainFate.STANDS: "villain_stands"}


def army_of(world: World, army: str) -> ArmyList:
    return tables_of(world).lists.get(army) or _bundled(army)


@cache
def _bundled(army: str) -> ArmyList:
    return load_army(army, bundled_rules())


def foes(world: World, army: str) -> str:
    """Such as "orcs and trolls"."""
    return common(army_of(world, army).name)


def at_large(world: World) -> list[Person]:
    return [person for person in world.people if person.villain]


def villain_name(days: Days, army: str) -> str:
    """Often one who has met the band and lived."""
    known = [person.name for person in at_large(days.world) if person.army == army]
    returns = known and days.cup.chance(days.tables.return_chance)
    return days.cup.pick(known) if returns else new_name(days, army)


def new_name(days: Days, army: str) -> str:
    """While there are any, one that neither begins nor ends as another does."""
    world, rules = days.world, rules_of(days.band)
    taken = [*(p.name for p in world.people), *(t.master for t in world.threats)]
    taken += [job.villain for job in world.board if job.villain]
    for _ in range(_TRIES):
        rolled = roll_villain(days.cup, army_of(world, army), rules).name
        name = days.cup.pick(days.tables.bosses or [rolled])
        first, *_, last = name.split() * 2
        if not any(other.startswith(first) or other.endswith(last) for other in taken):
            break
    return free_name(name, taken.__contains__)


def villain_in(world: World, job: Job, setup: Setup, dice: Roller, party_cv: int) -> Villain:
    """Whoever the quest board named. A stranger is rolled to suit the band that has come."""
    if (known := world.person(job.villain)) and known.villain:
        return known.villain
    told = [person.villain.motive if person.villain else person.about for person in world.people]
    for _ in range(_TRIES):
        rolled = roll_villain(dice, setup.armies[0], setup.rules, party_cv)
        if not rolled.motive or rolled.motive not in told:
            break
    name = job.villain or free_name(rolled.name, world.person)
    _, folk = setup.rules.villains.folk_of(setup.armies[0].name)
    short = (each for each in folk.names if rolled.called and name.startswith(f"{each} "))
    rolled = evolve(rolled, name=name, called=next(short, ""))
    if not job.last:
        # One whose head the band has come for is made sure of, and one nemesis does for an army.
        may_last = job.goal is not Goal.SLAY and all(p.army != job.army for p in at_large(world))
        knack = tables_of(world).way_out * may_last
        return evolve(rolled, profile=changed(rolled.profile, setup.rules, *knack))
    # The clues have told a master's story, and the motive that was rolled would contradict them.
    text, signs = dice.pick(tables_of(world).words["master_greets"]), rolled.signs[1:]
    rolled = evolve(rolled, text=text, signs=signs, motive="", parting="", last_words="")
    return strengthened(rolled, setup.rules)


def hear_of(days: Days, job: Job) -> None:
    if (known := days.world.person(job.villain)) and known.villain:
        days.say("villain_returns", villain=known.name, mark=known.about)


def remember(
    days: Days,
    job: Job,
    met: Villain,
    fate: VillainFate,
    killed: Sequence[str],
    victor: str = "the band",
) -> None:
    """One who lives through a meeting comes back stronger, and marked by it."""
    before = days.world.person(met.name) or Person(met.name, Part.VILLAIN, army=job.army)
    now = days.know(before, met=before.met + 1, killed=(*before.killed, *killed), villain=None)
    names = {"villain": met.name, "kind": a(common(met.profile.name)), "hero": victor}
    names |= {"nth": ordinal(now.met), "times": times(now.met), "names": listed(now.killed)}
    if fate is VillainFate.SLAIN:
        days.know(now, lot=Lot.DEAD, about=met.motive if before.met else "")
        key = "master_slain" if job.last else "nemesis_slain" if before.met else "villain_slain"
        days.say(key, bool(before.met or killed) or job.goal is Goal.SLAY, False, **names)
        if before.met and met.last_words:
            days.tell(met.spoken(met.last_words))
        if before.killed:
            days.say("avenged", names=listed(before.killed))
        return
    days.say("nemesis_lives" if before.met else _LIVES[fate], True, False, **names)
    if met.motive and not before.met:
        days.tell(met.spoken(met.motive))
    rules, marks = rules_of(days.band), days.tables.marks
    fresh = [each for each in marks if each not in met.profile.traits] or list(marks)
    seen = {person.about for person in days.world.people}
    mark = days.cup.pick([each for each in fresh if marks[each] not in seen] or fresh)
    met = strengthened(met, rules) if killed or not before.met else met
    taunt = days.words("taunt_of_a_killer" if now.killed else "taunt", **names)
    # The same trick serves it only twice.
    profile = reduce(Profile.without, days.tables.way_out * (now.met > 1), met.profile)
    marked = evolve(met, profile=changed(met.profile, rules, mark, into=profile), text=taunt)
    days.know(now, villain=marked, about=marks[mark])
