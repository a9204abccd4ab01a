"""What well-formed powers must also satisfy: every name is known, and keys that go together do."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Annotated, Any, get_args, get_origin, is_typeddict

from skirmish.data import pictures
from skirmish.dice.expression import Dice, Span
from skirmish.dice.tables import RollTable, Row
from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Fault
from skirmish.formats.files.typed_tables import keys_of
from skirmish.model import powers
from skirmish.model.places import Find
from skirmish.model.powers import Action, Effect, Filter, Modifier, Objective, Trigger
from skirmish.model.rulebook import Rulebook, Trait
from skirmish.model.setup import Scenario, Setup
from skirmish.modes.variant import variant_of
from skirmish.rules.explanations import rule_ids
from skirmish.rules.figures.abilities import unknown_kit
from skirmish.rules.figures.bestiary import summons
from skirmish.rules.figures.short_keys import grants_of

Place = tuple[str, ...]

_GOES_WITH = {
    "for": ("gain", "lose"),
    "add": ("count",),
    "rows": ("roll",),
    "roll": ("rows",),
    "then": ("test", "roll", "challenge"),
    "do": ("each",),
    "each": ("do",),
    "news": ("tell",),
    "extra_die": ("test",),
    "tally": ("test",),
    **dict.fromkeys(("pass2", "pass1", "pass0", "needs", "results", "read_as"), ("test",)),
}
_MOST_UPSHOTS = 11
_ONLY_HOW = {"to", "if"}
_DANGERS = attrgetter("villains", "door", "alarm", "trap_kinds")


def in_the_rules(rules: Rulebook, sound: Rulebook | None = None) -> Iterator[Fault]:
    """What is as it was in `sound`, whose names must all be here still, is passed over."""
    for name in rules.spells.known:
        yield from _faults(name, powers.ActionName, rules, ("spells", "known"))
    for name, trait in _changed("traits", rules, sound):
        for key, kind, values in (
            ("modifiers", Modifier, trait.modifiers),
            ("triggers", Trigger, trait.triggers),
            ("grants", powers.ActionName, trait.grants),
            ("immune", powers.TraitName, trait.immune),
        ):
            yield from _faults(list(values), kind, rules, ("traits", name, key))
        yield from _on_its_counter(name, trait)
    for name, action in _changed("actions", rules, sound):
        if not name or ":" in name:
            yield Fault(f'"{name}" cannot be a name: use words, with no colon', ("actions",))
        yield from _faults(action, Action, rules, ("actions", name))
    if not sound or _DANGERS(rules) != _DANGERS(sound):
        yield from _in_the_dangers(rules)
    for name, find in _changed("finds", rules, sound):
        yield from _faults(find, Find, rules, ("finds", name))
    for name, profile in _changed("figures", rules, sound):
        for item in unknown_kit(profile, rules):
            known = [*rules.weapons, *rules.traits]
            yield Fault(unknown("weapon or trait", item, known), ("figures", name))


def _changed(section: str, rules: Rulebook, sound: Rulebook | None) -> Iterator[tuple[str, Any]]:
    old = getattr(sound, section, {})
    return (each for each in getattr(rules, section).items() if each[1] != old.get(each[0]))


def _on_its_counter(name: str, trait: Trait) -> Iterator[Fault]:
    if len(trait.mark) > 2:
        yield Fault("a mark is one or two characters", ("traits", name, "mark"))
    if trait.picture and trait.picture not in (drawn := pictures()["pictures"]):
        yield Fault(unknown("picture", trait.picture, drawn), ("traits", name, "picture"))


def _in_the_dangers(rules: Rulebook) -> Iterator[Fault]:
    for key in ("traits", "powers", "weaknesses"):
        names = list(getattr(rules.villains, key))
        yield from _faults(names, powers.TraitName, rules, ("villains", key))
    for name, way in rules.door.ways.items():
        yield from _faults(way.when, Filter, rules, ("door", "ways", name, "when"))
        if not 0 < len(way.results) <= _MOST_UPSHOTS or way.results[0].toll:
            cause = f"give it from 1 to {_MOST_UPSHOTS}, the first with no toll"
            yield Fault(cause, ("door", "ways", name, "results"))
    for place, effects in _effects_of_dangers(rules):
        yield from _faults(list(effects), Effect, rules, place)


def _effects_of_dangers(rules: Rulebook) -> Iterator[tuple[Place, Sequence[Effect]]]:
    for name, stage in rules.alarm.stages.items():
        yield ("alarm", "stages", name, "do"), stage.do
        yield ("alarm", "stages", name, "meeting"), stage.meeting
    for name, kind in rules.trap_kinds.kinds.items():
        yield ("trap_kinds", "kinds", name, "do"), kind.do
    for name, way in rules.door.ways.items():
        yield from ((("door", "ways", name, "results"), each.do) for each in way.results)


def in_the_scenario(scenario: Scenario, rules: Rulebook) -> Iterator[Fault]:
    yield from _faults(list(scenario.triggers), Trigger, rules, ("triggers",))
    yield from _faults(list(scenario.objectives), Objective, rules, ("objectives",))


def in_the_mode(setup: Setup) -> Iterator[Fault]:
    for name, effects in variant_of(setup.mode).effects.items():
        yield from _faults(list(effects), Effect, setup.rules, ("mode", name))


def in_the_summonses(setup: Setup) -> Iterator[Fault]:
    """Those of the powers that can come into this game. Each must name a figure that it has."""
    for place, effects in powers_in_play(setup):
        for effect in powers.every_effect(effects):
            try:
                if "summon" in effect:
                    summons(effect["summon"], setup.armies, setup.rules)
            except InputError as error:
                yield Fault(str(error), (*place, "summon"))


def powers_in_play(setup: Setup) -> Iterator[tuple[Place, Sequence[Effect]]]:
    """The scenario's, and those of every trait that its figures have or may come by."""
    rules = setup.rules
    listed = [row.result for army in setup.armies for row in army.table.rows]
    figures = [*setup.party.figures, *listed, *rules.figures.values()]
    figures += [setup.villain.profile] if setup.villain else []
    figures += dict.fromkeys(
        m for entry in (setup.plan.key if setup.plan else ()) for m in entry.monsters
    )
    traits = [name for profile in figures for name in profile.traits]
    traits += [row.result for row in rules.magic_items.rows]
    due = [(("triggers",), each.get("do", [])) for each in setup.scenario.triggers]
    found: list[tuple[Place, Sequence[Effect]]] = list(due)
    for each in setup.scenario.objectives:
        found.append((("objectives",), [*each.get("when_met", ()), *each.get("when_lost", ())]))
    found += [(("mode", name), do) for name, do in variant_of(setup.mode).effects.items()]
    found += _effects_of_dangers(rules)
    if rules.villains.rolled:
        traits += [*rules.villains.traits, *rules.villains.powers, *rules.villains.weaknesses]
    found += [(("finds", n), [{"choose": each["choose"]}]) for n, each in rules.finds.items()]
    seen = set()
    while traits or found:
        if found:
            place, effects = found.pop()
            yield place, effects
            for effect in powers.every_effect(effects):
                traits += filter(None, (effect.get("gain"), effect.get("give")))
        elif (name := traits.pop()) not in seen and (trait := rules.traits.get(name)):
            seen.add(name)
            found += [(("traits", name), each.get("do", [])) for each in trait.triggers]
            found += [(("actions", a), rules.actions[a]["do"]) for a in grants_of(trait, rules)]


