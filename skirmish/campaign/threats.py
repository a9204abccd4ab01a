"""The threats to a region: how they arise, grow, are beaten back and are traced to their source."""

from itertools import cycle

from skirmish.campaign import people
from skirmish.campaign.days import Days, marked_up, stage_of
from skirmish.campaign.house_tables import tables_of
from skirmish.campaign.people import blanks_of
from skirmish.campaign.tables import fill
from skirmish.campaign.villains import at_large, new_name
from skirmish.model.warband import Warband
from skirmish.model.world import Job, Lot, Part, Person, Threat, World, hexes_apart
from skirmish.text.english import capital, counted
from skirmish.warband.members import free_name


def awaken(days: Days) -> None:
    """Each menaces a town of its own, from the nearest dungeon that is far from the band's."""
    world, rules, cup = days.world, days.tables, days.cup
    armies = cycle(dict.fromkeys(cup.shuffled(rules.armies)))
    towns = cycle(cup.shuffled(n for n in range(len(world.settlements)) if n != world.home) or [0])
    count = rules.threats_at_once
    lairs = sorted(
        range(len(world.delves)), key=lambda n: hexes_apart(world.at, world.delves[n].hex)
    )
    lairs = lairs[min(len(lairs) - 1, max(0, len(lairs) - count - 1)) :]
    for turn in range(count):
        army, town, had = next(armies), next(towns), days.world.threats
        kind, names = cup.pick(_kinds(days, army) or _kinds(days, "")), [t.name for t in had]
        name = cup.pick([n for n in rules.threats[kind].names if n not in names] or names)
        free = [n for n in lairs if all(threat.source != n for threat in had)] or lairs
        here = world.settlements[town].hex
        threat = Threat(
            name=free_name(name, names.__contains__),
            kind=kind,
            army=army,
            master=new_name(days, army),
            source=min(free, key=lambda n: hexes_apart(here, world.delves[n].hex)),
            town=town,
            days_left=max(1, rules.stages[0].days * (count + 2 * turn) // (count + 1)),
        )
        days.change(threats=(*had, threat))
        days.change_delve(threat.source, army=army, cleared=(), stocked_for=0)
        days.tell(fill(rules.threats[kind].rises, **blanks_of(days.world, threat)), opens=not turn)
        for villain in (person for person in at_large(days.world) if person.army == army):
            days.say("villain_follows", villain=villain.name, threat=threat.name)
    days.change(adventures_before=days.band.adventures)
    days.say("rival_appears", rival=days.know(Person(cup.pick(rules.rivals), Part.RIVAL)).name)


def _kinds(days: Days, army: str) -> list[str]:
    """A pack's army may be named with its pack or without."""
    kinds, stem = days.tables.threats.items(), army.rpartition("/")[2]
    return [key for key, kind in kinds if kind.army.rpartition("/")[2] == stem]


def leads_to_its_source(world: World, threat: Threat) -> bool:
    return threat.clues >= len(tables_of(world).trail)


def has_a_clue(band: Warband, threat: Threat, ahead: int = 1) -> bool:
    """Whether a success against it could bring one, so many adventures `ahead`."""
    assert band.world
    due = tables_of(band.world).trail[threat.clues :]
    return bool(due) and band.adventures + ahead - band.world.adventures_before >= due[0]


def answer(days: Days, job: Job) -> None:
    """A success costs the threat a level, and may bring a clue. A failure hastens it."""
    if job.threat is None:
        return
    rules, threat = days.tables, days.world.threats[job.threat]
    if not job.done:
        days.change_threat(job.threat, days_left=max(0, threat.days_left - rules.setback))
        return
    _is_new(days, job.threat, job.goal.value)  # Its own errand for that goal is done with.
    names, was = blanks_of(days.world, threat), stage_of(days.world, threat)
    threat = _set_level(days, job.threat, max(1, threat.level - 1))
    now = stage_of(days.world, threat)
    left = min(max(threat.days_left, now.days // 2), now.days)
    days.change_threat(job.threat, days_left=left)
    key = "prices_fall" if now.prices < was.prices else "recedes"
    key = "road_opens" if was.closes_road and not now.closes_road else key
    days.say(key, key != "recedes" and _is_new(days, job.threat, key), False, **names)
    if has_a_clue(days.band, threat, ahead=0) and days.cup.chance(rules.clue_chance):
        clues = rules.threats[threat.kind].clues
        clue = clues[((threat.clues + 1) * len(clues) - 1) // len(rules.trail)]
        days.say("clue", clue=fill(clue, **names), threat=threat.name)
        if leads_to_its_source(days.world, days.change_threat(job.threat, clues=threat.clues + 1)):
            days.say("trail_ends", True, False, **names)


def _is_new(days: Days, number: int, news: str) -> bool:
    """The chronicle does not follow every turn of a struggle that goes to and fro."""
    told = days.world.threats[number].told
    return days.change_threat(number, told=tuple(dict.fromkeys((*told, news)))).told != told


def _set_level(days: Days, number: int, level: int) -> Threat:
    threat = days.change_threat(number, level=level)
    return days.change_threat(number, closed_road=stage_of(days.world, threat).closes_road)


def grow(days: Days, number: int, job: Job | None) -> None:
    """`job` is the quest that the band has just come back from."""
    threat = _set_level(days, number, days.world.threats[number].level + 1)
    world, failed = days.world, job and job.failed and job.threat == number
    stage, names = stage_of(world, threat), blanks_of(world, threat)
    days.change_threat(number, days_left=stage.days)
    place = world.delves[job.delve].name if job else ""
    names["cause"] = days.words("emboldened" if failed else "ignored", number, place=place)
    names["does"] = fill(stage.does, **names)
    free = [
        n for n, town in enumerate(world.settlements) if n != threat.town and not town.fallen_to
    ]
    grave = stage.closes_road and _is_new(days, number, f"level {threat.level}")
    if not stage.takes_town:
        days.say("marches" if stage.marches else "grows", grave, False, **names)
    elif world.settlements[threat.town].fallen_to or not free:
        days.say("grows_again", False, False, **names)
    else:
        days.say("takes_town", True, True, **names)
        days.tell(fill(days.tables.threats[threat.kind].takes, **names))
        _lose_the_town(days, threat, free)
    if rival := people.held_by(world, number):
        days.know(rival, lot=Lot.DEAD)
        days.say("rival_dies", rival=rival.name)
    if grave and not failed:
        patron = people.patron_for(days, number)
        days.say("patron_blames", stage.takes_town and patron.lot is Lot.FREE, patron=patron.name)
        people.move_regard(days, patron, -1)


def _lose_the_town(days: Days, threat: Threat, free: list[int]) -> None:
    world, towns = days.world, days.world.settlements
    days.change_town(threat.town, fallen_to=threat.name)
    if threat.town == world.home:
        refuge = min(free, key=lambda n: hexes_apart(world.at, towns[n].hex))
        days.change(home=refuge, bound_for=towns[refuge].hex, board=())
        days.say("driven_out", town=towns[refuge].name)


def let_the_rival_try(days: Days) -> None:
    """It takes the most pressing of the quests that the band left on the board."""
    world, rules, cup, rival = days.world, days.tables, days.cup, people.rival_of(days.world)
    left = [(job, job.threat) for job in world.board if job.threat is not None and not job.last]
    if not (
        rival and left and rival.lot in (Lot.FREE, Lot.SWORN) and cup.chance(rules.rival_chance)
    ):
        return
    job, number = max(left, key=lambda pair: world.threats[pair[1]].level)
    rival = days.know(rival, met=rival.met + 1)
    threat, patron = world.threats[number], world.person(job.patron)
    names = {"rival": rival.name, "patron": job.patron, "place": world.delves[job.delve].name}
    if cup.chance(rules.rival_wins):
        days.change_threat(number, days_left=threat.days_left + rules.setback)
        days.say("rival_wins", rival.met % 3 == 1, False, threat=threat.name, **names)
        if patron and patron.regard > 0 and rival.lot is Lot.FREE:
            people.move_regard(days, patron, -1)
    elif rival.lot is Lot.FREE and rival.met > 2 and cup.chance(rules.rival_taken):
        days.know(rival, lot=Lot.CAPTIVE, threat=number)
        days.change_threat(number, days_left=max(threat.days_left, stage_of(world, threat).days))
        days.say("rival_taken", True, False, **names)
    else:
        days.say("rival_fails", rival.met == 1, False, **names)


def watch_price(world: World, threat: Threat) -> int:
    return marked_up(world, tables_of(world).watch_price * threat.level)


def hire_a_watch(days: Days, number: int) -> None:
    threat, more = days.world.threats[number], days.tables.watch_days
    days.gain(-watch_price(days.world, threat), f"A watch against {threat.name}")
    days.change_threat(number, days_left=threat.days_left + more)
    days.say("watch", notable=False, threat=threat.name, days=more)


def outlook(world: World, threat: Threat) -> str:
    """What it will do next and when, and how far the band has traced it."""
    rules, names = tables_of(world), blanks_of(world, threat)
    ahead = rules.stages[threat.level :]
    does = fill(ahead[0].does, **names) if ahead else "overruns the region"
    if ahead and ahead[0].takes_town and world.settlements[threat.town].fallen_to:
        does = "grows"
    when = f"In {counted(threat.days_left, 'day')}" if threat.days_left else "Any day now"
    trail = f"Clues: {threat.clues} of {len(rules.trail)}."
    return f"{capital(names['foes'])}. " + ("" if world.ended else f"{when} it {does}. {trail}")
