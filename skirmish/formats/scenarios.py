"""From the names, paths and settings of a command to a self-contained `Setup`."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import evolve, fields_dict

from skirmish.errors import InputError, nearest, unknown
from skirmish.formats.files import bundled, shelf
from skirmish.formats.files.bundled import RANDOM as RANDOM
from skirmish.formats.files.faults import Faults, Warn, ignore, in_file
from skirmish.formats.files.reading import label_of, parse_toml, read_toml
from skirmish.formats.files.strict import as_table, plain, record, structure
from skirmish.formats.packs import laying
from skirmish.formats.rosters.armies import bundled_army_called, load_army
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.renaming import named_in, renamed
from skirmish.formats.rules.rulebook import Changes, amend, bundled_rules, merged, read_house_rules
from skirmish.formats.scenario_checks import check_scenario
from skirmish.formats.settings import in_settings
from skirmish.formats.villains import read_villain
from skirmish.model.dangers import ALARM
from skirmish.model.limits import MAX_KEY_PARTS, MAX_MUSTER_CV
from skirmish.model.plan import Plan
from skirmish.model.profile import ArmyList, Profile, Roster
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Goal, Recipe, Scenario, Setup
from skirmish.modes import mode_named
from skirmish.modes.variant import Variant
from skirmish.rules.figures.abilities import unknown_kit
from skirmish.text.safety import one_line

_SIDES = {"party": "brass-dragons", "army": "undead"}
"""Who fights in a scenario that does not say."""
_VENUE = ("generator", "map", "plan", "stocking", "set", "rooms")


def load_setup(
    scenario: str | Path = "lair",
    *,
    party: str | Path | Roster | None = None,
    army: str | Path | ArmyList | None = None,
    rules: str | Path | Changes | None = None,
    generator: str | Path | None = None,
    map: str | Path | Plan | None = None,
    stocking: str | Path | None = None,
    settings: Iterable[str] = (),
    warn: Warn = ignore,
) -> Setup:
    """Rules are laid down in order: bundled, the packs', the scenario's, `rules`, then `settings`.

    A `generator`, `map` or `stocking` takes the place of the scenario's own.
    """
    path, army_given = bundled.locate("scenarios", scenario, warn=warn), army is not None
    with in_file(label_of(path)):
        data = read_toml(path)
    packs = _packs_used(data, path, party, army, rules)
    laid = laying.lay(packs, rules if isinstance(rules, Mapping) else None)
    rules = None if laying.pack_for_rules(rules) else rules
    with in_file(label_of(path)):
        data = _with_its_own_alarm(laying.within_its_pack(data, path, laid))
        story, rulebook, sides = _read_scenario(data, path, laid.changes, warn)
        if army is None and sides["army"] != RANDOM:
            army = bundled.locate("armylists", sides["army"], path.parent, warn)
    scenario_rules, settings = rulebook, tuple(settings)
    mode, given = None, settings
    if "objective" in data:
        with in_file(label_of(path)):
            data["mode"] = _as_a_quest(data["objective"], data.get("mode", {}))
    if "mode" in data:
        mode, settings = _read_mode(data["mode"], label_of(path), settings)
    if party is None:
        usual = mode.usual_party if mode and "party" not in data else None
        with in_file(label_of(path)):
            party = bundled.locate("rosters", usual or sides["party"], path.parent, warn)
    if rules is not None:
        rulebook = _with_house_rules(rulebook, rules, warn)
    plan = recipe = None
    if (generator, map, stocking) == (None, None, None) and data.keys().isdisjoint(_VENUE):
        with in_settings():
            story, rulebook = _with_settings(story, rulebook, settings, warn)
    else:
        # The readers of maps and presets are loaded only by those who leave the lair.
        from skirmish.formats.dungeons import presets, sources

        with in_file(label_of(path)):
            venue = sources.read_venue(data, path.parent, warn)
        presets.remark_on_namesakes(generator, stocking, warn)
        venue = sources.overridden(venue, generator, map, stocking)
        preset, others = sources.preset_of(venue, settings)
        with in_settings():
            known = fields_dict(type(preset)) if preset else ()
            told, rulebook = _with_settings(story, rulebook, others, warn, known)
        venue = evolve(venue, titled=venue.titled or told.title != story.title)
        plan, recipe = sources.book(
            venue, preset, rulebook.lair.w, warn, bool(mode and mode.needs_a_plan)
        )
        story = _retitled(told, plan, recipe)
    roster = party if isinstance(party, Roster) else load_roster(party, rulebook, warn)
    with in_file(roster.name):
        _check_party(roster, rulebook)
    if mode and not army_given and "army" not in data and (usual := mode.usual_army(roster.cv)):
        with in_file(label_of(path)):
            army = bundled.locate("armylists", usual, path.parent)
    if plan:
        with in_file(plan.title):
            _check_kit(dict.fromkeys(m for entry in plan.key for m in entry.monsters), rulebook)
        if not army_given and not ("army" in data and "map" in data):
            # Its wanderers should come from the list that its monsters did.
            army = bundled_army_called(plan.origin.army) or army
    armies = (army,) if isinstance(army, ArmyList) else load_armies(army or RANDOM, rulebook, warn)
    before = None if rulebook == scenario_rules else scenario_rules
    with in_file(label_of(path)):
        setup = Setup(story, rulebook, roster, armies, before, given, plan, recipe, mode)
        setup = _with_its_own_figures(setup, data, path) if army_given else setup
        setup = evolve(setup, villain=read_villain(data, armies, setup.rules))
        check_scenario(setup)
    return setup


def _with_its_own_figures(setup: Setup, data: Mapping[str, Any], path: Path) -> Setup:
    """Whom a written adventure names stay in it, whatever army is given for the rest."""
    if data.get("army", RANDOM) == RANDOM or data.keys().isdisjoint(("villain", "rooms")):
        return setup
    army = load_army(bundled.locate("armylists", data["army"], path.parent), setup.rules)
    own = {row.result.name.lower(): row.result.alone() for row in army.table.rows}
    rules, before = (
        each and evolve(each, figures=own | each.figures)
        for each in (setup.rules, setup.scenario_rules)
    )
    return evolve(setup, rules=rules or setup.rules, scenario_rules=before)


def _packs_used(
    data: Mapping[str, Any], path: Path, party: object, army: object, rules: object
) -> list[shelf.Pack]:
    lists: dict[bundled.Kind, Path] = {}
    sides: tuple[tuple[bundled.Kind, object, object], ...] = (
        ("rosters", party, data.get("party")),
        ("armylists", army, data.get("army")),
    )
    for kind, chosen, usual in sides:
        name, beside = (usual, path.parent) if chosen is None else (chosen, Path())
        # A name that is wrong is told of when its turn comes, with the scenario's other faults.
        with suppress(InputError):
            if isinstance(name, str | Path) and name != RANDOM:
                lists[kind] = bundled.locate(kind, name, beside)
    files = [path, Path(rules)] if isinstance(rules, str | Path) else [path]
    packs = laying.packs_used(files, lists, [data.get("rules"), rules])
    return [*packs, *filter(None, [laying.pack_for_rules(rules)])]


def _with_its_own_alarm(data: dict[str, Any]) -> dict[str, Any]:
    """A count that its triggers both raise and read is not the game's, which fights would move."""
    own = {key: data[key] for key in ("triggers", "objectives") if key in data}
    kept = all(ALARM in named_in(own, {key}) for key in ("count", "counter"))
    if not kept or (isinstance(rules := data.get("rules"), Mapping) and ALARM in rules):
        return data
    return data | dict(renamed(own, {ALARM: "alarms"}, only="counters"))


