"""Playing a pack, to see what runs away, what never happens and what looks mispriced."""

from collections.abc import Callable, Iterator
from time import monotonic

from attrs import Factory, define, evolve

from skirmish.analysis.one_fight import Opposition, resolve_fight
from skirmish.engine.autoplay import seat
from skirmish.engine.turns import play_step
from skirmish.formats.files.faults import in_file
from skirmish.formats.pack_checks import Sound
from skirmish.formats.packs.contents import changes_of
from skirmish.model import events as told
from skirmish.model.powers import TraitKind
from skirmish.model.profile import Profile, Roster
from skirmish.model.results import Outcome
from skirmish.model.setup import Setup
from skirmish.starting import laid_out, new_state, players_for

_TURNS = 40
"""Of a staged fight."""
_SOLDIER = Profile("Soldier", 4, weapons=("sword",), ac=4, cv=2)
_FEWEST = 20
"""Fights on which to judge a price."""
_LOPSIDED, _TELLING = 0.9, 0.8


@define
class Tally:
    played: int = 0
    won: int = 0

    def add(self, won: bool) -> None:
        self.played += 1
        self.won += won

    def mostly(self, share: float, *, won: bool = True) -> bool:
        times = self.won if won else self.played - self.won
        return self.played >= _FEWEST and times >= share * self.played


@define
class Trial:
    games: dict[str, Tally] = Factory(dict)
    never: list[str] = Factory(list)
    mispriced: list[str] = Factory(list)


def try_out(sound: Sound, rounds: int, seconds: float) -> Trial:
    """Each round plays each of its games, and stages a fight for each figure and trait.

    A power that passes the limits raises its error.
    """
    deadline, trial = monotonic() + seconds, Trial()
    staged = dict(_staged(sound))
    fights = {key: Tally() for key in staged}
    seen: set[tuple[str, str]] = set()

    def is_late() -> bool:
        return monotonic() > deadline

    for seed in range(rounds):
        for (kind, name), (setup, enemy) in staged.items():
            if not is_late():
                with in_file(str(sound.pack.folder / "rules")):
                    outcome = resolve_fight(setup, enemy, seed, "bold").outcome
                fights[kind, name].add(outcome is Outcome.SUCCESS)
        for file, setup in sound.games.items():
            events: list[told.Event] = []
            with in_file(str(sound.pack.folder / file)):
                outcome = None if is_late() else _crawl(setup, seed, events, is_late)
            if outcome:
                trial.games.setdefault(file, Tally()).add(outcome is Outcome.SUCCESS)
            seen.update(_happenings(events))
    trial.never = [*_never(sound, seen), *_never_in_games(sound, seen)]
    trial.mispriced = list(_mispriced(sound, fights))
    return trial


def _crawl(
    setup: Setup, seed: int, events: list[told.Event], is_late: Callable[[], bool]
) -> Outcome | None:
    setup = laid_out(setup, seed)
    # The careful bot leaves some things untried, and the bold one others.
    players = players_for("bold" if seed % 4 == 3 else "careful", seed, setup)
    table = seat(setup, new_state(seed), players, events)
    while not table.state.outcome and not is_late():
        play_step(table)
    return table.state.outcome


def _own(sound: Sound, kind: str) -> list[str]:
    return list(changes_of(sound.pack).get(kind, ()))


def _staged(sound: Sound) -> Iterator[tuple[tuple[str, str], tuple[Setup, Opposition]]]:
    """Plain soldiers against their own CV in each figure, and against soldiers with each trait."""
    any_game = next(iter(sound.games.values()))
    story = evolve(any_game.scenario, triggers=(), objectives=(), turn_limit=_TURNS)

    def against(figure: Profile, many: int, soldiers: int) -> tuple[Setup, Opposition]:
        party = tuple(evolve(_SOLDIER, name=f"Soldier {n + 1}") for n in range(soldiers))
        setup = Setup(story, sound.rules, Roster("Soldiers", party), any_game.armies)
        return setup, Opposition((figure,) * many)

    for name in _own(sound, "traits"):
        yield ("trait", name), against(evolve(_SOLDIER, traits=(name,)), 4, 4)
    for row in (row for army in sound.armies for row in army.table.rows):
        figure = row.result.alone()
        many = max(1, round(12 / figure.cv))
        if (soldiers := round(many * figure.cv / _SOLDIER.cv)) <= 20:
            yield ("figure", figure.name), against(figure, many, soldiers)


def _happenings(events: list[told.Event]) -> Iterator[tuple[str, str]]:
    for event in events:
        match event:
            case told.Triggered():
                yield event.source, event.on
            case told.Cast():
                yield event.spell, "action"
            case told.Used():
                yield event.action, "action"
            case told.ConditionChanged(gained=True):
                yield event.condition, "gained"
            case told.Looted(item=str(item)):
                yield item, "gained"
            case told.ObjectiveChanged(met=True):
                yield event.text, "met"


def _never(sound: Sound, seen: set[tuple[str, str]]) -> Iterator[str]:
    rules, games = sound.rules, sound.games
    figures = [*rules.figures.values(), *(g.villain.profile for g in games.values() if g.villain)]
    had = {name for figure in figures for name in figure.traits}
    for name in _own(sound, "traits"):
        if name not in had and (name, "gained") not in seen:
            yield f'traits."{name}": no figure has it, and none gained it'
            continue
        for on in dict.fromkeys(trigger["on"] for trigger in rules.traits[name].triggers):
            if (name, on) not in seen:
                yield f'traits."{name}": its trigger on "{on}" never fired'
    for name in _own(sound, "actions"):
        if (name, "action") not in seen:
            yield f'actions."{name}": nobody took it'


def _never_in_games(sound: Sound, seen: set[tuple[str, str]]) -> Iterator[str]:
    for file, setup in sound.games.items():
        for on in dict.fromkeys(trigger["on"] for trigger in setup.scenario.triggers):
            if (setup.scenario.name, on) not in seen:
                yield f'{file}: its trigger on "{on}" never fired'
        for objective in setup.scenario.objectives:
            if (objective["text"], "met") not in seen:
                yield f'{file}: "{objective["text"]}" was never met'


def _mispriced(sound: Sound, fights: dict[tuple[str, str], Tally]) -> Iterator[str]:
    for (kind, name), tally in fights.items():
        score = f"{tally.played - tally.won} of {tally.played} fights"
        if kind == "figure":
            score = f"it won {score} against its own CV in plain soldiers"
            if tally.mostly(_LOPSIDED, won=False):
                yield f"{name} looks too cheap: {score}"
            elif tally.mostly(1):
                yield f"{name} looks too dear: {score}"
            continue
        trait = sound.rules.traits[name]
        score = f"soldiers with it won {score} against soldiers without"
        if trait.kind is TraitKind.CONDITION:
            continue
        if trait.cv <= 0 and not trait.price and tally.mostly(_TELLING, won=False):
            yield f'traits."{name}" costs nothing, and yet {score}: give it a cv or a price'
        elif trait.cv == 1 and tally.mostly(1, won=False):
            yield f'traits."{name}" looks too cheap at cv = 1: {score}'
        elif trait.cv > 0 and tally.mostly(_LOPSIDED):
            yield f'traits."{name}" looks too dear at cv = {trait.cv}: {score}'
