"""The tables in force: the bundled ones, with a player's own laid over them and checked."""

import json
from collections.abc import Collection, Iterator
from functools import lru_cache
from string import Formatter

from skirmish.campaign.tables import CampaignTables, Encounter
from skirmish.data import DATA
from skirmish.errors import unknown
from skirmish.formats.dungeons.presets import PRESETS, load_preset, stocking_from
from skirmish.formats.files import bundled
from skirmish.formats.files.faults import Fault, Faults, FaultsError, in_file
from skirmish.formats.files.reading import read_toml
from skirmish.formats.files.strict import as_table, plain, structure
from skirmish.formats.rules.checks import within
from skirmish.formats.rules.rulebook import Changes, merged
from skirmish.model.rulebook import Rulebook
from skirmish.model.world import SIX_GOALS, Land, World
from skirmish.rules.figures.abilities import unknown_kit
from skirmish.text.safety import one_line

_BLANKS = {
    "regions": ("name",),
    "patrons": ("who", "god"),
    "titles": ("place",),
    "errands": ("place", "foes", "god", "boss", "relic", "captives"),
    "stakes": ("threat", "master", "town", "source", "foes"),
}
"""What each kind of text may have filled in."""
_MAY_BE_EMPTY = ("few", "troubles", "lists", "bosses", "ranks", "way_out", "headlines")
_FILES = ("tables", "lore", "threats", "words")
_LONGEST = 40
_MOST_GOLD = 1_000_000


def tables_of(world: World) -> CampaignTables:
    return tables(world.house_tables)


def tables(changes: Changes | None = None) -> CampaignTables:
    """Tables merge key by key. A list is replaced whole, and so are the gods."""
    # A date is nothing that the tables hold, and as text it is refused in the usual words.
    return _tables(json.dumps(changes or {}, default=str))


def check_tables(changes: Changes, rules: Rulebook) -> None:
    _refuse(_unknown_items(tables(changes), rules))


def check_world(world: World, rules: Rulebook) -> None:
    """Refuse a world that has outlived some of its tables, or of its band's rules."""
    with in_file("the campaign's tables"):
        known = tables_of(world)
        lost = {trouble.name for trouble in world.troubles} - known.troubles.keys()
        lost |= {delve.generator for delve in world.delves} - known.kinds.keys()
        lost |= {threat.kind for threat in world.threats} - known.threats.keys()
        _refuse(Fault(f'the world has "{name}", which they do not') for name in sorted(lost))
        _refuse(_unknown_items(known, rules))
    for villain in (person.villain for person in world.people if person.villain):
        lacking = unknown_kit(villain.profile, rules)
        _refuse(Fault(f'{villain.name} has "{item}", which the rules do not') for item in lacking)


@lru_cache(maxsize=16)
def _tables(text: str) -> CampaignTables:
    changes = json.loads(text)
    files = (read_toml(DATA / "campaign" / f"{name}.toml") for name in _FILES)
    usual = {key: value for file in files for key, value in file.items()}
    usual["stocking"] = {"name": "stocking", **read_toml(DATA / "campaign" / "stocking.toml")}
    data = merged(usual, changes) | {"gods": changes.get("gods", usual["gods"])}
    with Faults() as faults, faults.at("stocking"):
        data["stocking"] = plain(stocking_from(as_table(data["stocking"])))
    made = structure(data, CampaignTables)
    if changes:
        _refuse(_obstacles(made))
        with Faults() as faults:
            for generator, kind in made.kinds.items():
                with faults.at("kinds", generator):
                    load_preset(generator, kind.set)
    return made


def _refuse(faults: Iterator[Fault]) -> None:
    if found := list(faults):
        raise FaultsError(*found)


def _encounters(made: CampaignTables) -> Iterator[tuple[tuple[str, ...], Encounter]]:
    charts = {("town",): made.town} | {("lands", name): t for name, t in made.lands.items()}
    for place, chart in charts.items():
        for number, row in enumerate(chart.rows, 1):
            yield (*place, "rows", f"row {number}"), row.result


def _one_of(noun: str, name: str, known: Collection[str], *place: str) -> Iterator[Fault]:
    if name not in known:
        yield Fault(unknown(noun, name, known), place)


def _unknown_items(made: CampaignTables, rules: Rulebook) -> Iterator[Fault]:
    for place, encounter in _encounters(made):
        if encounter.item:
            yield from _one_of("item", encounter.item, rules.traits, *place)
    for name, army in made.lists.items():
        for item in (item for row in army.table.rows for item in unknown_kit(row.result, rules)):
            yield Fault(f'it has "{item}", which the band\'s rules do not', ("lists", name))
    for key in ("gifts", "marks", "ranks", "way_out"):
        for trait in getattr(made, key):
            yield from _one_of("trait", trait, rules.traits, key)
    for size in made.sizes:
        for ware in size.wares:
            yield from _one_of("item", ware, rules.traits, "sizes")


def _blanks(text: str, known: Collection[str], *place: str) -> Iterator[Fault]:
    """Only bare names, since `str.format` would follow a dot or an index."""
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        yield Fault(f'"{text[:40]}" has a brace with no partner', place)
        return
    for _, name, spec, conversion in parts:
        if name is not None:
            whole = name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "")
            yield from _one_of("blank", whole, known, *place)


