"""What each hero did in an adventure that its career will remember, read from the events."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from attrs import Factory, define

from skirmish.model import events as ev
from skirmish.model.careers import Deeds, Feat
from skirmish.model.facts import Entrant
from skirmish.model.results import CastResult, FightResult, Status, TrapResult
from skirmish.text.english import common, the


@define
class Feats:
    counts: Counter[str] = Factory(Counter)
    saved: list[str] = Factory(list)
    """The id of each figure that it saved, each time."""
    foe: str = ""
    """The Big Bad that it felled."""


@define
class _Witness:
    rules: Deeds
    feats: defaultdict[str, Feats] = Factory(lambda: defaultdict(Feats))
    heroes: dict[str, Entrant] = Factory(dict)
    foes: dict[str, Entrant] = Factory(dict)
    down: dict[str, ev.StatusChanged] = Factory(dict)
    """For each figure that is not on its feet, how it came to be so."""
    beset: Counter[str] = Factory(Counter)
    """The rounds of this fight in which each figure has fought several."""
    carriers: list[str] = Factory(list)
    doer: str | None = None
    """Whoever last did anything that might get a friend up."""

    def see(self, event: ev.Event) -> None:
        if isinstance(event, ev.Cast) and event.result is CastResult.WORKS:
            self.feats[event.figure].counts[Feat.SPELLS] += 1
        match event:
            case ev.CrawlStarted():
                self.heroes = {each.id: each for each in event.figures}
            case ev.Mustered():
                self.foes |= {each.id: each for each in event.figures}
            case ev.MeleeFought() if len(event.opponents) > 1:
                self.beset[event.figure] += 1
            case ev.TrapContested(result=TrapResult.DISARMED):
                self.feats[event.figure].counts[Feat.TRAPS] += 1
            case ev.Tested(rule="recovery", figure=str(patient)) if self.carriers:
                # Only those who were carried out of a lost fight live to take this test.
                self.doer = None
                self.save(self.carriers.pop(0), patient, Feat.CARRIED)
            case ev.Tested() | ev.Drank() | ev.Used() | ev.Cast() | ev.Triggered():
                self.doer = event.figure
            case ev.StatusChanged():
                self.see_status(event)
            case ev.FightEnded():
                self.see_the_end(event.result is FightResult.WON)

    def see_status(self, change: ev.StatusChanged) -> None:
        if change.status is Status.READY:
            self.down.pop(change.figure, None)
            if change.figure in self.heroes:
                self.save(self.doer, change.figure, Feat.RESCUES)
            return
        self.down[change.figure] = change
        for hero in self.lying():
            if self.down[hero].by == change.figure:
                self.save(change.by, hero)

    def lying(self) -> list[str]:
        return [h for h in self.heroes if h in self.down and self.down[h].status is Status.OUT]

    def save(self, saviour: str | None, hero: str, feat: Feat | None = None) -> None:
        if saviour in self.heroes and saviour != hero:
            self.feats[saviour].saved.append(hero)
            self.feats[saviour].counts.update([feat] if feat else [])

    def see_the_end(self, won: bool) -> None:
        standing = [hero for hero in self.heroes if hero not in self.down]
        for hero in standing:
            counts = self.feats[hero].counts
            counts[Feat.STANDS] += self.beset[hero] >= self.rules.stand_rounds
            counts[Feat.LAST_STANDS] += won and len(standing) == 1 and len(self.lying()) > 1
        self.carriers = [] if won else standing[: len(self.lying())]
        self.beset.clear()


def feats_in(events: Iterable[ev.Event], rules: Deeds) -> dict[str, Feats]:
    """By figure's id. A foe that got up again is nobody's boast."""
    seen = _Witness(rules)
    for event in events:
        seen.see(event)
    for fall in seen.down.values():
        foe, hero = seen.foes.get(fall.figure), seen.heroes.get(fall.by or "")
        if foe and hero and fall.status is not Status.FLED:
            feats = seen.feats[hero.id]
            feats.counts[Feat.GIANTS] += foe.profile.cv >= max(rules.giant_cv, 2 * hero.profile.cv)
            if foe.big_bad:
                feats.counts[Feat.VILLAINS] += 1
                is_somebody = not foe.name.split()[-1].isdecimal()
                feats.foe = foe.name if is_somebody else the(common(foe.profile.name))
    return seen.feats