def _as_a_quest(objective: object, table: object) -> dict[str, Any]:
    """`objective = "relic"` is short for a `[mode]` that is a quest with that goal."""
    with in_file("mode"):
        mode = {"name": "quest", **as_table(table)}
    with in_file("objective"):
        if mode["name"] != "quest" or "goal" in mode:
            raise InputError("[mode] already says what the game is for: leave one of them out")
        return mode | {"goal": structure(objective, Goal).value}


def _read_mode(
    table: object, label: str, settings: tuple[str, ...]
) -> tuple[Variant, tuple[str, ...]]:
    """A scenario's `[mode]` with the settings that are its own, and the settings that are not."""
    with in_file(label), Faults() as faults, faults.at("mode"):
        data = dict(as_table(table))
        kind = mode_named(structure(data.pop("name", ""), str))
        mode = structure(data, kind)
    keys = plain(mode)
    own = {s: s.partition("=") for s in settings if s.split("=")[0].strip() in keys}
    if own:
        with in_settings():
            changes = {key.strip(): _value(text.strip()) for key, _, text in own.values()}
            mode = structure(data | changes, kind)
    return mode, tuple(setting for setting in settings if setting not in own)


def _retitled(story: Scenario, plan: Plan | None, recipe: Recipe | None) -> Scenario:
    """Until a seed has named it, a generator's dungeon goes by the generator."""
    if recipe is None or not recipe.names_the_place:
        return story
    title = f'a "{recipe.preset.name}" dungeon' if recipe.preset else plan.title if plan else ""
    return evolve(story, title=title or story.title, intro="")


def corrected_rules(setup: Setup, rules: str | Path | Changes, warn: Warn = ignore) -> Rulebook:
    """The rules that a game would have had, had it been set up with these house rules."""
    rulebook = _with_house_rules(setup.scenario_rules or setup.rules, rules, warn)
    return _with_settings(setup.scenario, rulebook, filter(is_a_rule, setup.settings), ignore)[1]