def _obstacles(made: CampaignTables) -> Iterator[Fault]:
    """All that has the right shape, and yet could not be played."""
    for check in (_words, _story, _threats, _references, _events, _shortages):
        yield from check(made)


def _words(made: CampaignTables) -> Iterator[Fault]:
    data = plain(made) | {f"kinds.{name}.nouns": list(k.nouns) for name, k in made.kinds.items()}
    for key, value in data.items():
        if value in ([], {}) and key not in _MAY_BE_EMPTY:
            yield Fault("it cannot be empty", (key,))
        for text in value if isinstance(value, list) and key != "stakes" else ():
            if isinstance(text, str) and not 0 < len(text) == len(one_line(text)) <= _LONGEST:
                yield Fault(f'"{text[:_LONGEST]}" is not a line of 1 to {_LONGEST} letters', (key,))
    for key, blanks in _BLANKS.items():
        for text in made.errands.values() if key == "errands" else data[key]:
            yield from _blanks(text, blanks, key)


def _story(made: CampaignTables) -> Iterator[Fault]:
    """Words may have the blanks that the bundled ones do."""
    usual = tables()
    theirs = {("words", key): ways for key, ways in made.words.items()}
    theirs |= {("headlines", key): (text,) for key, text in made.headlines.items()}
    for (table, key), ways in theirs.items():
        yield from _one_of("key", key, {**usual.words, **getattr(usual, table)}, table)
        ours = " ".join((*usual.words.get(key, ()), usual.headlines.get(key, "")))
        blanks = {name for _, name, *_ in Formatter().parse(ours) if name}
        if not ways:
            yield Fault("it cannot be empty", (table, key))
        for text in ways:
            yield from _blanks(text, blanks, table, key)


def _threats(made: CampaignTables) -> Iterator[Fault]:
    armies = ["", *bundled.names("armylists"), *made.lists]
    for stage in made.stages:
        yield from _blanks(stage.does, _BLANKS["stakes"], "stages")
    for name, kind in made.threats.items():
        place = "threats", name
        yield from _one_of("army list", kind.army, armies, *place)
        if not (kind.names and kind.clues):
            yield Fault('it needs some "names" and some "clues"', place)
        for text in (kind.rises, kind.takes, kind.won, kind.lost, *kind.clues):
            yield from _blanks(text, _BLANKS["stakes"], *place)
        for goal, text in kind.errands.items():
            yield from _one_of("goal", goal, SIX_GOALS, *place, "errands")
            yield from _blanks(text, _BLANKS["errands"], *place, "errands")
    if all(kind.army for kind in made.threats.values()):
        yield Fault('one must have no "army", to serve for any', ("threats",))


def _references(made: CampaignTables) -> Iterator[Fault]:
    """Only to what is bundled or kept, so that a campaign needs no file, and can open none."""
    for army in made.armies:
        yield from _one_of("army list", army, [*bundled.names("armylists"), *made.lists], "armies")
    for goal in made.errands:
        yield from _one_of("goal", goal, SIX_GOALS, "errands")
    for land in made.lands:
        yield from _one_of("land", land, list(Land), "lands")
    for generator in made.kinds:
        yield from _one_of("generator", generator, PRESETS, "kinds")


def _events(made: CampaignTables) -> Iterator[Fault]:
    armies = [*bundled.names("armylists"), *made.lists]
    yield from within(made.reward, 0, _MOST_GOLD, "reward")
    for name, event in made.troubles.items():
        yield from _one_of("army list", event.army, armies, "troubles", name)
        yield from _one_of("goal", event.goal, SIX_GOALS, "troubles", name)
        yield from within(event.days, 1, 1000, "troubles", name, "days")
    for place, encounter in _encounters(made):
        yield from _blanks(encounter.text, ("god", "foes"), *place)
        for gold in filter(None, (encounter.gold, encounter.cost)):
            yield from within(gold, 0, _MOST_GOLD, *place)
        if encounter.army:
            yield from _one_of("army list", encounter.army, armies, *place)
        if bool(encounter.army) != bool(encounter.threat):
            yield Fault('a fight needs both an "army" and a "threat"', place)
        if not encounter.text and encounter != Encounter():
            yield Fault('it needs a "text" to tell of it', place)


def _shortages(made: CampaignTables) -> Iterator[Fault]:
    """Each settlement and dungeon needs a hex and a name of its own, and the region a name."""
    needs = {
        "first_halves": (len(made.first_halves), made.settlements + 1),
        "second_halves": (len(made.second_halves), made.settlements + 1),
        "haunts": (len(made.haunts), made.dungeons),
    }
    for key, (there, needed) in needs.items():
        if 0 < there < needed:
            yield Fault(f"the map needs {needed} of these, and has {there}", (key,))
    if (made.columns - 2) * made.rows < made.settlements + made.dungeons:
        yield Fault("the map is too small for its settlements and dungeons", ("columns",))
    if not any(land.share for land in made.lands.values()):
        yield Fault('some land must have a "share"', ("lands",))
