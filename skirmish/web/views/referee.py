"""A refereed game as a phone is given it after every tap."""

from skirmish.engine.view import View
from skirmish.model.chapters import OwnDice
from skirmish.model.results import Cue, Status
from skirmish.model.state import Figure
from skirmish.render.dangers import what_is_known
from skirmish.render.prompts import goal
from skirmish.render.referee import guide, heading, last_call, news, standing
from skirmish.rules.tabletop.calls import on_the_table
from skirmish.rules.tabletop.declaring import any_call
from skirmish.web.open_games import OpenGame
from skirmish.web.views.game import AlarmReply, alarm_of
from skirmish.web.views.journal import LineReply, line_reply
from skirmish.web.views.questions import QuestionReply, question_of
from skirmish.web.views.reply import Reply


class CardReply(Reply):
    id: str
    name: str
    hero: bool
    big_bad: bool
    status: Status
    reserve: bool
    rep: int
    full_rep: int
    ac: int
    move: int
    notes: list[str]
    foes: list[str]
    done: bool
    waiting: bool


class CallReply(Reply):
    label: str
    call: str
    arguments: list[str]
    action: str
    odds: str


class RefereeReply(Reply):
    name: str
    revision: str
    turn: int
    heading: str
    goal: str
    gold: int
    alarm: AlarmReply | None
    known: dict[str, str]
    fighting: bool
    news: list[LineReply]
    guide: list[str]
    cards: list[CardReply]
    question: QuestionReply | None
    open: bool
    army: list[str]
    can_undo: bool
    can_redo: bool
    own_dice: OwnDice
    tactics: str
    remark: str


def table_of(opened: OpenGame) -> RefereeReply:
    saved = opened.saved
    game = saved.game
    view, is_open = game.view(), any_call(game.pending) is not None
    setup, state, _ = view.to_rehearse()
    lines, asked = news(game, last_call(game)[0]), question_of(game)
    return RefereeReply(
        name=saved.name,
        revision=opened.revision,
        turn=view.turn,
        heading=heading(view),
        goal=goal(view),
        gold=view.gold,
        alarm=alarm_of(view),
        known=what_is_known(view),
        fighting=view.fight is not None,
        news=[line_reply(line) for line in lines if not asked or line.text not in asked.prompt],
        guide=guide(view) if is_open or not view.fight else [],
        cards=[_card(view, figure) for figure in on_the_table(state)],
        question=asked,
        open=is_open,
        army=[*dict.fromkeys(row.result.name for row in setup.armies[state.army].table.rows)],
        can_undo=saved.can_undo,
        can_redo=game.can_redo,
        own_dice=saved.own_dice,
        tactics=saved.tactics,
        remark=saved.notice(),
    )


def _card(view: View, figure: Figure) -> CardReply:
    fight = view.fight
    return CardReply(
        id=figure.id,
        name=figure.name,
        hero=figure.hero,
        big_bad=figure.big_bad,
        status=figure.status,
        reserve=bool(fight and not figure.square and figure.status is Status.READY),
        rep=figure.rep,
        full_rep=figure.profile.rep,
        ac=figure.ac,
        move=view.move_of(figure),
        notes=standing(view, figure),
        foes=fight.in_contact(figure.id) if fight else [],
        done=bool(fight and figure.id in fight.acted),
        waiting=bool(fight and fight.cue in (Cue.ACTS, Cue.LULL) and fight.acting != figure.group),
    )