def is_a_rule(setting: str) -> bool:
    rule, dot, _ = setting.partition("=")[0].strip().removeprefix("rules.").partition(".")
    return bool(dot) and rule.strip("\"' ") in fields_dict(Rulebook)


def _read_scenario(
    data: dict[str, Any], path: Path, packs: Changes, warn: Warn
) -> tuple[Scenario, Rulebook, dict[str, str]]:
    name = data.get("name", path.stem)
    sides, under = {}, amend(bundled_rules(), packs) if packs else bundled_rules()
    with Faults() as faults:
        with faults.at():
            others = [*_SIDES, *_VENUE, "rules", "mode", "objective", "villain"]
            story = record({"name": name, "title": name} | data, Scenario, others)
        for key, default in _SIDES.items():
            with faults.at(key):
                sides[key] = structure(data.get(key, default), str)
        with faults.at("rules"):
            changes = as_table(data.get("rules", {}))
            rules = amend(under, changes, lambda remark: warn(f"{path}: {remark}"))
    return evolve(story, name=one_line(story.name), title=one_line(story.title)), rules, sides


def _with_house_rules(rulebook: Rulebook, source: str | Path | Changes, warn: Warn) -> Rulebook:
    if isinstance(source, Mapping):
        label, changes = "house rules", source
    else:
        label, changes = label_of(Path(source)), read_house_rules(source, warn, rulebook)
    with in_file(label):
        return amend(rulebook, changes)


def _with_settings(
    story: Scenario,
    rulebook: Rulebook,
    settings: Iterable[str],
    warn: Warn,
    also: Iterable[str] = (),
) -> tuple[Scenario, Rulebook]:
    fields = plain(story)
    changes: dict[str, Any] = {}
    with Faults() as faults:
        for setting in settings:
            key, equals, text = (part.strip() for part in setting.partition("="))
            if not equals:
                faults.add(f'"{setting}" is not KEY=VALUE, like encounter_rating=4 or lair.w=3')
            elif key in fields:
                fields[key] = text if fields_dict(Scenario)[key].type is str else _value(text)
            elif key.count(".") >= MAX_KEY_PARTS:
                faults.add(f"a dotted key is over the limit of {MAX_KEY_PARTS} parts")
            elif "." in key:
                changes = merged(changes, _nested(key.removeprefix("rules."), _value(text)))
            else:
                faults.add(_unknown_setting(key, rulebook, also))
        with faults.at():
            story = structure(fields, Scenario)
        with faults.at():
            rulebook = amend(rulebook, changes, lambda remark: warn(f"setting: {remark}"))
    return story, rulebook


def _value(text: str) -> object:
    """A TOML value; or else text, since the shell has eaten the quotes around `2d6`."""
    try:
        return parse_toml(f"value = {text}")["value"]
    except InputError:
        return text


def _nested(dotted: str, value: object) -> dict[str, Any]:
    key, _, rest = dotted.partition(".")
    return {key.strip("\"' "): _nested(rest, value) if rest else value}


def _unknown_setting(key: str, rulebook: Rulebook, generators: Iterable[str]) -> str:
    fields = list(dict.fromkeys([*fields_dict(Scenario), *generators]))
    dotted = [f"{rule}.{name}" for rule, section in plain(rulebook).items() for name in section]
    related = (name for name in dotted if key in name.split("."))
    if meant := next(related, None) or nearest(key, [*fields, *dotted]):
        return f'unknown setting "{key}" (did you mean "{meant}"?)'
    return unknown("setting", key, [*fields, "or a rule's key such as lair.w"])


def _check_kit(figures: Iterable[Profile], rules: Rulebook) -> None:
    """A ready-made roster, or a saved dungeon, may have been made under other house rules."""
    with Faults() as faults:
        for figure in figures:
            for item in unknown_kit(figure, rules):
                weapon = item in figure.weapons
                kind, known = ("weapon", rules.weapons) if weapon else ("trait", rules.traits)
                faults.add(unknown(kind, item, known), figure.name)


def _check_party(party: Roster, rules: Rulebook) -> None:
    _check_kit(party.figures, rules)
    percent = max(row.result for row in rules.how_many.rows)
    if party.cv * percent > MAX_MUSTER_CV * 100:
        raise InputError(
            f"a party of {party.cv:,} CV could meet {percent}% of that, "
            f"and the limit for a muster is {MAX_MUSTER_CV:,} CV"
        )


def load_armies(army: str | Path, rules: Rulebook, warn: Warn = ignore) -> tuple[ArmyList, ...]:
    if str(army) == RANDOM:
        bundled.remark_on_namesake("army lists", RANDOM, warn)
        return tuple(load_army(name, rules) for name in bundled.names("armylists"))
    return (load_army(army, rules, warn),)
