"""The usual bots, taught a quest's own choices."""

from attrs import evolve, frozen

from skirmish.bots.adviser import Counsel, crawl_score
from skirmish.bots.careful import Careful
from skirmish.bots.enemy import Denizens
from skirmish.bots.habits import first_of
from skirmish.engine.view import Player, View
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.powers import Effect, Purpose, every_effect
from skirmish.modes.keeper.settings import Appetite
from skirmish.modes.keeper.state import quest_in, restless
from skirmish.rules.figures.purposes import ILL, NOTHING, own_purpose, purpose_of

ENOUGH_TREASURE = 2
"""A measured party loots no more than this."""
_CARDS_FOR_THE_BOSS = 2
_A_CARD, _A_SPIRIT = 0.02, 0.1
"""What each is worth, of a score of 1, while the boss is still to be fought."""
_OWN_VERBS = (Verb.RANSACK, Verb.FETCH, Verb.PLAY, Verb.BREAK)
_CRUELLEST_FIRST: tuple[str | Purpose, ...] = (
    *("might", "discard", Purpose.HARM, Purpose.HINDER | Purpose.BOOST, Purpose.SUMMON),
    *("garrison", "trap", "patrol", Purpose.ALARM),
)
"""An effect goes by its key if that is here, or else by its purpose."""


@frozen
class Questing:
    """Goes back for its dead, breaks wards, and saves its best cards for the boss."""

    usual: Player

    def decide(self, view: View, decision: Decision) -> Answer:
        match decision.kind:
            case Question.KIT:
                return first_of(decision, Verb.STOP)
            case Question.CARD:
                return _card(view, decision)
            case Question.EXPLORE:
                if option := _errand(view, decision):
                    return option.answer()
                frugal = quest_in(view)[0].appetite is Appetite.FRUGAL
                passed_over = (*_OWN_VERBS, *[Verb.REST] * frugal)
                options = tuple(o for o in decision.options if o.verb not in passed_over)
                decision = evolve(decision, options=options)
        return self.usual.decide(view, decision)


def _errand(view: View, decision: Decision) -> Option | None:
    box, progress = quest_in(view)
    if view.objective_lost:
        return None
    hurts = sum(hero.profile.rep - hero.rep for hero in view.friends())
    for option in decision.options:
        if option.verb is Verb.PLAY:
            purpose = purpose_of(box.cards[option.subject].effects, view.rules.traits)
            wasted = purpose is Purpose.MEND and hurts < 2
            if not wasted and not (purpose and purpose in ILL):
                return option
    greedy = box.appetite is Appetite.GREEDY
    sated = box.appetite is Appetite.FRUGAL or progress.treasures >= ENOUGH_TREASURE
    wanted = [Verb.FETCH, Verb.TRAP] if progress.spirits else []
    wanted += [Verb.REST] * greedy + [Verb.BREAK] + [Verb.RANSACK] * (greedy or not sated)
    return next(filter(None, map(decision.find, wanted)), None)


def _card(view: View, decision: Decision) -> Answer:
    cards = decision.options[1:]
    friends, foes = view.friends(), view.foes()
    outmatched = sum(foe.rep for foe in foes) > sum(hero.rep for hero in friends)
    if any(foe.big_bad for foe in foes) or (outmatched and len(cards) > _CARDS_FOR_THE_BOSS):
        return cards[0].answer()
    return first_of(decision, Verb.STOP)


@frozen
class Keeping:
    """Plays the cruellest event, and gives the boss whichever gift he has least of."""

    usual: Player

    def decide(self, view: View, decision: Decision) -> Answer:
        box, progress = quest_in(view)

        def mercy(option: Option) -> int:
            effects = every_effect(box.events[option.subject].effects)
            ranks = (
                _rank(view, each) for each in effects if progress.hand or "discard" not in each
            )
            return min(ranks, default=len(_CRUELLEST_FIRST))

        match decision.kind:
            case Question.CARD:
                return min(decision.options, key=mercy).answer()
            case Question.GROWTH:
                return min(decision.options, key=lambda o: progress.gifts.count(o.subject)).answer()
        return self.usual.decide(view, decision)


def _rank(view: View, effect: Effect) -> int:
    by_key = not effect.keys().isdisjoint(_CRUELLEST_FIRST)
    purpose = NOTHING if by_key else own_purpose(effect, view.rules.traits)
    fits = (
        each in effect if isinstance(each, str) else each & purpose for each in _CRUELLEST_FIRST
    )
    return next((n for n, fit in enumerate(fits) if fit), len(_CRUELLEST_FIRST))


def _prospects(end: View) -> float:
    """A fight's playouts stop when it does, so what is kept for the boss has to be counted."""
    score, (box, progress) = crawl_score(end), quest_in(end)
    if end.outcome or end.objective_lost:
        return score
    spirits = restless(box, progress, end.party, end.figures)
    return min(1, score + _A_CARD * len(progress.hand) + _A_SPIRIT * len(spirits))


COUNSEL = Counsel(
    own=Questing(Careful()),
    others=Keeping(Denizens()),
    score=_prospects,
    key="A score of 100 is the quest won with nobody lost",
)
