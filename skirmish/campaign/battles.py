"""The games of a campaign: setting one up, and what its end does to the world."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache

from attrs import evolve

from skirmish.campaign import ending, homecoming, villains
from skirmish.campaign.days import Days, world_of
from skirmish.campaign.house_tables import tables_of
from skirmish.campaign.tables import CampaignTables
from skirmish.dice.roller import Roller
from skirmish.dice.stream import Stream
from skirmish.dice.tables import RollTable
from skirmish.dungeon.generators.generate import generate
from skirmish.dungeon.stocking.rooms import restock, stock
from skirmish.formats.dungeons.explored import crawled_plan
from skirmish.formats.dungeons.presets import load_preset
from skirmish.formats.rules.rulebook import merged
from skirmish.formats.scenarios import load_setup
from skirmish.model.plan import Plan, Role
from skirmish.model.profile import ArmyList, Profile
from skirmish.model.results import Outcome, VillainFate
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup, Villain
from skirmish.model.warband import Page, Warband
from skirmish.model.world import CAMPAIGN, Delve, Goal, Job, Person
from skirmish.modes.quest.goals import chambers_of, heart_of, triumph_of
from skirmish.modes.quest.mode import Quest
from skirmish.modes.quest.twists import last_turn
from skirmish.rules.figures.abilities import formula_cv
from skirmish.starting import Crawl
from skirmish.text.english import capital, counted, listed
from skirmish.warband.aftermath import come_home
from skirmish.warband.members import rules_of

_NAMES_CHANNEL = 22
_MOST_MOURNED = 2
"""The deaths in one game that cost renown."""
_NAMES = 6
"""For four captives, should a hero or two have theirs already."""


def battle_setup(band: Warband) -> Setup:
    """The game that the band has come to. Its seed is the battle's."""
    world = world_of(band)
    battle, job = world.battle, world.job
    assert battle
    tables = tables_of(world)
    rank, _ = tables.rank_of(job.might if job and not battle.threat else 0)
    army = within_reason(villains.army_of(world, battle.army), band.party.cv, rank)
    limits = {"advancement": {"highest_hardiness": tables.hardiest(band.adventures)}}
    setup = _a_quest(json.dumps(merged(limits, band.house_rules)))
    setup = evolve(setup, party=band.party, armies=(army,))
    story = evolve(setup.scenario, name=CAMPAIGN, title=battle.place, description="", intro="")
    if battle.threat or not job:
        return evolve(setup, scenario=story, mode=Quest(sought=Goal.FIELD, threat=battle.threat))
    who = f"{capital(job.patron)} has sent the band" if job.patron else "The band has come"
    dice, delve = Roller(Stream(battle.seed, _NAMES_CHANNEL)), _as_found(band, job)
    names = dice.shuffled(tables.people)[:_NAMES]
    villain = villains.villain_in(world, job, setup, dice, band.party.cv)
    return evolve(
        setup,
        scenario=evolve(story, intro=f"{who} to {job.errand}."),
        mode=Quest(
            sought=job.goal,
            twist=job.twist,
            captive_names=tuple(names),
            turns_an_area=tables.turns_an_area,
        ),
        plan=_led_by(
            villain, _stocked(delve, setup, battle.seed, tables), world.person(villain.name)
        ),
        villain=villain,
    )


@lru_cache(maxsize=8)
def _a_quest(house_rules: str) -> Setup:
    """Reading it takes as long as playing it."""
    return load_setup("quest", rules=json.loads(house_rules))


def _led_by(villain: Villain, plan: Plan, known: Person | None) -> Plan:
    """It takes the place of its worth in guards; but what it has gained from the band is extra."""
    key, heart = list(plan.key), heart_of(plan)
    guards = list(key[heart].monsters)
    room = key[heart].budget - villain.profile.cv + (known.met if known else 0)
    while guards and sum(guard.cv for guard in guards) > room:
        guards.pop()
    key[heart] = evolve(key[heart], monsters=(villain.in_the_key, *guards))
    return evolve(plan, key=tuple(key))


def within_reason(army: ArmyList, party_cv: int, rank: str = "") -> ArmyList:
    """A muster may pass its budget by a row, which for a lone hero must be no troll or swarm."""
    least = min((row.result for row in army.table.rows), key=lambda figure: figure.cv)

    def ranked(row: Profile) -> Profile:
        return evolve(row, traits=(*row.traits, rank)) if rank else row

    def bearable(row: Profile) -> Profile:
        if 2 * row.cv * row.appearing.highest <= party_cv:
            return row
        return (row if 2 * row.cv <= party_cv else least).alone()

    rows = [evolve(row, result=ranked(bearable(row.result))) for row in army.table.rows]
    # mypy cannot see through the generic converter of a table's rows.
    return evolve(army, table=RollTable(rows, army.table.dice))  # type: ignore[arg-type]