def _faults(value: Any, kind: Any, rules: Rulebook, place: Place) -> Iterator[Fault]:
    """Walk a value that has passed as `kind`, or a list of such."""
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            row = (f"row {number}",) if isinstance(item, dict) else ()
            yield from _faults(item, kind, rules, (*place, *row))
    elif is_typeddict(kind) and isinstance(value, dict):
        yield from (Fault(cause, place) for cause in _MUST.get(kind, _nothing)(value))
        for key, item in value.items():
            yield from _faults(item, keys_of(kind)[key], rules, (*place, key))
    elif get_origin(kind) is dict:
        for key, item in value.items():
            yield from _faults(item, get_args(kind)[1], rules, (*place, key))
    elif get_origin(kind) is Annotated:
        noun = get_args(kind)[1]
        names: dict[object, Collection[str]] = {"trait": rules.traits, "action": rules.actions}
        names["find"] = rules.finds
        known = rule_ids() if noun == "rule" else names.get(noun)
        if known is not None and value not in known:
            yield Fault(unknown(noun, value, known), place)
    else:
        # Of a list or a union, only one part names anything.
        named = (part for part in get_args(kind) if is_typeddict(part) or get_origin(part))
        if (part := next(named, None)) and not isinstance(value, int):
            yield from _faults(value, part, rules, place)


def _nothing(value: Any) -> Iterator[str]:
    yield from ()


def _effect(effect: Mapping[str, Any]) -> Iterator[str]:
    for key, partners in _GOES_WITH.items():
        if key in effect and effect.keys().isdisjoint(partners):
            yield f'"{key}" goes with ' + " or ".join(f'"{partner}"' for partner in partners)
    if effect.keys() <= _ONLY_HOW:
        yield "this does nothing: give it an effect, such as rep, hit or gain"
    if effect.get("choose") == []:
        yield '"choose" needs something to choose from'
    if "roll" in effect and "rows" in effect:
        try:
            rows = [Row(Span.parse(str(row["roll"])), None) for row in effect["rows"]]
            RollTable(rows, Dice.parse(effect["roll"]))  # type: ignore[arg-type]
        except InputError as error:
            yield str(error)


def _joiners(who: powers.Joiners) -> Iterator[str]:
    if not all(
        name.strip() and name.isprintable() for name in (who["called"], *who.get("names", ()))
    ):
        yield '"called" and each of "names" must be a name, on one line'


def _modifier(modifier: Modifier) -> Iterator[str]:
    if ("add" in modifier) == ("set" in modifier):
        yield 'give it "add" or "set"'


def _filter(wanted: Filter) -> Iterator[str]:
    if wanted.keys() & {"at_least", "at_most"} and not wanted.keys() & {"counter", "party", "turn"}:
        yield '"at_least" and "at_most" go with "counter"'


def _trigger(trigger: Trigger) -> Iterator[str]:
    lightens = any("lighten" in effect for effect in powers.every_effect(trigger.get("do", ())))
    if "label" in trigger and trigger["on"] != "works":
        yield '"label" goes with "works"'
    if lightens and trigger["on"] != "would_fall":
        yield '"lighten" works only on "would_fall"'


def _action(action: Action) -> Iterator[str]:
    if "against" in action and "roll" not in action:
        yield '"against" goes with "roll"'
    if "burst" in action["target"] and action["target"].get("group"):
        yield 'give its target "burst" or "group", and not both'


_MUST: dict[Any, Any] = {
    Effect: _effect,
    Find: _effect,
    powers.Joiners: _joiners,
    Modifier: _modifier,
    Filter: _filter,
    Trigger: _trigger,
    Action: _action,
}
