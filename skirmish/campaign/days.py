"""The band and its world while one answer is played out, and the passing of time."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from skirmish.campaign.house_tables import tables_of
from skirmish.campaign.new_world import SEEDS
from skirmish.campaign.tables import CampaignTables, RegionalEvent, Stage, fill
from skirmish.dice.roller import Roller
from skirmish.dice.stream import Stream
from skirmish.model.warband import MAX_TALLY, Member, Page, Payment, Warband
from skirmish.model.world import DAYS_A_MONTH, Delve, News, Person, Threat, Trouble, World
from skirmish.text.english import capital

WORLD_CHANNEL = 21
_LEAST_RENOWN = -2


def world_of(band: Warband) -> World:
    assert band.world, "the band is not on campaign"
    return band.world


def events_in(world: World) -> list[RegionalEvent]:
    return [tables_of(world).troubles[trouble.name] for trouble in world.troubles]


def stage_of(world: World, threat: Threat) -> Stage:
    stages = tables_of(world).stages
    return stages[min(threat.level or 1, len(stages)) - 1]


def marked_up(world: World, price: int) -> int:
    """What something costs, with the threats as they are."""
    return price * (100 + sum(stage_of(world, each).prices for each in world.threats)) // 100


def _changed(items: tuple[Any, ...], number: int, changes: dict[str, Any]) -> tuple[Any, ...]:
    return (*items[:number], evolve(items[number], **changes), *items[number + 1 :])


class Days:
    """The dice go on from where the last page left them, so undo never rerolls."""

    def __init__(self, band: Warband, gone: Sequence[Member] = ()) -> None:
        self.band, self.gone = band, gone
        self.dice = Stream(self.world.seed, WORLD_CHANNEL, self.world.dice_used)
        self.cup = Roller(self.dice)
        self.tables: CampaignTables = tables_of(self.world)
        self._news: list[News] = []
        self._payments: Counter[str] = Counter()
        self._paused = False

    @property
    def world(self) -> World:
        return world_of(self.band)

    def change(self, **changes: Any) -> None:
        self.band = evolve(self.band, world=evolve(self.world, **changes))

    def change_town(self, number: int, **changes: Any) -> None:
        self.change(settlements=_changed(self.world.settlements, number, changes))

    def change_delve(self, number: int, **changes: Any) -> Delve:
        self.change(delves=_changed(self.world.delves, number, changes))
        return self.world.delves[number]

    def change_threat(self, number: int, **changes: Any) -> Threat:
        self.change(threats=_changed(self.world.threats, number, changes))
        return self.world.threats[number]

    def know(self, person: Person, **changes: Any) -> Person:
        """Add somebody to the world's people, or change one who is there."""
        people = {each.name: each for each in self.world.people}
        people[person.name] = evolve(person, **changes)
        self.change(people=tuple(people.values()))
        return people[person.name]

    def tell(self, text: str, notable: bool = True, opens: bool = False) -> None:
        """The chronicle has what is `notable`, in the last paragraph unless it `opens` one."""
        if notable and self._paused:
            opens, self._paused = True, False
        news = News(self.band.month, self.world.day, capital(text), notable, not opens)
        self._news.append(evolve(news, epilogue=bool(self.world.ended)))

    def has_told(self, words: str) -> bool:
        """Whether the chronicle has them, in what has come of this answer."""
        return any(item.notable and words in item.text for item in self._news)

    def pause(self) -> None:
        """Whatever the chronicle has next from this answer opens a paragraph."""
        self._paused = True

    def words(self, key: str, turn: int = 0, /, **names: object) -> str:
        """The ways of saying a thing take turns, so that no two adventures running read alike."""
        ways = self.tables.words[key]
        return fill(ways[(self.world.seed + self.band.adventures + turn) % len(ways)], **names)

    def say(
        self, key: str, notable: bool = True, opens: bool = False, turn: Any = 0, **names: object
    ) -> None:
        self.tell(self.words(key, turn, **names), notable, opens)
        if key in (titles := self.tables.headlines):
            title, weight = capital(fill(titles[key], **names)), list(titles).index(key) + 1
            self._news[-1] = evolve(self._news[-1], headline=title, weight=weight)

    def seed(self) -> int:
        return self.cup.die(SEEDS)

    def gain(self, gold: int, what: str) -> int:
        """Returns by how much the purse has changed: it cannot go below nothing."""
        before = self.band.gold
        self.take_up(evolve(self.band, gold=max(0, min(before + gold, MAX_TALLY))), what)
        return abs(self.band.gold - before)

    def gain_renown(self, points: int) -> None:
        most = self.tables.most_renown if self.band.members else 0
        self.change(renown=max(_LEAST_RENOWN, min(self.world.renown + points, most)))

    def take_up(self, band: Warband, what: str) -> None:
        """Go on with a changed band, and enter any change in its gold under `what`."""
        self._payments[what] += band.gold - self.band.gold
        self.band = band

    def enter(self, page: Page, notable: bool = False) -> None:
        """Make a change of the band's own part of this one."""
        self.take_up(page.band, page.text)
        self.tell(f"{page.text}.", notable)

    def pass_a_day(self) -> None:
        months, day = divmod(self.world.day, DAYS_A_MONTH)
        self.band = evolve(self.band, month=self.band.month + months)
        self.change(day=day + 1)
        self.gain(-marked_up(self.world, self.tables.keep * len(self.band.members)), "Keep")
        for number, threat in enumerate(self.world.threats):
            self.change_threat(number, days_left=max(0, threat.days_left - 1))
        self._see_to_the_region()

    def _see_to_the_region(self) -> None:
        rules = self.tables
        troubles = [evolve(t, days_left=t.days_left - 1) for t in self.world.troubles]
        for trouble in troubles:
            if trouble.days_left <= 0:
                self.tell(rules.troubles[trouble.name].ends, notable=False)
        name = self.cup.pick(list(rules.troubles))
        is_new = all(trouble.name != name for trouble in troubles)
        if self.cup.chance(rules.trouble_chance) and is_new and len(troubles) < rules.most_troubles:
            troubles.append(Trouble(name, self.cup.total(rules.troubles[name].days)))
            self.tell(rules.troubles[name].begins, notable=False)
        self.change(troubles=tuple(trouble for trouble in troubles if trouble.days_left > 0))

    def page(self) -> Page:
        """The ledger has the first thing that was told, and the world has it all."""
        news, moves = tuple(self._news), self.world.moves + 1
        self.change(news=news, moves=moves, dice_used=self.dice.used)
        payments = tuple(Payment(*item) for item in self._payments.items() if item[1])
        return Page(news[0].text.rstrip("."), self.band, payments=payments)
