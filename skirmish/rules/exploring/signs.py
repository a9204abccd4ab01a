"""What the party learns of the villain, from its name to its last words."""

from collections.abc import Callable, Sequence

from attrs import frozen

from skirmish.model.dungeon import AreaKind
from skirmish.model.events import Said, TableRolled
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.results import Status, VillainFate
from skirmish.model.state import Group
from skirmish.rules.table import Table
from skirmish.text.english import a, common

RULE = "villains"
FATES = {Status.READY: VillainFate.STANDS, Status.FLED: VillainFate.ESCAPED}
"""By its status. Otherwise it is slain."""


@frozen
class VillainNamed(ModeEvent):
    """The villain, of the kind `figure`. Its `power` and `weakness` are traits, as yet unknown."""

    event = "villain_named"
    essential = True
    name: str
    figure: str
    motive: str
    power: str
    weakness: str

    def words(self, name: Callable[[str], str]) -> str:
        kind = f", {a(common(self.figure))}" * (self.figure != self.name)
        return f"Behind it all is {self.name}{kind}. {self.motive}".strip()


@frozen
class SignFound(ModeEvent):
    """A sign of the villain, in an `area`; or with none, a rumour. It may tell its `weakness`."""

    event = "sign_found"
    area: int | None
    text: str
    weakness: bool

    @property
    def essential(self) -> bool:  # type: ignore[override]
        return self.weakness

    def words(self, name: Callable[[str], str]) -> str:
        return self.text


@frozen
class VillainParted(ModeEvent):
    """A fight with the villain has ended in its `fate`. `say` is any last word of its own."""

    event = "villain_parted"
    essential = True
    figure: str
    fate: VillainFate
    say: str

    @property
    def notable(self) -> bool:  # type: ignore[override]
        return bool(self.say)

    def words(self, name: Callable[[str], str]) -> str:
        return self.say or f"The fate of {name(self.figure)}: {self.fate}."


def name_the_villain(table: Table) -> None:
    if (villain := table.setup.villain) and (villain.motive or villain.signs):
        motive = villain.spoken(villain.motive)
        facts = (villain.profile.name, motive, villain.power, villain.weakness)
        table.emit(VillainNamed, RULE, villain.name, *facts)


def look_for_a_sign(table: Table, area: int) -> None:
    """In a new chamber. The first has one for certain."""
    state, villain = table.state, table.setup.villain
    if not villain or state.main_body_met or not state.party.ready:
        return
    left = villain.signs[state.signs_found :]
    skipped = bool(left) and state.weakness_known and left[0] == villain.clue
    if len(left) <= skipped or state.dungeon.areas[area].kind is not AreaKind.CHAMBER:
        return
    if state.signs_found:
        die = table.d6(RULE, None)
        found = die <= table.rules.villains.sign_on
        table.emit(TableRolled, RULE, (die,), die, "a sign" if found else "no sign")
        if not found:
            return
    state.signs_found += 1 + skipped
    _learn(table, area, left[skipped], left[skipped] == villain.clue)


def overhear(table: Table) -> None:
    villain = table.setup.villain
    if villain and villain.clue and not table.state.weakness_known:
        lore = table.rules.villains.weaknesses.get(villain.weakness)
        _learn(table, None, (lore and lore.rumour) or villain.clue, True)


def _learn(table: Table, area: int | None, words: str, weakness: bool) -> None:
    assert table.setup.villain
    table.state.weakness_known |= weakness
    table.emit(SignFound, RULE, area, table.setup.villain.spoken(words), weakness)


def greet(table: Table, band: Group) -> None:
    villain = table.setup.villain
    if villain and villain.text and "greeted" not in table.state.fired:
        table.state.fired.append("greeted")
        table.emit(
            Said, "big_bad", next(f.id for f in band.figures if f.big_bad), None, None, villain.text
        )


def see_off(table: Table, enemies: Sequence[Group], won: bool) -> None:
    """A fight is over. The villain has the last word, once, however it went."""
    villain = table.setup.villain
    chief = villain and next((f for band in enemies for f in band.figures if f.big_bad), None)
    if not (villain and chief):
        return
    fate = FATES.get(chief.status, VillainFate.SLAIN)
    words = villain.parting if won else villain.gloat
    if (key := f"{RULE}:{fate}") not in table.state.fired:
        table.state.fired.append(key)
        say = villain.spoken(villain.last_words if fate is VillainFate.SLAIN else words)
        table.emit(VillainParted, RULE, chief.id, fate, say)
