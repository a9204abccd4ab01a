"""A game as the page is given it after every click."""

from collections.abc import Sequence

from skirmish.engine.game import Game
from skirmish.formats.log import summary_json
from skirmish.formats.warbands import aftermath_json
from skirmish.model.events import ArmyChosen, Event
from skirmish.model.facts import Fate
from skirmish.model.state import ENEMY
from skirmish.model.warband import Aftermath
from skirmish.model.world import CAMPAIGN
from skirmish.modes.variant import variant_of
from skirmish.render.prompts import goal
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.terminal.aftermath import remarks, rep_paid
from skirmish.render.terminal.party import fate_of
from skirmish.web.bodies import Json
from skirmish.web.open_games import OpenGame
from skirmish.web.views.journal import journal_json
from skirmish.web.views.questions import question_json
from skirmish.web.views.scene import beats_json, scene_json
from skirmish.web.views.sides import residents, sides_json, verdict_json


def moment_json(events: Sequence[Event], since: int, party: str | None = None) -> Json:
    """The table after some events, with what has moved since an earlier one."""
    rebuilt = rebuild(events)
    return {
        "events": len(events),
        "turn": events[-1].turn if events else 0,
        "scene": scene_json(rebuilt, party),
        "beats": beats_json(rebuilt, events[since:]),
        "journal": journal_json(events),
    }


def state_json(opened: OpenGame, since: int | None = None) -> Json:
    saved = opened.saved
    game = saved.game
    events, view, summary = game.events, game.view(), game.summary
    asked = view.party.id if game.pending else None
    moment = moment_json(events, len(events) if since is None else since, asked)
    heroes = {piece["id"] for piece in moment["scene"]["pieces"] if piece["hero"]}
    mode = variant_of(view.mode)
    for piece in moment["scene"]["pieces"]:
        piece["called"] = mode.status(view, view.figures[piece["id"]])
    army = next((event.army for event in events if isinstance(event, ArmyChosen)), None)
    return moment | {
        "name": saved.name,
        "revision": opened.revision,
        "place": game.setup.scenario.title,
        "intro": game.setup.scenario.intro,
        "party": game.setup.party.name,
        "army": residents(game.setup) or army,
        "warband": saved.warband,
        "goal": _goal(game),
        "verdict": verdict_json(summary.outcome, summary.winner, game.humans),
        "sides": sides_json(game.setup, game.humans),
        "asides": {h.id: mode.remark(view, h) for h in view.figures.values() if h.id in heroes},
        "campaign": game.setup.scenario.name == CAMPAIGN,
        "summary": summary_json(summary),
        "fates": {fate.id: _fate(fate, view.rules.cheat_death.cost) for fate in summary.figures},
        "question": question_json(game),
        "can_undo": game.can_undo and not saved.aftermath,
        "can_redo": game.can_redo,
        "own_dice": saved.own_dice,
        "tactics": saved.tactics,
        "aftermath": saved.aftermath and _aftermath(saved.aftermath),
        "remark": saved.notice(),
    }


def _goal(game: Game) -> str:
    """Of the side that is being asked."""
    asked = game.pending and game.pending.side
    if ENEMY in game.humans and (asked == ENEMY or len(game.humans) == 1):
        return "stop the heroes: cut them down, or drive them out"
    return goal(game.view())


def _fate(fate: Fate, cost: int) -> str:
    return fate_of(fate) + (rep_paid(cost) if fate.cheated_death else "")


def _aftermath(aftermath: Aftermath) -> Json:
    told = aftermath_json(aftermath)
    for entry, figure in zip(told["figures"], aftermath.figures, strict=True):
        entry["remarks"] = remarks(figure, aftermath.place)
    return told
