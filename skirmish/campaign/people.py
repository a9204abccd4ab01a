"""Patrons and the rival band, and what they think of the player's."""

from skirmish.campaign.days import Days
from skirmish.campaign.recruits import a_gift, bestow
from skirmish.campaign.tables import fill
from skirmish.campaign.villains import at_large, foes
from skirmish.model.world import Goal, Job, Lot, Part, Person, Threat, World
from skirmish.text.english import listed
from skirmish.warband.members import free_name

MOST_REGARD = 3
"""With so much, a patron is sworn to the band; with as much against it, a traitor."""
NOBODY = Person("", Part.PATRON)


def blanks_of(world: World, threat: Threat) -> dict[str, str]:
    """What may be filled in, in any words about a threat."""
    return {
        "threat": threat.name,
        "master": threat.master,
        "town": world.settlements[threat.town].name,
        "source": world.delves[threat.source].name,
        "foes": foes(world, threat.army),
    }


def patron_for(days: Days, threat: int) -> Person:
    """The one in this town who fears that threat. A traitor's place is taken by another."""
    world, rules, cup = days.world, days.tables, days.cup
    for person in world.people:
        if (person.town, person.threat) == (world.home, threat) and person.lot is not Lot.TURNED:
            return person
    used = " ".join([*(p.name for p in world.people), *(m.profile.name for m in days.band.members)])
    who = cup.pick([name for name in rules.people if name not in used] or rules.people)
    trades = [
        t for t in rules.patrons if fill(t.partition("{who}")[2], god=world.town.god) not in used
    ]
    name = fill(cup.pick(trades or rules.patrons), who=who, god=world.town.god)
    turn = world.seed + sum(person.role is Part.PATRON for person in world.people)
    stake = rules.stakes[turn % len(rules.stakes)]
    about = fill(stake, **blanks_of(world, world.threats[threat]))
    name = free_name(name, world.person)
    return days.know(Person(name, Part.PATRON, about, town=world.home, threat=threat))


def rival_of(world: World) -> Person | None:
    return next((person for person in world.people if person.role is Part.RIVAL), None)


def held_by(world: World, threat: int | None) -> Person | None:
    rival = rival_of(world)
    return rival if rival and rival.lot is Lot.CAPTIVE and rival.threat == threat else None


def for_and_against(world: World) -> dict[str, list[str]]:
    """Whatever tips the last adventure, by the key of its words. Only the first is a help."""
    masters = {threat.master for threat in world.threats}
    return {
        "friends_help": [person.name for person in world.people if person.lot is Lot.SWORN],
        "traitors_hinder": [person.name for person in world.people if person.lot is Lot.TURNED],
        "villains_hinder": [each.name for each in at_large(world) if each.name not in masters],
        "towns_hinder": [town.name for town in world.settlements if town.fallen_to],
    }


def see_off(days: Days, job: Job) -> None:
    world = days.world
    if job.last and job.threat is not None:
        days.say("last_quest", True, True, **blanks_of(world, world.threats[job.threat]))
        for key, names in for_and_against(world).items():
            if names:
                days.say(key, names=listed(names))
        return
    key, patron = "quest" if job.patron else "own_quest", world.person(job.patron) or NOBODY
    if patron is not NOBODY:
        days.know(patron, met=patron.met + 1)
        mood = "warm_quest" if patron.regard > 1 else "cold_quest" if patron.regard < 0 else key
        key = "first_quest" if patron.about and not patron.met else mood
    days.say(key, opens=True, patron=job.patron, stake=patron.about, errand=job.errand)


def judge(days: Days, job: Job) -> None:
    """What a quest's end does to its patron's regard, and for a rival in chains."""
    if job.done and job.goal is Goal.RESCUE and (rival := held_by(days.world, job.threat)):
        days.know(rival, lot=Lot.SWORN, regard=MOST_REGARD, threat=None)
        days.say("rival_saved", rival=rival.name)
    if patron := days.world.person(job.patron):
        if not job.done:
            days.say("let_down", notable=patron.regard == -1, patron=patron.name)
        move_regard(days, patron, 1 if job.done else -1)


def move_regard(days: Days, patron: Person, by: int) -> None:
    patron = days.know(patron, regard=max(-MOST_REGARD, min(patron.regard + by, MOST_REGARD)))
    if patron.lot is not Lot.FREE or patron.threat is None:
        return
    if patron.regard == MOST_REGARD:
        days.know(patron, lot=Lot.SWORN)
        days.say("patron_sworn", patron=patron.name)
        days.tell(bestow(days, a_gift(days)))
    elif patron.regard == -MOST_REGARD:
        days.know(patron, lot=Lot.TURNED)
        days.say("patron_turns", patron=patron.name, threat=days.world.threats[patron.threat].name)
