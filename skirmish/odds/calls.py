"""What some figures on a real table could do to each other, and the exact odds of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skirmish.engine.view import View
from skirmish.model.decisions import Answer, Option, Verb
from skirmish.model.state import Figure
from skirmish.odds.attacks import ROUGH, Called, deed_odds, melee_odds, odds_phrase
from skirmish.odds.fight_trials import MOST_OPPONENTS
from skirmish.render.prompts import deed
from skirmish.render.terminal.chances import percent
from skirmish.rules.effects.actions import granted, usable
from skirmish.rules.tabletop.blows import BLOWS, friends_of, lone_first, range_bands
from skirmish.rules.tabletop.calls import planned
from skirmish.rules.tabletop.declaring import AnyCall
from skirmish.text.english import capital


class Offer(NamedTuple):
    label: str
    answer: Answer


def offers(view: View, anything: AnyCall, figures: Sequence[Figure]) -> list[Offer]:
    """The first is the doer. Each says all that its rule would ask, so that a tap is enough."""
    return [offer for offer in _candidates(view, figures) if anything.allows(offer.answer)]


def _candidates(view: View, figures: Sequence[Figure]) -> Iterator[Offer]:
    def offer(label: str, word: str, *more: str, action: str = "") -> Offer:
        return Offer(label, Answer(Verb.DECLARE, word, (*(f.id for f in figures), *more), action))

    doer, bands = figures[0], range_bands(figures[0])
    friends = any(friends_of(each, view.groups[each.group]) for each in figures)
    fights = [offer("Fight a round", "melee", "alone")]
    fights += [offer("Fight beside a friend", "melee", "friend")] * friends
    engaged = view.fight and view.fight.in_contact(doer.id)
    yield from fights if doer.abilities.fighter or engaged else ()
    for far, words in bands:
        yield offer(f"Shoot, {words}", "shoot", str(far))
        if view.rules.shooting.cover_dice:
            yield offer(f"{capital(words)}, in cover", "shoot", str(far), "cover")
    for can in usable(doer):
        aim, whom = can.action["target"], figures[:2][-1].name
        whom = "the whole group" if aim.get("group") else whom
        words = deed(can.name, can.action, doer.name, whom, aim["side"] != "self")
        words += f', up to {can.reach}"' * bool(can.reach and aim["side"] != "self")
        words += f' (tap all within {aim.get("burst")}" too)' * ("burst" in aim)
        if figures[1:] or aim["side"] != "enemy" or aim.get("group"):
            yield offer(words, "use", "alone", action=can.name)
        if figures[1:] and view.rules.shooting.cover_dice and can.action.get("roll") == "shooting":
            yield offer(f"{can.name.title()}, in cover", "use", "alone", "cover", action=can.name)
    yield from () if doer.abilities.fighter or engaged else fights
    yield offer("Heal", "heal")
    yield offer("Back out of the melee", "apart")
    yield offer("Jammed: no room in any melee", "jammed")


def odds_words(view: View, answer: Answer) -> str:
    """Empty if no dice decide it, or they can fall in too many ways."""
    doer, *rest = figures = [view.figures[f] for f in answer.arguments if f in view.figures]
    friends = [friend for f in figures for friend in friends_of(f, view.groups[f.group])]
    called = Called(answer, lambda table: planned(table, answer)(), [*rest, *friends])
    if not view.fight or answer.subject not in BLOWS:
        return ""
    if answer.subject == "melee":
        return _of_a_melee(view, lone_first(figures), called)
    if can := granted(doer, answer.action):
        aims = {mark: option for option, mark in view.aims(doer, can)}
        option = aims.get([*rest, doer][0]) or next(iter(aims.values()))
    else:
        option = Option(Verb(answer.subject), rest[0].id)
    chances = deed_odds(view, doer, option, called)
    return odds_phrase(chances) if chances else ""


def _of_a_melee(view: View, melee: list[Figure], called: Called) -> str:
    field, phrases = [*view.friends(), *view.foes()], []
    for figure in sorted(melee, key=lambda each: each.hero):
        fits = len(melee) <= 1 + MOST_OPPONENTS
        if not (fits and (chances := melee_odds(view, field, melee, figure, called))):
            return ""
        phrases.append(
            f"{figure.name} ({'about ' * bool(chances[ROUGH])}{percent(chances['drops'])})"
        )
    return f"To fall: {', '.join(phrases)}"
