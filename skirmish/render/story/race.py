"""A race as a story: each hero's fortunes, and then the run for the door."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from skirmish.model import events as ev
from skirmish.model.powers import filled
from skirmish.model.setup import Setup
from skirmish.modes.race import events as race
from skirmish.modes.race.board import is_own_board
from skirmish.modes.race.events import TreasureSource
from skirmish.render.power_words import sentence
from skirmish.render.story.narrator import Narrator
from skirmish.text.english import a, capital, common, counted, crowd, listed, number, times

E = TypeVar("E")
Deed = tuple[ev.Event, str]
"""A sentence of a career, with the event that gives it its place."""

_THE_PLAYER = ""
"""In place of a hero, for a note, which is always told."""
_LAST_TWISTS = 5
"""A long run for the door is told by these, its first, and how the winner came to have enough."""


class Tale(NamedTuple):
    opening: str
    careers: list[tuple[str, str]]
    """Each hero's name, and what it did."""
    run_home: str
    ending: str


def tell_race(setup: Setup, events: Sequence[ev.Event]) -> Tale:
    started = events[0]
    assert isinstance(started, ev.CrawlStarted)
    n = Narrator(setup, started.seed)
    for event in events:
        n.rebuilt.note(event)
    field = _all(race.RaceEntered, events)
    takings = (at for at, e in enumerate(events) if isinstance(e, race.Took) and e.total >= e.goal)
    endgame = next(takings, len(events))
    careers = [
        (f"{n.name(hero.figure)} the {hero.calling}", _career(n, hero.figure, events, endgame))
        for hero in field
    ]
    careers.append(("Meanwhile", " ".join(e.text for e in _all(ev.Noted, events[:endgame]))))
    ending = " ".join(_ending(n, field, events))
    twists = [e.say for e in _all(ev.Triggered, events) if e.on == "sets_out" and not e.figure]
    opening = " ".join([_opening(n, field), *twists]).strip()
    return Tale(opening, careers, _run_home(n, events[endgame:]), ending)


