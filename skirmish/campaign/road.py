"""Travel: a day's march, and a roll on the wilderness table of wherever it ends."""

from attrs import evolve

from skirmish.campaign import people, villains
from skirmish.campaign.days import Days, events_in, stage_of
from skirmish.campaign.encounters import meet
from skirmish.campaign.routes import stages
from skirmish.campaign.town import come_to_town, described
from skirmish.model.world import Battle, Job, World, hexes_apart
from skirmish.rules.downtime.recruiting import rep_test
from skirmish.warband.members import rules_of


def whereabouts(world: World) -> str:
    """Such as "the hills near Ashby"."""
    nearest = min(world.settlements, key=lambda town: hexes_apart(town.hex, world.at))
    return f"the {world.hexes[world.at]} near {nearest.name}"


def set_out(days: Days, job: Job) -> None:
    world = days.world
    left = tuple(other for other in world.board if other != job)
    days.change(job=job, board=left, bound_for=world.delves[job.delve].hex)
    people.see_off(days, job)
    villains.hear_of(days, job)
    march(days)


def move_on(days: Days, home: int) -> None:
    left, town = days.world.town, days.world.settlements[home]
    days.change(home=home, board=(), bound_for=town.hex)
    days.tell(f"The band leaves {left.name} for {described(town, days.tables)}.", opens=True)
    march(days)


def press_on(days: Days) -> None:
    days.tell("The band presses on.", notable=False)
    march(days)


def go_home(days: Days) -> None:
    world = days.world
    job = world.job and evolve(world.job, failed=not world.job.done)
    days.change(bound_for=world.town.hex, battle=None, job=job)
    giving_up = job != world.job
    how = "gives up the quest, and turns" if giving_up else "turns"
    days.tell(f"The band {how} for home.", notable=giving_up)
    march(days)


def march(days: Days) -> None:
    """Until the band arrives, or meets somebody who wants a fight."""
    end = days.world.bound_for
    assert end is not None
    while days.world.at != end and not days.world.battle:
        days.change(at=stages(days.world, end)[0])
        days.pass_a_day()
        if days.world.at != days.world.town.hex:
            _wilderness(days)
    world = days.world
    if world.battle:
        return
    if end == world.town.hex:
        come_to_town(days)
    elif world.job:
        place = world.delves[world.job.delve].name
        days.change(bound_for=None, battle=Battle(days.seed(), world.job.army, place))
        days.tell(f"The band comes to {place}.", notable=False)


def _wilderness(days: Days) -> None:
    world, events = days.world, events_in(days.world)
    table = days.tables.lands[world.hexes[world.at]]
    abroad = [(stage_of(world, threat).danger, threat.army) for threat in world.threats]
    abroad = [*sorted(each for each in abroad if each[0]), *((e.danger, e.army) for e in events)]
    encounter = table[days.cup.total(table.dice) + sum(danger for danger, _ in abroad)]
    meet(days, encounter, whereabouts(world), abroad[-1][1] if abroad else "")


def slip_away(days: Days) -> None:
    """The leader tests against Rep. If that fails, the fight cannot be avoided."""
    battle = days.world.battle
    assert battle
    leader = max((m.profile for m in days.band.active), key=lambda each: (each.star, each.rep))
    roll = rep_test(days.dice, rules_of(days.band), leader)
    dice = f"{' '.join(map(str, roll.dice))} against {roll.target}, pass {roll.score}"
    days.tell(f"{leader.name} looks for a way round: {dice}.", notable=False)
    if roll.score >= days.tables.slip_passes:
        days.change(battle=None)
        days.tell(f"{leader.name} leads the band past them unseen.", notable=False)
    else:
        days.change(battle=evolve(battle, avoidable=False))
        days.tell("There is none, and the band must fight.", notable=False)