def strength(band: Warband) -> int:
    """What dungeons are stocked for. A veteran's own CV lags behind its worth, and omits magic."""
    rules, figures, tables = rules_of(band), band.party.figures, tables_of(world_of(band))
    magic = {row.result for row in rules.magic_items.rows if not rules.traits[row.result].potion}
    worth = sum(
        max(figure.cv, formula_cv(figure, rules))
        + tables.magic_cv * len(magic.intersection(figure.traits))
        for figure in figures
    )
    percent = tables.few[len(figures) - 1] if len(figures) <= len(tables.few) else 100
    return max(1, worth * percent // 100)


def _as_found(band: Warband, job: Job) -> Delve:
    """New tenants, or a band of another strength, find all of it restocked."""
    _, numbers = tables_of(world_of(band)).rank_of(job.might)
    delve, now = world_of(band).delves[job.delve], max(1, strength(band) * numbers // 100)
    drift = 100 * abs(now - delve.stocked_for)
    if (
        job.army != delve.army
        or job.last
        or drift > tables_of(world_of(band)).restock_percent * delve.stocked_for
    ):
        return evolve(delve, army=job.army, stocked_for=now, cleared=())
    return delve


@lru_cache(maxsize=32)
def _floor(generator: str, settings: tuple[str, ...], seed: int, rules: Rulebook) -> Plan:
    plan = generate(load_preset(generator, settings), seed, rules)
    key, heart = list(plan.key), heart_of(plan)
    key[heart] = evolve(key[heart], role=Role.QUEST)
    return evolve(plan, key=tuple(key))


def _stocked(delve: Delve, setup: Setup, seed: int, tables: CampaignTables) -> Plan:
    """Rooms that the band has never cleared are as they were; the rest are rolled again."""
    table, (army,) = tables.stocking, setup.armies
    floor = _floor(delve.generator, tables.kinds[delve.generator].set, delve.seed, setup.rules)
    floor, cv = evolve(floor, title=capital(delve.name)), delve.stocked_for
    affordable = setup.rules.how_many.affordable
    plan = stock(floor, table, army, cv, delve.seed, affordable=affordable)
    key = tuple(evolve(entry, cleared=n in delve.cleared) for n, entry in enumerate(plan.key))
    return restock(evolve(plan, key=key), table, army, cv, seed, affordable=affordable)


def after_battle(
    band: Warband,
    crawl: Crawl,
    rules: Rulebook,
    own_dice: Mapping[str, Sequence[int]] | None = None,
) -> Page:
    """The ledger's page for the band's battle, with the world moved on in the same page."""
    battle, job, summary = world_of(band).battle, world_of(band).job, crawl.summary
    assert battle
    in_the_open, won = bool(battle.threat), summary.outcome is Outcome.SUCCESS
    page = come_home(
        band,
        summary,
        battle.place,
        rules,
        own_dice,
        months=0,
        counts=not in_the_open,
        events=crawl.events,
    )
    assert page.aftermath
    days = Days(page.band)
    days.change(battle=None)
    them = villains.foes(days.world, battle.army)
    if summary.outcome is Outcome.WIPED_OUT:
        beaten = "overwhelmed" if any(not f.death for f in page.aftermath.figures) else "wiped out"
        verdict = f"The band is {beaten} by the {them} of {battle.place}"
    elif in_the_open or not job:
        verdict = f"The band {'beats' if won else 'is driven off by'} the {them}"
    elif won:
        verdict = f"{triumph_of(job.goal)}, and the band leaves {battle.place}"
    else:
        verdict = f"The quest fails in {battle.place}"
    tally = [counted(summary.kills, "enemy") + " felled"] if summary.kills else []
    tally += [f"{summary.gold:,} gold taken"] if summary.gold else []
    dead = [figure.after.name for figure in page.aftermath.figures if figure.death]
    grave = summary.outcome is Outcome.WIPED_OUT
    if in_the_open and dead and not grave:
        days.tell(f"On the road, the band falls in with {them}.")
    days.tell(verdict + (f", with {listed(tally)}." if tally else "."), notable=grave)
    if job and not in_the_open and not grave:
        late = summary.turns > (last_turn(crawl.setup) or summary.turns)
        keys = (f"won_{job.goal}", "too_late" if late else "failed")
        keys = ("last_won", "last_lost") if job.last else keys
        days.say(keys[not won], keys[not won] != "won_slay", place=battle.place, foes=them)
        if job.last and won and crawl.setup.villain:
            days.tell(crawl.setup.villain.text)
    _tell_who_fell(days, band, page, crawl)
    days.change(graves=(*days.world.graves, *dead))
    days.gain_renown(-min(len(dead), _MOST_MOURNED))
    homecoming.tell_their_fortunes(days, page)
    if job and not in_the_open:
        _leave_the_dungeon(days, _as_found(band, job), job, crawl)
        days.change(job=evolve(job, done=won, failed=not won))
        if job.last and job.threat is not None:
            won = won or bool(summary.villain and summary.villain.fate is VillainFate.SLAIN)
            ending.end(days, days.world.threats[job.threat], "victory" if won else "defeat")
    return evolve(page, text=verdict, band=days.page().band)


def _tell_who_fell(days: Days, before: Warband, page: Page, crawl: Crawl) -> None:
    """The band's dead come first, unless it was one of them who felled the villain."""
    assert page.aftermath
    job, villain, chief = days.world.job, crawl.setup.villain, crawl.summary.villain
    victor = homecoming.victor(before, page)
    ends = {member.profile.name: member.career.end for member in page.departed}
    if victor not in ends:
        homecoming.count_the_cost(days, page)
    if job and villain and chief and chief.fate is not VillainFate.UNMET:
        its_work = f"slain by {chief.name} in {page.aftermath.place}"
        killed = [name for name, end in ends.items() if end == its_work]
        villains.remember(days, job, villain, chief.fate, killed, victor)
    if victor in ends:
        homecoming.count_the_cost(days, page)


def _leave_the_dungeon(days: Days, delve: Delve, job: Job, crawl: Crawl) -> None:
    plan = crawled_plan(crawl.setup, crawl.events)
    assert plan
    cleared = {*delve.cleared, *(n for n in chambers_of(plan) if plan.key[n].cleared)}
    days.change_delve(
        job.delve,
        army=delve.army,
        stocked_for=delve.stocked_for,
        visits=delve.visits + 1,
        cleared=tuple(sorted(cleared)),
    )
