"""The band and its world while one answer is played out, and the passing of time."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from attrs import evolve

from skirmish.campaign.house_tables import tables_of
from skirmish.campaign.new_world import SEEDS
from skirmish.campaign.tables import CampaignTables, RegionalEvent
from skirmish.dice.roller import Roller
from skirmish.dice.stream import Stream
from skirmish.model.warband import MAX_TALLY, Member, Page, Payment, Warband
from skirmish.model.world import DAYS_A_MONTH, Delve, News, Trouble, World

WORLD_CHANNEL = 21


def world_of(band: Warband) -> World:
    assert band.world, "the band is not on campaign"
    return band.world


def events_in(world: World) -> list[RegionalEvent]:
    return [tables_of(world).troubles[trouble.name] for trouble in world.troubles]


class Days:
    """The dice go on from where the last page left them, so undo never rerolls."""

    def __init__(self, band: Warband, gone: Sequence[Member] = ()) -> None:
        self.band, self.gone = band, gone
        self.dice = Stream(self.world.seed, WORLD_CHANNEL, self.world.dice_used)
        self.cup = Roller(self.dice)
        self.tables: CampaignTables = tables_of(self.world)
        self._news: list[News] = []
        self._payments: Counter[str] = Counter()

    @property
    def world(self) -> World:
        return world_of(self.band)

    def change(self, **changes: Any) -> None:
        self.band = evolve(self.band, world=evolve(self.world, **changes))

    def change_town(self, **changes: Any) -> None:
        towns = list(self.world.settlements)
        towns[self.world.home] = evolve(self.world.town, **changes)
        self.change(settlements=tuple(towns))

    def change_delve(self, number: int, **changes: Any) -> Delve:
        delves = list(self.world.delves)
        delves[number] = evolve(delves[number], **changes)
        self.change(delves=tuple(delves))
        return delves[number]

    def tell(self, text: str, notable: bool = True) -> None:
        self._news.append(News(self.band.month, self.world.day, text, notable))

    def seed(self) -> int:
        return self.cup.die(SEEDS)

    def gain(self, gold: int, what: str) -> int:
        """Returns by how much the purse has changed: it cannot go below nothing."""
        before = self.band.gold
        self.take_up(evolve(self.band, gold=max(0, min(before + gold, MAX_TALLY))), what)
        return abs(self.band.gold - before)

    def take_up(self, band: Warband, what: str) -> None:
        """Go on with a changed band, and enter any change in its gold under `what`."""
        self._payments[what] += band.gold - self.band.gold
        self.band = band

    def pass_a_day(self) -> None:
        months, day = divmod(self.world.day, DAYS_A_MONTH)
        self.band = evolve(self.band, month=self.band.month + months)
        self.change(day=day + 1)
        self.gain(-self.tables.keep * len(self.band.members), "Keep")
        self._see_to_the_region()

    def _see_to_the_region(self) -> None:
        rules = self.tables
        troubles = [evolve(t, days_left=t.days_left - 1) for t in self.world.troubles]
        for trouble in troubles:
            if trouble.days_left <= 0:
                self.tell(rules.troubles[trouble.name].ends)
        name = self.cup.pick(list(rules.troubles))
        is_new = all(trouble.name != name for trouble in troubles)
        if self.cup.chance(rules.trouble_chance) and is_new and len(troubles) < rules.most_troubles:
            troubles.append(Trouble(name, self.cup.total(rules.troubles[name].days)))
            self.tell(rules.troubles[name].begins)
        self.change(troubles=tuple(trouble for trouble in troubles if trouble.days_left > 0))

    def page(self) -> Page:
        """The ledger has the first thing that was told, and the world has it all."""
        news, moves = tuple(self._news), self.world.moves + 1
        self.change(news=news, moves=moves, dice_used=self.dice.used)
        payments = tuple(Payment(*item) for item in self._payments.items() if item[1])
        return Page(news[0].text.rstrip("."), self.band, payments=payments)
