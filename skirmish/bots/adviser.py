"""Advice: each option is played out many times, on the same imagined dice, and scored."""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean

from attrs import Factory, define, evolve, frozen

from skirmish.bots.careful import Careful
from skirmish.bots.enemy import Denizens
from skirmish.bots.judging import best_for
from skirmish.engine.view import Player, View
from skirmish.model.decisions import Answer, Decision, Option, Question, Verb
from skirmish.model.powers import Purpose
from skirmish.model.results import Outcome, Status
from skirmish.model.state import ENEMY

EFFORT = 280_000
"""Imagined dice to spend on one decision: a count, so that advice is the same on any machine."""
FEWEST, MOST = 8, 400
"""Playouts of an option."""
_SETTING_UP = 100
"""What it costs to begin a playout, in dice."""
_SURVIVAL = 0.25
"""The share of a score that is for bringing heroes home. The rest is for the objective."""
_ONLY_MORE_QUESTIONS = (Verb.EACH, Verb.LATER)
_STANDING = (Verb.ATTACK, Verb.HOLD, Verb.STAND, Verb.USE)
"""One turn of these changes little, so they are tried as the way to fight the whole fight."""
PRESSING_ON = (Verb.ONWARD, Verb.WAY, Verb.SEARCH)


@define(eq=False)
class Prospect:
    """How one option has turned out so far."""

    option: Option
    scores: list[float] = Factory(list)
    """From 0 to 1, for each playout."""
    wins: int = 0
    """Playouts that won the fight; or the crawl, if there is no fight."""
    lost: int = 0
    """Heroes that died or fled, over all playouts."""

    @property
    def score(self) -> float:
        return fmean(self.scores)

    @property
    def margin(self) -> float:
        """Of the score, at 95%."""
        return 1.96 * _standard_error(self.scores)

    def lead_over(self, other: "Prospect") -> float:
        """In standard errors, on the dice that both have played."""
        gaps = [ours - theirs for ours, theirs in zip(self.scores, other.scores, strict=False)]
        return fmean(gaps) / (_standard_error(gaps) or 1e-9)


def _standard_error(values: Sequence[float]) -> float:
    mean = fmean(values)
    return sqrt(sum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values))


@frozen(kw_only=True)
class Counsel:
    """How a game's playouts are played and judged. As it stands here, it is the lair's."""

    own: Player = Factory(Careful)
    others: Player = Factory(Denizens)
    score: Callable[[View], float] | None = None
    """From 0 to 1."""
    key: str = "A score of 100 is the objective met with nobody lost"
    turns: int = 0
    """How far to look ahead between fights; 0 is to the end."""
    effort: int = EFFORT


def advise(
    view: View,
    decision: Decision,
    options: Sequence[Option] = (),
    effort: int | None = None,
    counsel: Counsel | None = None,
) -> list[Prospect]:
    """The options, best first. Those that take an argument are too many to weigh."""
    prospects = [
        Prospect(option)
        for option in options or decision.options
        if not option.choices and option.verb not in _ONLY_MORE_QUESTIONS
    ]
    counsel = counsel or Counsel()
    effort, score = counsel.effort if effort is None else effort, counsel.score or crawl_score
    if keeping := view.side == ENEMY:
        counsel = evolve(counsel, own=counsel.others, others=counsel.own)
    fork, habit = view.fork(), counsel.own.decide(view, decision)
    fallen = [figure for figure in view.party.figures if figure.status is Status.OUT]
    standing = {figure.id for figure in (*view.friends(), *fallen)}
    running = prospects
    for sample in range(MOST):
        for prospect in running:
            answer = prospect.option.answer()
            own = counsel.own
            if answer != habit:
                own = _Persistent(own, decision.kind, answer.verb, answer.action)
            end, dice = fork.play(answer, sample, view.side, own, counsel.others, counsel.turns)
            prospect.scores.append(1 - score(end) if keeping else score(end))
            prospect.wins += _won(view, end)
            prospect.lost += len(standing - {figure.id for figure in end.friends()})
            effort -= dice + _SETTING_UP
        if sample + 1 >= FEWEST:
            # What is clearly beaten leaves its playouts to the rest.
            best = max(running, key=lambda prospect: prospect.score)
            running = [p for p in running if p is best or best.lead_over(p) < 3]
            if effort <= 0 or all(p.scores == best.scores for p in running):
                break
    return sorted(prospects, key=lambda prospect: (prospect not in running, -prospect.score))


@frozen
class _Persistent:
    """As `usual`, but for one order, spell or wait that it keeps to while it can."""

    usual: Player
    kind: Question
    verb: Verb
    action: str

    def decide(self, view: View, decision: Decision) -> Answer:
        usual = self.usual.decide(view, decision)
        alike = (o for o in decision.options if o.verb is self.verb and o.action == self.action)
        option = next(alike, None) if decision.kind is self.kind else None
        if option and self.action:
            option = best_for(view, decision, ~Purpose(0), lambda _, o: o.action == self.action)
        if option is None:
            return usual
        if self.kind is Question.EXPLORE:
            # It does not wait when it would rather rest or go home.
            keeps_to_it = self.verb is Verb.WAIT and usual.verb in PRESSING_ON
        else:
            keeps_to_it = self.verb in _STANDING and not _stalled(view)
        return option.answer() if keeps_to_it else usual


def _stalled(view: View) -> bool:
    """Waiting only works on enemies who are coming."""
    return not any(foe.abilities.fighter for foe in view.foes())


def _won(before: View, end: View) -> bool:
    if not before.fight:
        return end.outcome is Outcome.SUCCESS and not end.beaten
    return not any(end.figures[foe.id].status is Status.READY for foe in before.foes())


def crawl_score(end: View) -> float:
    """The objective and the heroes' lives; with the crawl unfinished, a guess at the first."""
    # Those who were summoned or met on the way are there to be spent.
    heroes = [each for each in end.party.figures if each.id in end.roster] or end.party.figures
    alive = sum(f.status is not Status.DEAD and not f.cheated_death for f in heroes) / len(heroes)
    ready = [figure for figure in heroes if figure.status is Status.READY]
    # A rest brings lost Rep back, so it counts for little against a lost figure.
    left = sum(figure.rep + 7 * figure.profile.rep for figure in ready) / 8
    strength = left / sum(figure.profile.rep for figure in heroes)
    if end.outcome or end.objective_lost:
        chance = float(end.outcome is Outcome.SUCCESS)
    elif end.objective_met:
        chance = 0.8 + 0.2 * strength
    else:
        waiting = (g for g in end.groups.values() if g.area is not None and end.is_enemy(g))
        unbeaten = sum(figure.rep for group in waiting for figure in group.ready)
        chance = 0.8 * strength**2 * left / (left + 0.2 * unbeaten or 1)
    return (1 - _SURVIVAL) * chance + _SURVIVAL * alive
