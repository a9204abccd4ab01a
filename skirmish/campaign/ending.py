"""The end of a campaign: its epilogue, and going on to a new region."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from skirmish.campaign.days import Days, stage_of
from skirmish.campaign.new_world import new_world
from skirmish.campaign.people import blanks_of
from skirmish.campaign.quests import fill_the_board
from skirmish.campaign.tables import fill
from skirmish.campaign.villains import at_large
from skirmish.model.world import Ending, Lot, Part, Person, Threat
from skirmish.text.english import capital, counted, listed

_Line = tuple[str, dict[str, str]]
"""A key of the tables' words, and what to fill its blanks with."""


def end(days: Days, threat: Threat, how: str) -> None:
    """`how` is the key of the words for it: "victory", "defeat" or "overrun"."""
    world, won = days.world, how == "victory"
    days.change(ended=Ending.WON if won else Ending.LOST, at=world.town.hex)
    days.change(job=None, battle=None, bound_for=None, board=())
    kind, names = days.tables.threats[threat.kind], blanks_of(world, threat)
    adventures = counted(days.band.adventures - world.adventures_before, "adventure")
    days.say(how, True, True, adventures=adventures, **names)
    days.tell(fill(kind.won if won else kind.lost, **names))
    turns: Counter[str] = Counter()
    for paragraph in (_the_land(days, threat, won), _the_people(days, won), _the_band(days, won)):
        said = []
        for key, blanks in paragraph:
            turns[key] += 1
            said.append(capital(days.words(key, turns[key], **blanks)))
        if said:
            days.tell(" ".join(said), opens=True)
    if won:
        if world.settlements[threat.town].fallen_to == threat.name:
            days.change_town(threat.town, fallen_to="")
        days.change_threat(world.threats.index(threat), level=0, closed_road=False)


def _the_land(days: Days, ended: Threat, won: bool) -> Iterator[_Line]:
    world = days.world
    for threat in world.threats:
        names = blanks_of(world, threat)
        if world.settlements[threat.town].fallen_to == threat.name:
            yield "town_freed" if won and threat == ended else "town_lost", names
        elif threat != ended:
            yield "threat_stays" if stage_of(world, threat).closes_road else "threat_fades", names


def _the_people(days: Days, won: bool) -> Iterator[_Line]:
    for person in days.world.people:
        is_a_master = any(person.name == threat.master for threat in days.world.threats)
        if person.met and not is_a_master and (key := _key_for(person, "won" if won else "lost")):
            yield key, {"name": person.name}


def _key_for(person: Person, ending: str) -> str:
    if person.role is Part.VILLAIN:
        return "villain_at_large" if person.villain else ""
    if person.role is Part.RIVAL:
        keys = {Lot.FREE: f"rival_{ending}", Lot.SWORN: "rival_friend"}
        return keys.get(person.lot, "rival_dead")
    usual = "critic" if person.regard < 0 else "patron"
    return f"{({Lot.SWORN: 'friend', Lot.TURNED: 'traitor'}).get(person.lot, usual)}_{ending}"


def _the_band(days: Days, won: bool) -> Iterator[_Line]:
    world, members = days.world, days.band.members
    leader = next((member for member in members if member.profile.star), None)
    for member in members:
        old = 4 * member.career.adventures > 3 * (days.band.adventures - world.adventures_before)
        part = "leader" if member is leader else "veteran" if old else "hero"
        yield (
            f"{part}_{'won' if won else 'lost'}",
            {"name": member.profile.name, "town": world.town.name},
        )
    if world.graves:
        yield "graves", {"town": world.town.name, "names": listed(world.graves)}


def go_on(days: Days) -> None:
    """The band keeps all that it has. A villain who is still at large may follow it."""
    old = days.world
    fresh = new_world(days.seed(), old.strength, old.house_tables)
    fresh = evolve(fresh, seed=old.seed, day=old.day, moves=old.moves, titles=old.titles)
    worst = sorted(at_large(old), key=lambda villain: villain.met)[-1:]
    days.band = evolve(
        days.band, world=evolve(fresh, people=tuple(worst), renown=old.renown), offers=()
    )
    days.say(
        "new_region",
        opens=True,
        region=fresh.region.replace("The ", "the ", 1),
        town=fresh.town.name,
    )
    fill_the_board(days)
