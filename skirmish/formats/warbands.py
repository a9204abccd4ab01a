"""A warband as JSON: the export that loses nothing, and what `--json` prints."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from skirmish.errors import InputError
from skirmish.formats.campaigns import holds_together
from skirmish.formats.files.faults import in_file
from skirmish.formats.files.reading import decode, label_of, read_bytes
from skirmish.formats.files.strict import as_list, plain, structure
from skirmish.formats.files.writing import write_text
from skirmish.formats.rosters.figures import figure_json
from skirmish.formats.rules.rulebook import rules_from
from skirmish.model.chapters import FORMAT
from skirmish.model.limits import MAX_EXPORT_BYTES, MAX_PARTY
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Aftermath, Member, Page, Standing, Warband
from skirmish.rules.figures.abilities import unknown_kit
from skirmish.store.upgrades import upgraded
from skirmish.text.calendar import month_name
from skirmish.text.safety import one_line

KIND = "skirmish warband"


def write_export(ledger: Sequence[Page], path: str | Path) -> None:
    """A page a line, so that two exports of a band can be compared."""
    pages = ",\n".join(json.dumps(plain(page), ensure_ascii=False) for page in ledger)
    write_text(path, f'{{"kind": "{KIND}", "version": {FORMAT}, "ledger": [\n{pages}\n]}}\n')


def read_export(path: Path) -> list[Page]:
    """Every page is checked, since undo can make any of them the band."""
    pages: list[Page] = []
    house_rules: dict[str, Any] = {}
    rules = rules_from()
    with in_file(label_of(path)):
        for number, data in enumerate(_ledger(read_bytes(path, MAX_EXPORT_BYTES)), 1):
            with in_file(f"entry {number}"):
                page = structure(data, Page)
                if page.band.house_rules != house_rules:
                    house_rules = page.band.house_rules
                    rules = rules_from(house_rules)
                _check(page, rules)
            pages.append(page)
        if not pages:
            raise InputError("the ledger is empty")
    return pages


def _ledger(raw: bytes) -> list[Any]:
    not_ours = InputError(
        "this is not an exported warband",
        to_type="For a roster: skirmish warband new NAME --from FILE",
    )
    text = decode(raw)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        damaged = f"this export is damaged or cut short: {error}"
        raise InputError(damaged) if KIND in text[:100] else not_ours from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise not_ours
    written_in = structure(data.get("version"), int)
    if written_in > FORMAT:
        raise InputError("this was exported by a newer version of Skirmish: upgrade to import it")
    try:
        return [upgraded("page", page, max(written_in, 1)) for page in as_list(data.get("ledger"))]
    except (LookupError, TypeError, AttributeError):
        raise InputError("this export is damaged: an entry is not a page of a ledger") from None


def _check(page: Page, rules: Rulebook) -> None:
    band = page.band
    everyone = (*band.members, *page.departed)
    profiles = [member.profile for member in band.members] + [
        offer.profile for offer in band.offers
    ]
    all_profiles = [*profiles, *(member.profile for member in page.departed)]
    ids = {member.id for member in everyone}
    names = {member.profile.name.casefold() for member in band.members}
    for name in (band.name, *(profile.name for profile in all_profiles)):
        if not name or name != one_line(name):
            raise InputError(f'"{name[:60]}" is not a name')
    for profile in profiles:
        if missing := unknown_kit(profile, rules):
            raise InputError(f'{profile.name} has "{missing[0]}", which its rules do not')
    faults = {
        "the stash has something that its rules do not": any(
            thing.item not in rules.traits | rules.weapons for thing in band.stash
        ),
        f"there are over {MAX_PARTY} figures": len(band.members) > MAX_PARTY,
        "two figures share a name or an id": len(ids) < len(everyone)
        or len(names) < len(band.members),
        'a figure\'s id is above "enlisted"': max(ids, default=0) > band.enlisted,
        "the marching order repeats": len(set(band.marching_order)) < len(band.marching_order),
        "a member is dead or retired": any(member.standing.gone for member in band.members),
        "one of the departed has not gone": not all(m.standing.gone for m in page.departed),
        "a column is not a heading and a value": any(
            len(column) != 2 for profile in all_profiles for column in profile.columns
        ),
        "the campaign's map is broken": band.world and not holds_together(band.world),
        "an adventure has no figures": page.aftermath and not page.aftermath.figures,
    }
    if found := [cause for cause, is_so in faults.items() if is_so]:
        raise InputError(found[0])


def member_json(member: Member) -> dict[str, Any]:
    career = member.career
    left = None if career.left is None else month_name(career.left)
    dated = plain(career) | {"joined": month_name(career.joined), "left": left}
    now = {"status": member.standing.value, "resting": member.resting, "owed": list(member.owed)}
    return figure_json(member.profile) | now | {"career": dated}


def warband_json(
    band: Warband,
    gone: Sequence[Member],
    away_in: str | None,
    shown: Callable[[Member], dict[str, Any]] = member_json,
) -> dict[str, Any]:
    return {
        "name": band.name,
        "cv": band.cv,
        "figures": [shown(member) for member in band.members],
        "adventures": band.adventures,
        "gold": band.gold,
        "fallen": [shown(member) for member in gone if member.standing is Standing.DEAD],
        "retired": [shown(member) for member in gone if member.standing is Standing.RETIRED],
        "date": month_name(band.month),
        "game": away_in,
        "offers": [{"number": offer.number} | figure_json(offer.profile) for offer in band.offers],
        "house_rules": band.house_rules,
        "quests_won": band.quests_won,
        "stash": [thing.item for thing in band.stash],
    }


def aftermath_json(aftermath: Aftermath) -> dict[str, Any]:
    figures = [
        {
            "name": figure.after.name,
            "before": figure_json(figure.before),
            "after": figure_json(figure.after),
            **{key: getattr(figure, key) for key in ("kills", "wounds", "cheated_death", "death")},
            "news": list(figure.news),
            "rolls": [
                {key: getattr(roll, key) for key in ("stat", "die", "before", "after")}
                for roll in figure.rolls
            ],
        }
        for figure in aftermath.figures
    ]
    facts: dict[str, Any] = plain(aftermath) | {"figures": figures}
    return {"date": month_name(facts.pop("month"))} | facts


def ledger_json(ledger: Sequence[Page], first: int = 1, gold: int = 0) -> list[dict[str, Any]]:
    """For pages from the middle of a ledger, give the `first` one's number and the gold before."""
    golds = [gold, *(page.band.gold for page in ledger)]
    return [
        {
            "number": number,
            "date": month_name(page.month),
            "text": page.text,
            "gold": page.band.gold,
            "payments": plain(page.accounts(before)),
            "cv": page.band.cv,
            "adventure": page.aftermath and aftermath_json(page.aftermath),
        }
        for number, (page, before) in enumerate(zip(ledger, golds, strict=False), first)
    ]


def history_json(ledger: Sequence[Page], gone: Sequence[Member]) -> dict[str, Any]:
    band = ledger[-1].band
    careers = [member_json(member) for member in (*band.members, *gone)]
    return {"name": band.name, "ledger": ledger_json(ledger), "figures": careers}
