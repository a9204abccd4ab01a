"""The figure that a name, a Rep or a stat line stands for."""

import re
from collections import Counter
from collections.abc import Sequence

from attrs import evolve, frozen

from skirmish.errors import InputError, nearest, unknown
from skirmish.formats.files import bundled
from skirmish.formats.files.faults import Warn, ignore, in_file
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rosters.figures import read_figure
from skirmish.formats.rosters.lines import read_lines
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.model.powers import TraitKind
from skirmish.model.profile import MAX_REP, ArmyList, Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup
from skirmish.odds.scene import StagedFigure
from skirmish.rules.figures.abilities import abilities_of
from skirmish.text.safety import folded, one_line

HELP = """\
\b
A FIGURE is any of:
  charles                    a name in the party or the army, or its start
  4                          a plain figure of that Rep, with a sword and AC 2
  "Ogre, Rep 5, AC 4, 2hw"   a stat line
Add :dazzled, :defended or any other condition or trait, :drained (a casting
die lost) or :-1 (Rep lost).
"""

_MARK = re.compile(r":(\s*)(-\d{1,3}|[^:,\s-][^:,]*)$")
_DRAINED = "drained"
_PLAIN_KIT = ("sword",)


@frozen
class Nameable:
    """Who can be named."""

    setup: Setup
    any_army: bool
    """No list was asked for, so a bundled list's figure may be named in full."""
    warn: Warn = ignore
    foes: tuple[Profile, ...] = ()
    """In place of the army list's."""

    def piece(self, words: str, *, enemy: bool = False, plain: str = "") -> StagedFigure:
        """`plain` is the weapon or trait that a plain figure needs for the procedure in hand."""
        rules = self.setup.rules
        words, marks = _without_marks(one_line(words).strip(), rules)
        profile = self._profile(words, enemy, plain)
        named = [mark for mark in dict.fromkeys(marks) if mark in rules.traits and mark != _DRAINED]
        conditions = [name for name in named if rules.traits[name].kind is TraitKind.CONDITION]
        traits = [name for name in named if name not in (*conditions, *profile.traits)]
        profile = evolve(profile, traits=(*profile.traits, *traits))
        if barred := abilities_of(profile, rules).immune.intersection(conditions):
            raise InputError(f"{profile.name} is immune to {min(barred)}")
        lost = sum(-int(mark) for mark in marks if mark.startswith("-"))
        return StagedFigure(
            profile, lost, conditions=tuple(conditions), casting_lost=marks.count(_DRAINED)
        )

    def _profile(self, words: str, enemy: bool, plain: str) -> Profile:
        rules = self.setup.rules
        heroes, foes = [*self.setup.party.figures], [*(self.foes or _listed(self.setup.armies))]
        known = foes + heroes if enemy else heroes + foes
        if exact := _called(words, known):
            return exact
        if re.fullmatch(r"[0-9]{1,6}", words):
            if not 1 <= int(words) <= MAX_REP:
                raise InputError(f"Rep {words} is no Rep: it runs from 1 to {MAX_REP}")
            words = ", ".join([f"Rep {words}", *_PLAIN_KIT, plain])
        if re.search(r"\brep\W*\d", words, re.IGNORECASE):
            return _stat_line(words, "Enemy" if enemy else "Hero", Vocabulary(rules), self.warn)
        if self.any_army:
            lists = [load_army(name, rules) for name in bundled.names("armylists")]
            if exact := _called(words, _listed(lists)):
                return exact
        return _abbreviated(words, known)


def distinct(pieces: Sequence[StagedFigure]) -> tuple[StagedFigure, ...]:
    """With namesakes numbered."""
    uses = Counter(piece.profile.name for piece in pieces)
    seen: Counter[str] = Counter()
    numbered = []
    for piece in pieces:
        name = piece.profile.name
        seen[name] += 1
        profile = evolve(piece.profile, name=f"{name} {seen[name]}" if uses[name] > 1 else name)
        numbered.append(evolve(piece, profile=profile))
    return tuple(numbered)


def _without_marks(words: str, rules: Rulebook) -> tuple[str, list[str]]:
    """In their order. A stat line lists its own traits, and may have colons of its own."""
    marks: list[str] = []
    conditions = [name for name, each in rules.traits.items() if each.kind is TraitKind.CONDITION]
    while mark := _MARK.search(words):
        word = mark[2].lower()
        states = [_DRAINED, *(conditions if mark[1] or "," in words else rules.traits)]
        if word[0] != "-" and word not in states:
            if nearest(word, states):
                raise InputError(unknown("state", mark[2], states))
            break
        marks.insert(0, word)
        words = words[: mark.start()].rstrip()
    return words, marks


def _listed(armies: Sequence[ArmyList]) -> list[Profile]:
    return [row.result for army in armies for row in army.table.rows]


def _called(words: str, known: Sequence[Profile]) -> Profile | None:
    same = [p for p in known if p.name.casefold() == words.casefold()]
    alike = [p for p in known if folded(words) and folded(p.name) == folded(words)]
    return next(iter(same + alike), None)


def _abbreviated(words: str, known: Sequence[Profile]) -> Profile:
    """The one name that starts so, or that has a word which does."""
    wanted = folded(words)
    found: dict[str, Profile] = {}
    for profile in known:
        parts = profile.name.split()
        tails = (folded("".join(parts[n:])) for n in range(len(parts)))
        if wanted and any(tail.startswith(wanted) for tail in tails):
            found.setdefault(profile.name, profile)
    if not found:
        raise InputError(unknown("figure", words, dict.fromkeys(p.name for p in known)))
    shortest = min(found, key=len)
    # "skel" is the plain Skeleton, although archers and riders start so too.
    if all(name == shortest or name.startswith(f"{shortest} ") for name in found):
        return found[shortest]
    raise InputError(f'"{words}" could be {" or ".join(found)}')


def _stat_line(line: str, unnamed: str, words: Vocabulary, warn: Warn) -> Profile:
    label = f'"{line[:60]}"'
    if re.match(r"rep\W*\d", line, re.IGNORECASE):
        line = f"{unnamed}, {line}"
    with in_file(label):
        listing = read_lines([line], words, army=False)
        if not listing.entries:
            raise InputError('a stat line looks like "Ogre, Rep 5, AC 4, axe"')
        profile = read_figure(listing.entries[0].values, words, also=["count", "order"])
    listing.tell(label, warn)
    return profile
