"""The tables and army lists that a campaign takes from packs, and keeps."""

import json
from pathlib import Path
from typing import Any

from skirmish.campaign.house_tables import check_tables, tables
from skirmish.formats.files import bundled, shelf
from skirmish.formats.files.faults import in_file
from skirmish.formats.files.reading import label_of, read_toml
from skirmish.formats.files.strict import plain
from skirmish.formats.packs.laying import house_rules_for
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rules.renaming import named_in
from skirmish.formats.rules.rulebook import merged, rules_from
from skirmish.model.warband import Warband
from skirmish.warband.house_rules import change_rules


def with_own_tables(band: Warband, path: Path | None) -> tuple[Warband, dict[str, Any]]:
    """The tables of the packs given, with a file's over them; and the band with their rules."""
    had = band.world.house_tables if band.world else {}
    files = [file for pack in shelf.given() for file in pack.files("campaign").values()]
    own = {} if path else dict(had)
    for file in [*files, *filter(None, [path])]:
        with in_file(label_of(file)):
            # A date is nothing that the tables hold, and as text it is refused in the usual words.
            own = merged(own, json.loads(json.dumps(read_toml(file), default=str)))
    theirs = [f"{pack.name}/{name}" for pack in shelf.given() for name in pack.files("armylists")]
    if theirs and "armies" not in own:
        usual = tables().armies
        own["armies"] = [*usual, *theirs * max(1, len(usual) // len(theirs))]
    with in_file(label_of(path or next(iter(files), Path("campaign")))):
        lists = dict(had.get("lists", {}))
        wanted = set(named_in(own, {"army", "armies"})) - {"", *bundled.names("armylists"), *lists}
        found = {name: at for name in sorted(wanted) if (at := _in_a_pack(name))}
        changes = house_rules_for(kept=band.house_rules)
        for file in found.values():
            changes = house_rules_for(army=file, kept=changes)
        rules = rules_from(changes)
        lists |= {name: plain(load_army(file, rules)) for name, file in found.items()}
        own |= {"lists": lists} if lists else {}
        check_tables(own, rules)
    return band if changes == band.house_rules else change_rules(band, changes).band, own


def _in_a_pack(name: str) -> Path | None:
    """A name in the tables is never taken for a path."""
    return next(
        (
            file
            for pack in sorted(shelf.available(), key=lambda pack: pack not in shelf.given())
            for stem, file in pack.files("armylists").items()
            if name == f"{pack.name}/{stem}"
            or (name == stem and (pack in shelf.given() or name in bundled.every_name("armylists")))
        ),
        None,
    )
