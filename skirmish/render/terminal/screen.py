"""One decision of hand play on a terminal: map, party, what just happened, and the options."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from textwrap import wrap
from typing import Any

from attrs import frozen
from rich.cells import cell_len
from rich.text import Text

from skirmish.engine.view import View
from skirmish.model.chapters import Throw
from skirmish.model.decisions import Decision, Option, Verb
from skirmish.model.results import Status
from skirmish.model.state import ENEMY, Figure
from skirmish.modes.variant import variant_of
from skirmish.render.commentary import STYLES, Line
from skirmish.render.dangers import alarm_words
from skirmish.render.maps.crawl_text import explored_map
from skirmish.render.maps.fight_text import fight_map, labels
from skirmish.render.prompts import goal, label, prompt
from skirmish.render.rebuilt_state import RebuiltState
from skirmish.text.english import capital
from skirmish.text.safety import harmless

PANEL = 33
"""Columns for the party, beside the map."""
MOST_SHOWN = 9
_SHOWN = {Verb.NEXT: 0, Verb.FOCUS: 1, Verb.GUARD: 1, Verb.AMBUSH: 5} | dict.fromkeys(
    (Verb.WAY, Verb.CHOOSE, Verb.GIVE, Verb.PASS, Verb.PLAY, Verb.PERK, Verb.DROP, Verb.FETCH), 9
)
"""How many options of one verb or action may get a number. Two, unless it is listed here."""
_SPARED_FIRST = (Verb.ORDER, Verb.GO, Verb.LATER)
_NEVER_SPARED = (Verb.LEAVE, Verb.WAIT, Verb.FOLLOW, Verb.STOP, Verb.WITHDRAW, Verb.EACH, Verb.PERK)
_ASIDE: dict[str, Any] = {"initial_indent": "» ", "subsequent_indent": "  "}


@frozen
class Size:
    width: int = 80
    height: int = 24
    ascii_only: bool = False


def menu_of(view: View, decision: Decision) -> list[Option]:
    """The nine options that get a number: not forty skeletons, but the nearest and the Big Bad."""
    counted: Counter[str] = Counter()
    need: dict[Option, int] = {}
    for option in decision.options:
        if option.verb is Verb.DECLARE:
            need |= {option: 0} if option.label else {}
            continue
        counted[option.word] += 1
        nth, target, verb = counted[option.word], view.figures.get(option.subject), option.verb
        if target and target.big_bad:
            need[option] = min(nth, 2)
        elif nth <= _SHOWN.get(verb, 2):
            # A door is more of a choice than a second target is, or than rearranging the ranks.
            rank = 3 if verb in _SPARED_FIRST else 0 if verb in _NEVER_SPARED else nth
            need[option] = (rank + 1) // 2 if verb is Verb.WAY else rank
    kept = sorted(need, key=need.__getitem__)[:MOST_SHOWN]
    return [option for option in need if option in kept]


def screen(
    view: View,
    question: Decision | Throw,
    rebuilt: RebuiltState,
    news: Sequence[Line],
    size: Size,
    notes: Mapping[Option, str],
    lesson: str = "",
) -> Text:
    """It leaves one line of `size` for the player to type on."""
    menu = menu_of(view, question) if isinstance(question, Decision) else []
    asked = harmless(prompt(view, question))
    news = [line for line in news if not asked.startswith(line.text)]
    bottom = [
        *(Text(row, "green") for row in wrap(lesson, size.width, **_ASIDE)),
        *(Text(row, "bold") for row in wrap(asked, size.width)),
        *_choices(view, question, menu, notes, labels(rebuilt), size.width),
    ]
    top = _heading(view, rebuilt, size.width)
    room = size.height - len(top) - len(bottom) - 1
    ways = {int(o.subject): str(n) for n, o in enumerate(menu, 1) if o.verb is Verb.WAY}
    wanted = len(_news(news, size.width, room))
    board = _board(view, rebuilt, ways, size, max(7, room - min(wanted, max(4, room // 3))))
    told = _news(news, size.width, max(2, room - len(board)))
    page = Text("\n").join([*top, *board, *told, *bottom])
    if size.ascii_only:
        page.plain = page.plain.translate(str.maketrans("»─…", ">-~"))
    return page


def _heading(view: View, rebuilt: RebuiltState, width: int) -> list[Text]:
    """The clauses of a goal that the ruled line has no room for go under it."""
    under: list[str] = []
    gold = [f"{view.gold} gold"] if view.gold else []
    gold += filter(None, [harmless(alarm_words(view))])
    facts = [f"Turn {view.turn}"]
    if view.fight:
        foes = view.foes()
        facts.append(f"fight for {rebuilt.place(view.fight.area)}")
        facts.append(f"{len(foes)} {'enemy' if len(foes) == 1 else 'enemies'}")
        if reserves := sum(foe.square is None for foe in foes):
            facts[-1] += f" ({reserves} in reserve)"
    else:
        clauses = harmless(goal(view)).split("; ")
        while clauses and len(", ".join([*facts, "; ".join(clauses), *gold])) > width - 4:
            under.insert(0, clauses.pop())
        facts += filter(None, ["; ".join(clauses)])
    rows = [f"── {', '.join([*facts, *gold])} ".ljust(width, "─")]
    rows += wrap(capital("; ".join(under)), width, initial_indent="   ", subsequent_indent="   ")
    return [_fitted(Text(row, "blue"), width) for row in rows]


def _board(
    view: View, rebuilt: RebuiltState, ways: dict[int, str], size: Size, height: int
) -> list[Text]:
    beside = size.width >= 2 * PANEL
    width = size.width - PANEL - 1 if beside else size.width
    if rebuilt.fight:
        picture = fight_map(rebuilt, width, height, size.ascii_only)
    else:
        picture = explored_map(rebuilt, width, height, ways, size.ascii_only, view.party.id)
    left = list(picture.split("\n")) if picture else []
    right = _panel(view, rebuilt, height)
    if not beside or not left:
        return [*left, *right]
    rows = max(len(left), len(right))
    left, right = (side + [Text()] * (rows - len(side)) for side in (left, right))
    return [
        Text.assemble(row, " " * (width + 1 - row.cell_len), entry) if entry else row
        for row, entry in zip(left, right, strict=True)
    ]


def _panel(view: View, rebuilt: RebuiltState, height: int) -> list[Text]:
    tags = labels(rebuilt)
    parties = [view.party, *(g for g in view.groups.values() if g.side != ENEMY)]
    heroes = [hero for party in dict.fromkeys(parties) for hero in party.figures]
    bands = [view.groups[group] for group in view.fight.groups] if view.fight else []
    rows = [_hero(view, hero, tags.get(hero.id, "")) for hero in heroes]
    if len(rows) > height:
        rows[height - 1 :] = [Text(f"   and {len(rows) - height + 1} more: type party", "dim")]
    kinds: dict[str, list[Figure]] = {}
    for foe in (f for band in bands if band.side == ENEMY for f in band.ready):
        kinds.setdefault(capital(rebuilt.chief) if foe.big_bad else foe.profile.name, []).append(
            foe
        )
    for kind, foes in kinds.items():
        held = Counter(name for foe in foes for name, _ in foe.conditions)
        state = "".join(
            f", {name}" if n == len(foes) else f", {n} {name}" for name, n in held.items()
        )
        count = tags.get(foes[0].id, " 1") if len(foes) == 1 else f"{len(foes):2}"
        rows.append(_fitted(Text(f"{count} {harmless(kind + state)}", "red"), PANEL))
    return rows[:height]


def _hero(view: View, hero: Figure, tag: str) -> Text:
    mode, full = variant_of(view.mode), hero.profile.rep
    remark = mode.remark(view, hero)
    if hero.status is not Status.READY:
        state, style = mode.status(view, hero), "red" if hero.status is Status.OUT else "dim"
    else:
        state = f"Rep {hero.rep}" + (f"/{full}" if hero.rep < full else "")
        held = [harmless(name) for name, _ in hero.conditions] + ["drained"] * hero.casting_lost
        state = " ".join([state, *held[:1]])[: PANEL - 12]
        style = "yellow" if state != f"Rep {full}" else ""
    state = f"{state:7} {remark}" if remark and len(state) < 8 else state
    room = PANEL - 4 - max(len(state), 12)
    name = _fitted(Text(harmless(hero.name) + "*" * hero.profile.star), room)
    return Text.assemble(
        (f"{tag:2} ", "blue"), name, " " * (room + 1 - name.cell_len), (state, style)
    )


def _news(news: Sequence[Line], width: int, height: int) -> list[Text]:
    """The lines that matter most and fit, in the order that they happened."""
    rows = [wrap(line.text, width, subsequent_indent="  ") for line in news[-200:]]
    lines = news[-200:]
    if sum(map(len, rows)) > height:
        height -= 1
    kept, used = set(), 0
    for n in sorted(range(len(lines)), key=lambda n: (lines[n].weight, n), reverse=True):
        if used + len(rows[n]) <= height:
            kept.add(n)
            used += len(rows[n])
    shown = [Text(row, STYLES[lines[n].weight]) for n in sorted(kept) for row in rows[n]]
    if hidden := len(news) - len(kept):
        shown.append(Text(f"({hidden} more: type log to read all, why for the working)", "dim"))
    return shown


def _choices(
    view: View,
    question: Decision | Throw,
    menu: Sequence[Option],
    notes: Mapping[Option, str],
    tags: Mapping[str, str],
    width: int,
) -> list[Text]:
    if isinstance(question, Throw):
        return [Text("Type the dice, such as 1 3, or press Enter and the engine rolls.", "dim")]
    cells = [
        Text.assemble(
            (f"{n:2} ", "cyan"),
            harmless(label(view, question, option)),
            (f": {notes[option]}" if option in notes else "", "dim"),
        )
        for n, option in enumerate(menu, 1)
    ]
    more = len(question.options) - len(menu)
    words = {option.word: n for n, option in reversed(list(enumerate(menu, 1)))}
    aimed = (o for o in question.options if o not in menu and o.subject in tags and o.word in words)
    hint = f"{more} more: type options. " if more else ""
    if other := next(aimed, None):
        hint = f"Or name a target, as in {words[other.word]} {tags[other.subject]}. "
    stands = view.rules.standing_orders.stand
    hint += (
        f"Also: undo, {'step in, ' * stands}auto, advise, why, {'map, party, ' * (not hint)}help"
    )
    return [*_packed(cells, width), _fitted(Text(f"{hint}, quit", "dim"), width)]


def _packed(cells: Sequence[Text], width: int) -> list[Text]:
    """In reading order, with two to a row where both are short."""
    half = width // 2
    rows: list[Text] = []
    room = False
    for cell in cells:
        if room and cell.cell_len <= width - half:
            rows[-1] = Text.assemble(rows[-1], " " * (half - rows[-1].cell_len), cell)
            room = False
        else:
            rows += _folded(cell, width)
            room = cell.cell_len < half
    return rows


def _folded(cell: Text, width: int) -> list[Text]:
    """What runs over goes on under the option's words, clear of its number."""
    if cell.cell_len <= width:
        return [cell]
    breaks = accumulate(map(len, wrap(cell.plain[3:], max(1, width - 3), drop_whitespace=False)))
    first, *rest = cell.divide([3 + at for at in breaks][:-1])
    rows = [first, *(Text("   ") + row[row.plain.startswith(" ") :] for row in rest)]
    return [_fitted(row, width) for row in rows]


def _fitted(text: Text, width: int) -> Text:
    if cell_len(text.plain) > width:
        text.truncate(width, overflow="ellipsis")
    return text