def _all(kind: type[E], events: Sequence[ev.Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def _monster(n: Narrator, figure: str | None) -> str:
    """Or a rival, or a trap."""
    piece = n.rebuilt.pieces.get(figure or "")
    return a(common(piece.profile.name)) if piece and not piece.hero else n.name(figure)


def _opening(n: Narrator, field: list[race.RaceEntered]) -> str:
    goals: dict[int, list[str]] = {}
    for hero in sorted(field, key=lambda hero: hero.goal):
        goals.setdefault(hero.goal, []).append(n.name(hero.figure))
    needs = "; ".join(f"{goal:,} for {listed(names)}" for goal, names in goals.items())
    scenario = n.setup.scenario
    return (
        f"{scenario.intro} {capital(number(len(field)))} rivals go down into {scenario.title}, and"
        f" the first to come out with enough gold wins: {needs}."
    ).strip()


def _tier(n: Narrator) -> str:
    return "level" if is_own_board(n.setup.plan) else "zone"


def _on(n: Narrator, level: int) -> str:
    return f"{'on' if is_own_board(n.setup.plan) else 'in'} {_tier(n)} {level}"


def _career(n: Narrator, hero: str, events: Sequence[ev.Event], endgame: int) -> str:
    """Its dealings and mishaps from the `endgame` on belong to the run for the door."""
    own = [event for event in events[:endgame] if getattr(event, "figure", None) == hero]
    helped = [call for call in _all(race.Called, events) if call.joins and call.rival == hero]
    kills = [kill for kill in _all(race.Slew, events) if kill.slayer == hero]
    deeds = [*_dealings(n, own, helped), *_mishaps(n, own), *_last_find(n, own, events)]
    if perks := [event for event in _all(race.PerkTaken, events) if event.figure == hero]:
        learns = n.vary("perks", "Learns", "Picks up", "Earns")
        deeds.append((perks[0], f"{learns} {listed([each.perk.title() for each in perks])}."))
    deeds.sort(key=lambda deed: events.index(deed[0]))
    sentences = [*_hunting(n, kills), *(text for _, text in deeds)]
    return " ".join(sentences) or "Has nothing to show yet."


def _hunting(n: Narrator, kills: list[race.Slew]) -> Iterator[str]:
    if not kills:
        return
    levels = [kill.level for kill in kills]
    top, bottom = min(levels), max(levels)
    ground = f"{_tier(n)} {top}" if top == bottom else f"{_tier(n)}s {top} to {bottom}"
    best = max(kills, key=lambda kill: kill.xp)
    if len(kills) < 4:
        tally = crowd(n.rebuilt.pieces[kill.monster].profile.name for kill in kills)
    else:
        tally = f"{counted(len(kills), 'monster')}, {_monster(n, best.monster)} among them"
    yield f"{n.vary('hunts', 'Hunts', 'Works', 'Prowls')} {ground}, and fells {tally}."


def _dealings(n: Narrator, own: Sequence[ev.Event], helped: list[race.Called]) -> Iterator[Deed]:
    takings = _all(race.Took, own)
    if thefts := [took for took in takings if took.source is TreasureSource.STOLEN]:
        best = max(thefts, key=lambda took: took.gold)
        yield best, f"Lifts {best.gold:,} gold from under the nose of {_monster(n, best.victim)}."
    if friends := list(dict.fromkeys(call.figure for call in helped)):
        yield helped[0], f"Comes to the aid of {n.names(friends)}, for a share."
    for took in takings:
        if took.source is TreasureSource.ROBBED:
            yield took, f"Takes {took.gold:,} gold from {n.name(took.victim)} in an ambush."


def _last_find(n: Narrator, own: Sequence[ev.Event], events: Sequence[ev.Event]) -> Iterator[Deed]:
    """A race has room only for what came of it."""
    for said in [each for each in _all(ev.Said, own) if each.rule == "finds"][-1:]:
        for found in (each for each in _all(ev.Found, events) if each.turn == said.turn):
            where = "" if found.area is None else n.where(found.area)
            yield said, sentence(f"{where} {filled(said.say, self=n.name(said.figure))}")


def _mishaps(n: Narrator, own: Sequence[ev.Event]) -> Iterator[Deed]:
    if drops := _all(race.Dropped, own):
        deepest = max(drop.level for drop in drops)
        how = "a chute, to" if len(drops) == 1 else f"{counted(len(drops), 'chute')}, as far as"
        yield drops[0], f"{n.vary('chute', 'Falls', 'Tumbles')} down {how} {_tier(n)} {deepest}."
    if deaths := _all(race.StartedAgain, own):
        worst = max(deaths, key=lambda death: death.gold)
        often = f" {times(len(deaths))}, once" if len(deaths) > 1 else ""
        purse = f" while carrying {worst.gold:,} gold" if worst.gold else ""
        yield worst, f"Is killed{often} by {_monster(n, worst.by)}{purse}, and starts again."


def _run_home(n: Narrator, events: Sequence[ev.Event]) -> str:
    twists = list(_twists(n, events))
    winners = {won.figure for won in _all(race.RaceWon, events)}
    turns = [at for at, (who, _) in enumerate(twists) if who != _THE_PLAYER]
    kept = {*turns[:1], *turns[-_LAST_TWISTS:], *set(range(len(twists))).difference(turns)}
    kept.update([at for at, (runner, _) in enumerate(twists) if runner in winners][-1:])
    told = (text if at in kept else "" for at, (_, text) in enumerate(twists))
    return " ".join(text or "The struggle goes on." for text, _ in groupby(told))


def _twists(n: Narrator, events: Sequence[ev.Event]) -> Iterator[tuple[str | None, str]]:
    """Who has enough to win, and what is done about it. The first kind come with their hero."""
    running: set[str] = set()
    for at, event in enumerate(events):
        match event:
            case race.Took() if event.total >= event.goal and event.figure not in running:
                name, total = n.name(event.figure), f"{event.total:,} gold"
                text = n.vary(
                    "enough",
                    f"{capital(_on(n, event.level))}, {name} has {total}, and turns for home.",
                    f"{name} counts {total} {_on(n, event.level)}: enough.",
                )
                yield event.figure, text
                running.add(event.figure)
            case race.Took() if event.source is TreasureSource.ROBBED and event.victim:
                running.discard(event.victim)
            case race.Ambushed():
                yield None, _ambush(n, event, events[at + 1 :])
            case ev.Noted() if event.text:
                yield _THE_PLAYER, event.text
            case race.StartedAgain():
                running.discard(event.figure)


def _ambush(n: Narrator, ambush: race.Ambushed, after: Sequence[ev.Event]) -> str:
    hero, rival = n.name(ambush.figure), n.name(ambush.rival)
    deed = f"{hero} {n.vary('ambush', 'ambushes', 'falls on', 'waylays')} {rival}"
    deed += f" {_on(n, ambush.level)}"
    end = next((event for event in after if isinstance(event, ev.FightEnded)), None)
    if end is None:
        return f"{deed}."
    spoils = [event for event in after if event.turn == end.turn]
    dead = {event.figure for event in _all(race.StartedAgain, spoils)}
    if ambush.figure in dead:
        return f"{deed}, and {'both are killed' if len(dead) > 1 else 'is killed for it'}."
    robbed = [took for took in _all(race.Took, spoils) if took.source is TreasureSource.ROBBED]
    if robbed:
        gold = f"{robbed[0].gold:,} gold"
        return f"{deed}, and {f'takes {gold} from the body' if dead else f'makes off with {gold}'}."
    return f"{deed}, but is driven off."


def _ending(
    n: Narrator, field: list[race.RaceEntered], events: Sequence[ev.Event]
) -> Iterator[str]:
    for won in _all(race.RaceWon, events):
        goals, gold = {hero.figure: hero.goal for hero in field}, won.standings
        yield (
            f"In round {won.round}, {n.name(won.figure)} walks out into the daylight with"
            f" {gold[won.figure]:,} gold, and wins."
        )
        second = max(goals, key=lambda hero: (hero != won.figure, gold[hero] / goals[hero]))
        lack = goals[second] - gold[second]
        how = f"{lack:,} short" if lack > 0 else "with gold enough, but still below"
        yield f"The nearest rival is {n.name(second)}, {how}."
    if any(not ended.summary.winner for ended in _all(ev.CrawlEnded, events)):
        yield "The torches burn out with everyone still below, and the race is called off."
