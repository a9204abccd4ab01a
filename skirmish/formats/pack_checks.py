"""Finding every fault that can be found in a pack without playing it."""

from attrs import frozen

from skirmish.errors import InputError, nearest, unknown
from skirmish.formats.dungeons.presets import load_preset, load_stocking
from skirmish.formats.files import shelf
from skirmish.formats.files.faults import Warn, in_file
from skirmish.formats.files.shelf import KINDS, LISTS, MANIFEST, Pack
from skirmish.formats.files.strict import plain
from skirmish.formats.packs.contents import noted, read_rules
from skirmish.formats.packs.laying import rules_for
from skirmish.formats.packs.opening import contents
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rules.renaming import named_in
from skirmish.formats.rules.rulebook import NAMED
from skirmish.formats.scenarios import load_setup
from skirmish.model.profile import ArmyList
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup
from skirmish.rules.figures.bestiary import summons
from skirmish.text.safety import one_line


@frozen
class Sound:
    """A pack with no faults, and the games that use it."""

    pack: Pack
    rules: Rulebook
    armies: list[ArmyList]
    games: dict[str, Setup]
    """Its scenarios, and the lair with each of its rosters and lists, by their files."""


def check(pack: Pack, warn: Warn) -> Sound:
    """Raises all its faults together, a line each."""
    for remark in _passed_over(pack):
        warn(remark)
    with shelf.using([pack]):
        pack.changes, faults = read_rules(pack, warn)
        rules, games = rules_for(), {}
        sound = not faults
        for path in pack.files("scenarios").values():
            with noted(faults):
                games[f"scenarios/{path.name}"] = load_setup(path, warn=warn)
        armies = [load_army(path, rules) for path in pack.files("armylists").values() if sound]
        for path in pack.files("generators").values():
            with noted(faults):
                load_preset(path)
        for path in pack.files("stockings").values():
            with noted(faults):
                load_stocking(path)
        faults += _lost_names(pack, rules, sound)
        if faults:
            raise InputError("\n".join(dict.fromkeys(faults)))
        for kind, key in (("rosters", "party"), ("armylists", "army")):
            for path in pack.files(kind).values():  # type: ignore[arg-type]
                games[f"{kind}/{path.name}"] = load_setup(**{key: path})  # type: ignore[arg-type]
        return Sound(pack, rules, armies, games or {"rules": load_setup()})


def _lost_names(pack: Pack, rules: Rulebook, has_its_figures: bool) -> list[str]:
    faults: list[str] = []
    known = [name for kind in NAMED for name in getattr(rules, kind)]
    for old, new in pack.manifest.renamed.items():
        if one_line(new).lower() not in known:
            cause = unknown("trait, weapon or action", new, known)
            faults.append(one_line(f"{pack.folder / MANIFEST}: renamed.{old}: {cause}"))
    for kind in ("traits", "actions") if has_its_figures else ():
        for name, item in getattr(rules, kind).items():
            for words in named_in(plain(item), {"summon"}):
                with noted(faults), in_file(f"{_home_of(pack, name)}: {kind}.{name}.summon"):
                    summons(words, (), rules)
    return faults


def _home_of(pack: Pack, name: str) -> str:
    files = pack.files("rules").values()
    having = (p for p in files if name.encode() in p.read_bytes().lower())
    return str(next(having, pack.folder / "rules"))


def _passed_over(pack: Pack) -> list[str]:
    """Files that look as if they were meant to be read, and are not."""
    read = {path for kind in KINDS for path in pack.files(kind).values()}
    remarks = []
    for path in contents(pack.folder):
        top, *rest = path.relative_to(pack.folder).parts
        meant = path.suffix.lower() == LISTS[0] or (top in KINDS and ".toml" in path.name.lower())
        if path in read or not meant or top == MANIFEST or (top == "scenarios" and len(rest) > 1):
            continue
        if rest and top not in KINDS and (close := nearest(top, KINDS)):
            raise InputError(f'{pack.folder / top}: unknown folder (did you mean "{close}"?)')
        where = f"a pack's files end in .toml, and go in {', '.join(KINDS)}"
        remarks.append(one_line(f"{path} is not read: {where}"))
    return remarks
