"""The open question as the page puts it, and directing whichever figure was clicked."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from skirmish.engine.game import Game
from skirmish.engine.view import View
from skirmish.errors import InputError
from skirmish.model.chapters import Throw
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.state import ENEMY
from skirmish.render.prompts import label, prompt
from skirmish.render.terminal.screen import menu_of
from skirmish.rules.combat.orders import able
from skirmish.rules.figures.leaders import takes_orders
from skirmish.web.views.reply import Omitted, Reply
from skirmish.web.views.scene import gap_of

_OF_ORDERS = (Question.VOLLEY, Question.COUNTER, Question.ORDERS)


class ChoiceReply(Reply):
    id: str
    label: str


class OptionReply(Reply):
    id: str
    verb: str
    label: str
    target: str | None
    band: list[str]
    at: list[float] | None
    choices: list[ChoiceReply]
    many: bool
    listed: bool


class ThrowReply(Reply):
    count: int
    sides: int
    target: int | None


class QuestionReply(Reply):
    prompt: str
    side: str | None
    figure: str | None
    kind: Question | Literal["throw"]
    throw: Omitted[ThrowReply] = None
    options: list[OptionReply]
    directable: list[str]
    stands: bool = False
    """The order that is given will stand, unless it is given `once`."""


class OddsReply(Reply):
    words: str
    chances: dict[str, float]


class ProspectReply(Reply):
    id: str
    score: float
    margin: float
    wins: float
    lost: float
    tries: int


class AdviceReply(Reply):
    verdict: str
    tallied: bool
    options: list[ProspectReply]


def view_of(game: Game) -> View:
    """As the side that is being asked sees it."""
    return game.view(game.pending.side) if isinstance(game.pending, Decision) else game.view()


def question_of(game: Game) -> QuestionReply | None:
    question, view = game.pending, view_of(game)
    if question is None:
        return None
    asked = partial(
        QuestionReply, prompt=prompt(view, question), side=question.side, figure=question.figure
    )
    if isinstance(question, Throw):
        throw = ThrowReply(count=question.count, sides=question.sides, target=question.target)
        return asked(kind="throw", throw=throw, options=[], directable=[])
    stands = view.rules.standing_orders.stand and question.kind in _OF_ORDERS
    menu = set(menu_of(view, question))
    # On the page, a click on a figure is how it is named to go next.
    options = [option for option in question.options if option.verb is not Verb.NEXT]
    return asked(
        kind=question.kind,
        options=[_option(view, question, option, option in menu) for option in options],
        directable=_directable(game, question),
        stands=stands and question.side != ENEMY and not game.always_asks,
    )


def _option(view: View, decision: Decision, option: Option, listed: bool) -> OptionReply:
    way = view.dungeon.links[int(option.subject)] if option.verb is Verb.WAY else None
    band = view.groups.get(option.subject) if option.action else None
    return OptionReply(
        id=option.id,
        verb=option.word,
        label=label(view, decision, option),
        target=option.subject if option.subject in view.figures else None,
        band=[figure.id for figure in band.ready] if band else [],
        at=gap_of(way.edges) if way else None,
        choices=[ChoiceReply(id=c, label=_choice(view, option, c)) for c in option.choices],
        many=option.many,
        listed=listed,
    )


def _choice(view: View, option: Option, choice: str) -> str:
    if option.verb is Verb.GO:
        return view.dungeon.areas[int(choice)].name
    return view.figures[choice].name if choice in view.figures else choice


def _directable(game: Game, decision: Decision) -> list[str]:
    """Those who could be given the next action, besides any who is being asked already."""
    if not _passing_on(decision):
        return []
    view = view_of(game)
    call = view.fight.roll_call if view.fight else None
    if call is None and decision.kind is not Question.ORDERS:
        return [figure for figure in _in_the_volley(game, decision) if figure != decision.figure]
    obedient = (f for f in view.friends() if takes_orders(f, view.groups[f.group]))
    waiting = [view.figures[figure] for figure in call.waiting] if call else obedient
    return [figure.id for figure in able(waiting) if figure.id != decision.figure]


def _in_the_volley(game: Game, decision: Decision) -> list[str]:
    """A volley's roll call is not in the state, so each is let pass in a branch, and noted."""
    if by_name := decision.find(Verb.NEXT):
        return list(by_name.choices)
    called: list[str] = []

    def then(asked: Decision) -> Answer | None:
        if asked.kind is not Question.ACTION or not asked.figure:
            return None
        by_name = asked.find(Verb.NEXT)
        called.extend((asked.figure, *(by_name.choices if by_name else ())))
        return None if by_name else _passing_on(asked)

    first = _passing_on(decision)
    assert first
    game.branch().answer(first, then)
    return list(dict.fromkeys(called))


def _passing_on(decision: Decision, to: str = "") -> Answer | None:
    if (by_name := decision.find(Verb.NEXT)) and to in by_name.choices:
        return by_name.answer(to)
    option = decision.find(Verb.EACH) or decision.find(Verb.LATER)
    return option.answer() if option else None


def answer_to(question: Decision | Throw | None, option: str, arguments: Sequence[str]) -> Answer:
    """By an option's id."""
    for each in question.options if isinstance(question, Decision) else ():
        if each.id == option and each.allows(answer := each.answer(*arguments)):
            return answer
    raise InputError("that is not one of the options now")


def directed(
    game: Game, figure: str, option: str | None = None, arguments: Sequence[str] = ()
) -> Game:
    """A branch in which the others let a figure go first; and it takes any `option`."""
    decision, branch = game.pending, game.branch()
    if not isinstance(decision, Decision) or figure not in _directable(game, decision):
        raise InputError("that figure cannot be directed now")
    reached = None

    def then(asked: Decision) -> Answer | None:
        nonlocal reached
        if reached or asked.kind is not Question.ACTION:
            return None
        if asked.figure != figure:
            return _passing_on(asked, figure)
        reached = asked
        return None if option is None else answer_to(asked, option, arguments)

    first = _passing_on(decision, figure)
    assert first
    branch.answer(first, then)
    if not reached:
        raise InputError(f"{game.view().figures[figure].name} has no choice to make now")
    return branch
