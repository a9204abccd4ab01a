"""Words for a stocked room: something to look at, search or fear."""

from skirmish.dice.roller import Roller
from skirmish.model.plan import Contents, KeyEntry
from skirmish.model.stocking import Dressing


class Dresser:
    """Deals sentences like cards, so that none comes twice until its pile is used up."""

    def __init__(self, dressing: Dressing, cup: Roller) -> None:
        self._dressing = dressing
        self._cup = cup
        self._piles: dict[tuple[str, ...], list[str]] = {}

    def dress(self, entry: KeyEntry) -> str:
        words = self._dressing
        piles = [words.features.get(entry.feature, ())] if entry.feature else []
        if entry.contents is Contents.TRAP:
            piles.append(words.traps)
        elif entry.contents is Contents.EMPTY and not entry.feature:
            hidden = entry.treasure or entry.cache
            # Most things worth searching hide nothing, or the key would give the gold away.
            second = words.searches if hidden else self._cup.pick((words.searches, words.fears))
            piles += [words.sights, second]
        return " ".join(self._deal(pile) for pile in piles if pile)

    def _deal(self, sentences: tuple[str, ...]) -> str:
        if not self._piles.get(sentences):
            self._piles[sentences] = self._cup.shuffled(sentences)
        return self._piles[sentences].pop()
