"""The commands of hand play that only look: they never change a game or emit an event."""

from collections.abc import Callable
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from skirmish.bots.adviser import advise
from skirmish.cli.play.answers import USAGE, figure_named
from skirmish.engine.game import Game
from skirmish.errors import InputError, unknown
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.decisions import Decision, Option, Question
from skirmish.model.results import Status
from skirmish.modes.variant import variant_of
from skirmish.odds.attacks import attack_odds, odds_phrase
from skirmish.render.commentary import Weight, commentary, commentary_text
from skirmish.render.dangers import what_is_known
from skirmish.render.maps.crawl_text import crawl_map
from skirmish.render.maps.fight_text import fight_map, labels
from skirmish.render.power_words import powers_of
from skirmish.render.prompts import label
from skirmish.render.rebuilt_state import RebuiltState
from skirmish.render.terminal.advice import advice_table
from skirmish.render.terminal.rulebook import rule_sheet
from skirmish.render.terminal.screen import Size, menu_of
from skirmish.render.terminal.statlines import stat_table
from skirmish.rules.explanations import explain
from skirmish.text.safety import harmless

HELP = {
    "1, 2, 3 ...": "choose that option; or type its words, such as attack, north or shoot s4",
    "5 s4, 1 once": "that option at another target; an order for this turn only",
    "step in [TURN]": "go back to the last turn in which an order stood, or to that one",
    "step in always": "be asked in every turn, until you type step out",
    "undo [N]": "take back your last answer, or N of them; the dice will fall as before",
    "redo [N]": "give again what was undone",
    "auto": "let the bot make this decision; auto fight, or auto all for the rest",
    "advise": "play each option out many times, and rank them",
    "why [N|RULE]": "the rule, dice and modifiers of the last roll, or the Nth last",
    "log [all]": "every die since your last answer, or since the start",
    "map, party": "the whole map; every figure in the fight, with its label",
    "look NAME": "a figure's conditions, traits and actions, explained",
    "villain, alarm": "what you know of the villain, and what each stage of the alarm does",
    "options, look": "every option, with its id; this decision again",
    "set": "set Johann rep 3; or status, full-rep, hardiness, ac, move, weapons, traits",
    "place": "place Johann 12,30",
    "add": "add 3 skeleton, for more enemies to fight",
    "note": "note anything that you want in the story",
    "rules FILE": "play on with corrected house rules",
    "quit": "stop for now: the game is saved after every answer",
}


class Sight(NamedTuple):
    """What there is to look at."""

    game: Game
    rebuilt: RebuiltState
    news_from: int
    """The index of the first event since the player's last answer."""
    size: Size


def odds_on_offer(game: Game) -> dict[Option, str]:
    """A few words on the exact odds of each numbered attack."""
    question, view = game.pending, game.view()
    if not isinstance(question, Decision) or not question.figure or not view.fight:
        return {}
    odds = {o: attack_odds(view, question.figure, o) for o in menu_of(view, question)}
    return {option: odds_phrase(chances) for option, chances in odds.items() if chances}


def _decision(game: Game) -> Decision:
    if not isinstance(game.pending, Decision):
        raise InputError("there is no decision to make now")
    return game.pending


def _two_columns(rows: dict[str, str]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", no_wrap=True)
    for left, right in rows.items():
        table.add_row(Text(harmless(left)), Text(harmless(right)))
    return table


def _options(sight: Sight, words: str) -> RenderableType:
    decision, view = _decision(sight.game), sight.game.view()
    return _two_columns(
        {USAGE.get(o.verb, o.id): label(view, decision, o) for o in decision.options}
    )


def _advise(sight: Sight, words: str) -> RenderableType:
    decision, view = _decision(sight.game), sight.game.view()
    menu = menu_of(view, decision)
    prospects = advise(view, decision, menu, counsel=variant_of(view.mode).counsel)
    return advice_table(view, decision, prospects, menu)


def _map(sight: Sight, words: str) -> RenderableType:
    rebuilt, size = sight.rebuilt, sight.size
    if not rebuilt.areas:
        return "Nothing has been explored yet."
    whole = crawl_map(rebuilt, size.width, size.height - 2, size.ascii_only)
    return (
        Group(whole, fight_map(rebuilt, size.width, 60, size.ascii_only))
        if rebuilt.fight and not sight.game.setup.refereed
        else whole
    )


def _party(sight: Sight, words: str) -> RenderableType:
    view, tags = sight.game.view(), labels(sight.rebuilt)
    on_map = (f for f in (*view.friends(), *view.foes()) if f.square is not None)
    figures = list(dict.fromkeys([*view.party.figures, *on_map]))
    states = []
    for figure in figures:
        marks = {
            variant_of(view.mode).status(view, figure): figure.status is not Status.READY,
            f"at Rep {figure.rep}": figure.status is Status.READY
            and figure.rep < figure.profile.rep,
            **dict(figure.conditions),
            f"-{figure.casting_lost} casting": figure.casting_lost,
            sight.rebuilt.chief: figure.big_bad,
        }
        states.append(", ".join(filter(marks.get, marks)))
    names = [f"{tags.get(figure.id, ''):2} {figure.name}" for figure in figures]
    return stat_table([figure.profile for figure in figures], names=names, states=states)


def figure_sheet(sight: Sight, words: str) -> RenderableType:
    view, tags = sight.game.view(), labels(sight.rebuilt)
    asked, seen = sight.game.pending, [view.figures[figure] for figure in tags]
    if isinstance(asked, Decision) and asked.kind is Question.DOOR:
        seen += {each.profile: each for each in view.groups[asked.about].ready}.values()
    figure = figure_named(words.removeprefix("at "), seen, tags)
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", max_width=24)
    for heading, text, working in powers_of(figure, view.rules, view.turn):
        table.add_row(Text(heading), Text.assemble(text, (f"\n{working}" * bool(working), "dim")))
    return Group(stat_table([figure.profile], names=[figure.name]), table)


def _villain(sight: Sight, words: str) -> RenderableType:
    known = what_is_known(sight.game.view())
    if not known:
        raise InputError("this game has no villain and no alarm")
    return _two_columns(known)


def _log(sight: Sight, words: str) -> RenderableType:
    lines = commentary(sight.game.events, 0 if words == "all" else sight.news_from)
    return commentary_text(lines, sight.size.width) if lines else "Nothing since your last answer."


def _why(sight: Sight, words: str) -> RenderableType:
    rules = sight.game.view().rules
    explanations = explain(rules)
    rule, working = words.casefold().replace(" ", "_"), []
    if not words or (words.isascii() and words.isdigit() and len(words) < 7):
        lines = [line for line in commentary(sight.game.events) if line.rolls or line.dice]
        rolled = [line for line in lines if line.weight > Weight.ROUTINE or line is lines[-1]]
        if not 1 <= int(words or 1) <= len(rolled):
            raise InputError(f"there are {len(rolled)} rolls to explain so far")
        line = rolled[-int(words or 1)]
        rule = line.rule
        working = [Text(f"Turn {line.turn}. {line.text}", "bold"), Text(line.detail + "\n")]
    elif rule not in explanations:
        raise InputError(unknown("rule", words, explanations))
    return Group(*working, rule_sheet(rule, explanations[rule], rules, bundled_rules()))


COMMANDS: dict[str, Callable[[Sight, str], RenderableType]] = {
    **dict.fromkeys(("help", "?"), lambda sight, words: _two_columns(HELP)),
    "options": _options,
    "advise": _advise,
    "map": _map,
    "party": _party,
    "villain": _villain,
    "alarm": _villain,
    "log": _log,
    "why": _why,
}
