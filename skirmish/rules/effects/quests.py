"""What a quest needs of the language: work to be done in a room, news of it, and people found."""

from collections.abc import Callable
from enum import StrEnum, auto
from itertools import chain, count

from attrs import frozen

from skirmish.model.decisions import Answer, Option, Verb
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Effect
from skirmish.model.profile import Profile
from skirmish.model.results import Status
from skirmish.rules.effects.filters import big_bad_in, holds
from skirmish.rules.effects.selectors import chosen
from skirmish.rules.effects.summoning import count_in
from skirmish.rules.effects.triggers import happens_to
from skirmish.rules.figures.mustering import recruit
from skirmish.rules.figures.wounds import set_status
from skirmish.rules.table import Table
from skirmish.text.english import listed


class QuestNews(StrEnum):
    BRIEFED = auto()
    PROGRESS = auto()
    MET = auto()
    LOST = auto()


@frozen
class QuestTold(ModeEvent):
    """A turn in a quest's fortunes. `text` tells it, with {} where it names `figure`."""

    event = "quest_told"
    news: QuestNews
    text: str
    figure: str | None = None

    def words(self, name: Callable[[str], str]) -> str:
        return self.text.replace("{}", name(self.figure)) if self.figure else self.text


def tasks(table: Table) -> list[Option]:
    """One for each known area in which a `works` trigger that has a label would fire."""
    state, triggers, options = table.state, table.setup.scenario.triggers, []
    work = [t for n, t in enumerate(triggers) if "label" in t and str(n) not in state.fired]
    for area, site in zip(state.dungeon.areas, state.sites, strict=False):
        there = Occasion(on="works", area=area.id)
        if due := [each for each in work if site.visited and holds(table, there, each.get("if"))]:
            label = due[0]["label"]
            label += f": go back to {area.name}" * (area.id != state.party.area)
            options.append(Option(Verb.TASK, str(area.id), label=label))
    return options


def set_to_work(table: Table, area: int) -> None:
    """Or set off at once for the place."""
    state = table.state
    if state.party.area == area:
        happens_to(table, "works", state.party.ready)
    else:
        state.party.errand, state.exploring = Answer(Verb.GO, "", (str(area),)), True


def tell(table: Table, now: Occasion, effect: Effect) -> None:
    text, news = effect["tell"], QuestNews(effect.get("news", "progress"))
    named = [figure.id for figure in chosen(table, now, effect)] if "{}" in text else []
    table.emit(QuestTold, now.rule, news, text, named[0] if named else None)


def join(table: Table, now: Occasion, effect: Effect) -> None:
    """Each takes the first name that is free. Nobody joins in the middle of a fight."""
    party, who = table.state.party, effect["join"]
    if table.state.fight or not party.ready:
        return
    count_in(table, now, who.get("count", 1))
    taken = {figure.name for figure in party.figures}
    names = chain(who.get("names", ()), (f"{who['called']} {n}" for n in count(1)))
    joined: list[str] = []
    while len(joined) < who.get("count", 1):
        if (name := next(names)) not in taken and name not in joined:
            profile = Profile(name, who["rep"], traits=tuple(who.get("traits", ())))
            joined.append(recruit(table, now.rule, party, profile).name)
    text = f"{listed(joined)} fall{'s' * (len(joined) == 1)} in at the back."
    table.emit(QuestTold, now.rule, QuestNews.PROGRESS, text)


def run_down(table: Table, now: Occasion, effect: Effect) -> None:
    boss = big_bad_in(table, now)
    if effect["run_down"] and boss and boss.status is Status.FLED:
        set_status(table, now.rule, boss, Status.DEAD, next(iter(chosen(table, now, effect)), None))
