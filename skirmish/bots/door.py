"""How the careful bot goes in. Worth is in CV, against going straight in."""

from skirmish.engine.view import View
from skirmish.model.dangers import ALARM, Upshot
from skirmish.model.decisions import Answer, Decision, Option
from skirmish.model.powers import Effect, Purpose
from skirmish.model.state import Group
from skirmish.rules.exploring.door import worth_of
from skirmish.rules.figures.purposes import ILL, own_purpose

# These are shares of the band's worth.
HELPLESS, AN_EDGE, GOT_PAST, PUT_OFF = 0.3, 0.12, 0.5, 0.18
# These are shares of the party's.
A_POINT_OF_ALARM, A_WEAKNESS, A_WOUND, LOOT = 0.05, 0.3, 0.05, 0.04
GOLD_A_CV = 40


def best_way_in(view: View, decision: Decision) -> Answer:
    band = view.groups[decision.about]

    def worth(option: Option) -> float:
        if not (attempt := view.attempt(decision, option)):
            return 0
        chances = zip(attempt.upshots, attempt.chances, strict=True)
        return sum([chance * _worth(view, band, upshot) for upshot, chance in chances])

    return max(decision.options, key=worth).answer()


def _worth(view: View, band: Group, upshot: Upshot) -> float:
    worth = sum([_of_an_effect(view, band, each) for each in upshot.do]) - upshot.toll / GOLD_A_CV
    if upshot.ends == "fight":
        return worth
    if upshot.ends != "shut":
        return worth + GOT_PAST * worth_of(band) - LOOT * view.party_cv
    # Shutting a band in is no gain, unless the party can go another way and never come back.
    elsewhere = any(link.unexplored for link in view.dungeon.links)
    if band.main_body or not elsewhere or view.objectives:
        return -view.party_cv
    return worth + PUT_OFF * worth_of(band) ** 2 / sum(hero.profile.cv for hero in view.friends())


def _of_an_effect(view: View, band: Group, effect: Effect) -> float:
    traits = view.rules.traits
    if effect.get("count") == ALARM:
        matters = view.alarm is not None
        return -A_POINT_OF_ALARM * view.party_cv * effect.get("add", 1) * matters
    purpose, theirs = own_purpose(effect, traits), effect.get("to") == "other"
    if purpose & Purpose.REVEAL:
        return A_WEAKNESS * view.party_cv * (not view.weakness_known)
    size = A_WOUND * view.party_cv * bool(purpose)
    if "gain" in effect:
        size = worth_of(band) * (HELPLESS if traits[effect["gain"]].forbids else AN_EDGE)
    return size if bool(purpose & (ILL | Purpose.ALARM)) == theirs else -size
