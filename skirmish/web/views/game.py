"""A game as the page is given it after every click."""

from collections.abc import Sequence

from skirmish.engine.game import Game
from skirmish.engine.view import View
from skirmish.formats.log import summary_json
from skirmish.formats.warbands import aftermath_json
from skirmish.model.chapters import OwnDice
from skirmish.model.events import ArmyChosen, Event
from skirmish.model.facts import Fate
from skirmish.model.rulebook import Rulebook
from skirmish.model.state import ENEMY
from skirmish.model.warband import Aftermath
from skirmish.model.world import CAMPAIGN
from skirmish.modes.variant import variant_of
from skirmish.render.dangers import what_is_known
from skirmish.render.lessons import lesson_in
from skirmish.render.order_words import meanwhile
from skirmish.render.power_words import powers_of
from skirmish.render.prompts import goal
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.terminal.aftermath import remarks, rep_paid
from skirmish.render.terminal.party import fate_of
from skirmish.web.open_games import OpenGame
from skirmish.web.views.figures import AftermathReply, RivalsSummaryReply, SummaryReply
from skirmish.web.views.journal import TurnReply, journal_of
from skirmish.web.views.questions import QuestionReply, question_of
from skirmish.web.views.reply import Reply
from skirmish.web.views.scene import (
    BeatReply,
    PowerReply,
    SceneReply,
    beats_of,
    profile_of,
    scene_of,
)
from skirmish.web.views.sides import SideReply, VerdictReply, residents, sides_of, verdict_of


class MomentReply(Reply):
    events: int
    turn: int
    scene: SceneReply
    beats: list[BeatReply]
    journal: list[TurnReply]


class AlarmReply(Reply):
    level: int
    most: int
    stage: str


class GameReply(MomentReply):
    name: str
    revision: str
    place: str
    intro: str
    party: str
    army: str | None
    warband: str | None
    goal: str
    known: dict[str, str]
    alarm: AlarmReply | None
    verdict: VerdictReply | None
    sides: list[SideReply]
    asides: dict[str, str]
    campaign: bool
    refereed: bool
    summary: SummaryReply | RivalsSummaryReply
    fates: dict[str, str]
    question: QuestionReply | None
    can_undo: bool
    can_redo: bool
    unasked: list[int]
    always_asks: bool | None
    meanwhile: str
    own_dice: OwnDice
    tactics: str
    aftermath: AftermathReply | None
    remark: str | None
    lesson: str | None


class ReelReply(Reply):
    game: GameReply
    stops: list[int]


def moment_of(
    events: Sequence[Event], since: int, rules: Rulebook, party: str | None = None
) -> MomentReply:
    """The table after some events, with what has moved since an earlier one."""
    rebuilt = rebuild(events)
    return MomentReply(
        events=len(events),
        turn=events[-1].turn if events else 0,
        scene=scene_of(rebuilt, rules.traits, party),
        beats=beats_of(rebuilt, events[since:]),
        journal=journal_of(events),
    )


def state_of(opened: OpenGame, since: int | None = None) -> GameReply:
    saved = opened.saved
    game = saved.game
    events, view, summary = game.events, game.view(), game.summary
    asked = view.party.id if game.pending else None
    since = len(events) if since is None else since
    moment = moment_of(events, since, view.rules, asked)
    heroes = {piece.id for piece in moment.scene.pieces if piece.hero}
    mode = variant_of(view.mode)
    _fill_in(moment.scene, view)
    army = next((event.army for event in events if isinstance(event, ArmyChosen)), None)
    return GameReply(
        **dict(moment),
        name=saved.name,
        revision=opened.revision,
        place=game.setup.scenario.title,
        intro=game.setup.scenario.intro,
        party=game.setup.party.name,
        army=residents(game.setup) or army,
        warband=saved.warband,
        goal=_goal(game),
        known=what_is_known(view),
        alarm=alarm_of(view),
        verdict=verdict_of(summary.outcome, summary.winner, game.humans),
        sides=sides_of(game.setup, game.humans),
        asides={h.id: mode.remark(view, h) for h in view.figures.values() if h.id in heroes},
        campaign=game.setup.scenario.name == CAMPAIGN,
        refereed=game.setup.refereed,
        summary=(RivalsSummaryReply if summary.rivals else SummaryReply)(**summary_json(summary)),
        fates={fate.id: _fate(fate, view.rules.cheat_death.cost) for fate in summary.figures},
        question=question_of(game),
        can_undo=saved.can_undo,
        can_redo=game.can_redo,
        unasked=list(game.unasked)[-9:],
        always_asks=game.always_asks
        if view.rules.standing_orders.stand and view.side != ENEMY
        else None,
        meanwhile=meanwhile(events[since:], view.figures),
        own_dice=saved.own_dice,
        tactics=saved.tactics,
        aftermath=_aftermath(saved.aftermath) if saved.aftermath else None,
        remark=saved.notice(),
        lesson=lesson_in(game),
    )


def _fill_in(scene: SceneReply, view: View) -> None:
    """What the events do not say of each figure. Those that are alike are explained only once."""
    explained: dict[object, list[PowerReply]] = {}
    for piece in scene.pieces:
        figure = view.figures[piece.id]
        kind = (figure.profile, figure.conditions, figure.used, figure.spells_cast)
        if kind not in explained:
            powers = powers_of(figure, view.rules, view.turn)
            explained[kind] = [PowerReply(**power._asdict()) for power in powers]
        piece.called = variant_of(view.mode).status(view, figure)
        piece.profile, piece.powers = profile_of(figure.profile), explained[kind]


def _goal(game: Game) -> str:
    """Of the side that is being asked."""
    asked = game.pending and game.pending.side
    if ENEMY in game.humans and (asked == ENEMY or len(game.humans) == 1):
        return "stop the heroes: cut them down, or drive them out"
    return goal(game.view())


def alarm_of(view: View) -> AlarmReply | None:
    if (level := view.alarm) is None:
        return None
    name, _ = view.rules.alarm.stage_at(level)
    return AlarmReply(level=level, most=view.rules.alarm.most, stage=name)


def _fate(fate: Fate, cost: int) -> str:
    return fate_of(fate) + (rep_paid(cost) if fate.cheated_death else "")


def _aftermath(aftermath: Aftermath) -> AftermathReply:
    told = AftermathReply(**aftermath_json(aftermath))
    for entry, figure in zip(told.figures, aftermath.figures, strict=True):
        entry.remarks = remarks(figure, aftermath.place)
    return told
