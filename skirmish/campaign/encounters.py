"""What a day in town or on the road brings."""

from skirmish.campaign.days import Days
from skirmish.campaign.quests import new_job
from skirmish.campaign.recruits import bestow, volunteer
from skirmish.campaign.tables import Encounter, fill
from skirmish.campaign.villains import foes
from skirmish.model.world import SIX_GOALS, Battle, hexes_apart
from skirmish.text.english import counted


def meet(days: Days, encounter: Encounter, place: str, army: str = "") -> None:
    """`army` takes the place of the encounter's own, if that has one."""
    if not encounter.text:
        return
    cup, world = days.cup, days.world
    army = encounter.army and (army or encounter.army)
    god = world.town.god if world.at == world.town.hex else cup.pick(list(days.tables.gods))
    words = [fill(encounter.text, god=god, foes=army and foes(world, army))]
    words += _fortunes(days, encounter, words[0].rstrip("."))
    if encounter.days:
        words.append(f"The band loses {counted(encounter.days, 'day')}.")
    if army:
        days.change(battle=Battle(days.seed(), army, place, encounter.threat, avoidable=True))
    days.tell(" ".join(words), notable=False)
    for _ in range(encounter.days):
        days.pass_a_day()


def _fortunes(days: Days, encounter: Encounter, what: str) -> list[str]:
    cup, words = days.cup, []
    if encounter.gold:
        words.append(f"The band gains {days.gain(cup.total(encounter.gold), what)} gold.")
    if encounter.cost and (paid := days.gain(-cup.total(encounter.cost), what)):
        words.append(f"It costs {paid} gold.")
    if encounter.item:
        words.append(bestow(days, encounter.item))
    if encounter.recruit:
        words.append(f"{volunteer(days)} is for hire.")
    if encounter.rumour:
        words.append(_rumour(days))
    if encounter.quest:
        job = new_job(days, cup.pick(SIX_GOALS))
        days.change(board=(*days.world.board, job))
        words.append(f"It is {job.patron}, with a quest.")
    return words


def _rumour(days: Days) -> str:
    world = days.world
    unknown = [n for n, delve in enumerate(world.delves) if not delve.known]
    unknown = [n for n in unknown if all(threat.source != n for threat in world.threats)]
    if not unknown:
        return "There is nothing in it that the band did not know."
    number = min(unknown, key=lambda n: hexes_apart(world.at, world.delves[n].hex))
    delve = days.change_delve(number, known=True)
    return f"The band learns the way to {delve.name}, where there are {foes(world, delve.army)}."
