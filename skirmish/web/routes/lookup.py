"""All that can be looked up: the rules, and what the game and its packs hold."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from fastapi import APIRouter

from skirmish.dice.tables import Basis
from skirmish.errors import InputError
from skirmish.formats.catalogue import every_army
from skirmish.formats.files import shelf
from skirmish.formats.files.faults import ignore
from skirmish.formats.packs.laying import rules_for
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.profile import ALONE, ArmyList, Profile
from skirmish.model.rulebook import Rulebook
from skirmish.render.power_words import action_words, trait_words
from skirmish.render.terminal.rulebook import is_changed, table_rows, trait_numbers
from skirmish.render.terminal.statlines import kit
from skirmish.rules.explanations import explain
from skirmish.rules.figures.short_keys import grants_of
from skirmish.text.english import spaced
from skirmish.web.views.study import EntryReply

router = APIRouter(tags=["looking up"])

_LISTS = ("weapons", "traits", "actions")
"""Their rows are entries of their own."""
_FACTS = {"price": "{:,} gold", "ac": "AC {:+}", "cv": "CV {:+}"}


@router.get("/lookup")
def lookup() -> list[EntryReply]:
    """Every rule, army, monster, spell, weapon and trait, with what each pack adds or changes."""
    return _everything(shelf.last_changes())


@lru_cache(maxsize=1)
def _everything(while_unchanged: object) -> list[EntryReply]:
    entries = [*_in_the_rules(bundled_rules())]
    for pack in shelf.added():
        with suppress(InputError), shelf.using([pack]):
            for entry in [each for each in _in_the_rules(rules_for()) if each not in entries]:
                entry.facts.append(f"with the pack {pack.name}")
                entries.append(entry)
    armies = every_army(ignore).values()
    rows = {row.result.alone(): row for army in armies for row in army.table.rows}
    for profile, row in rows.items():
        lists = [a.name for a in armies if any(r.result.alone() == profile for r in a.table.rows)]
        entries.append(_monster(profile, row.basis, lists))
    entries += map(_army, armies)
    names = {entry.name for entry in entries}
    for entry in entries:
        # Such as "crew 2", which is a number and no trait.
        entry.facts += [name for name in entry.see if name not in names]
        entry.see = [name for name in entry.see if name in names]
    return entries


def _in_the_rules(rules: Rulebook) -> Iterator[EntryReply]:
    explanations = explain(rules)
    for rule, words in explanations.items():
        own = rule not in _LISTS
        basis = Basis.HOUSE if own and is_changed(rule, rules, bundled_rules()) else words.basis
        table = table_rows(rule, rules) if own else []
        yield EntryReply(
            section="rule", name=words.title, text=words.text, basis=basis, table=table
        )
    for name, impact, notes, marked in table_rows("weapons", rules)[1:]:
        facts = [f"Impact {impact}", *filter(None, notes.split(", "))]
        yield EntryReply(section="weapon", name=name, basis=Basis(marked), facts=facts)
    grants = {name: grants_of(trait, rules) for name, trait in rules.traits.items()}
    for name, trait in rules.traits.items():
        kind = "item" if trait.price and trait.kind == "power" else trait.kind
        yield EntryReply(
            section="spell to learn" if kind == "spell" else kind,
            name=name,
            text=trait_words(trait),
            basis=trait.basis,
            facts=[_fact(*each.split()) for each in trait_numbers(trait)],
            see=[*grants[name]],
        )
    for name, action in rules.actions.items():
        as_ruled = name in explanations and action == bundled_rules().actions.get(name)
        yield EntryReply(
            section="spell" if action.get("roll") == "casting" else "action",
            name=name,
            text=action_words(action),
            basis=explanations[name].basis if as_ruled else Basis.HOUSE,
            see=[trait for trait in grants if name in grants[trait]],
        )
    yield from (_monster(profile, Basis.HOUSE, []) for profile in rules.figures.values())


def _fact(key: str, number: str) -> str:
    sign = "+" * key.endswith(("_dice", "impact", "move"))
    return _FACTS.get(key, f"{spaced(key).capitalize()} {{:{sign}}}").format(int(number))


def _army(army: ArmyList) -> EntryReply:
    table: list[tuple[str, ...]] = [
        (str(army.table.dice), "Figure", "Rep", "AC", "Weapons and traits")
    ]
    for row in army.table.rows:
        p = row.result
        name = p.name if p.appearing == ALONE else f"{p.appearing} × {p.name}"
        table.append((str(row.roll), name, str(p.rep), str(p.ac), kit(p)))
    return EntryReply(
        section="army",
        name=army.name,
        text=army.description,
        basis=Basis.HOUSE,
        table=table,
        see=[row.result.name for row in army.table.rows],
    )


def _monster(p: Profile, basis: Basis, armies: list[str]) -> EntryReply:
    numbers = {"Rep": p.rep, "Hardiness": p.hardiness, "AC": p.ac, "Move": p.move, "CV": p.cv}
    facts = [f"{stat} {number}" for stat, number in numbers.items()]
    see = [*p.weapons, *p.traits, *armies]
    return EntryReply(
        section="monster", name=p.name, text=p.notes, basis=basis, facts=facts, see=see
    )
