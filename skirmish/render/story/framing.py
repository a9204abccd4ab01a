"""The story's first paragraph and its last."""

from collections.abc import Mapping

from skirmish.model.facts import Summary
from skirmish.model.profile import MAX_REP
from skirmish.model.results import Outcome, Status
from skirmish.modes.variant import variant_of
from skirmish.render.power_words import sentence
from skirmish.render.story.narrator import Narrator, agree
from skirmish.text.english import capital, common, counted, listed, number, the


def opening(n: Narrator, army: str | None) -> list[str]:
    """Rep and PEFs are explained here, so that the rest can use them freely."""
    scenario, party, heroes = n.setup.scenario, n.setup.party, n.rebuilt.heroes
    leader = max(heroes, key=lambda hero: (hero.profile.star, hero.rep))
    rep = f"whose Rep{f' (skill and nerve, from 1 to {MAX_REP})' * n.explains} is {leader.rep}"
    if len(heroes) == 1:
        who = f"{leader.name}, {rep}, goes into {scenario.title} alone."
    else:
        band = the(party.name) if party.name.lower().startswith("the ") else party.name
        who = f"{capital(number(len(heroes)))} go into {scenario.title}: {band}, led by"
        who += f" {leader.name}, {rep}."
    sentences = [scenario.intro, who]
    if aims := " ".join(sentence(objective["text"]) for objective in scenario.own_objectives):
        sentences.append(f'The task: "{aims}"')
    if known := next((known for known in n.setup.armies if known.name == army), None):
        sentences += [f"The place belongs to {the(common(known.name))}.", known.description]
    stocked = n.setup.plan and n.setup.plan.stocked
    pefs = _pefs(0 if stocked else n.setup.rules.pefs.count)
    usual = [*filter(None, sentences), pefs if n.explains else "Any noise ahead may be a PEF."]
    return variant_of(n.setup.mode).opening(n.setup, usual)


def _pefs(count: int) -> str:
    if count > 1:
        ahead = f"are {number(count)} PEFs, or Possible Enemy Forces: each"
    elif count:
        ahead = "is a PEF, or Possible Enemy Force: it"
    else:
        return "Any noise in the dark may be a PEF, or Possible Enemy Force."
    return f"Somewhere ahead {ahead} may be a host, or nothing at all."


def ending(n: Narrator, summary: Summary, aims: Mapping[str, bool]) -> list[str]:
    """`aims` has each objective that was met or lost, by its text; the main body's has none."""
    usual = _way_out(n, summary, aims.get("", False))
    story = n.setup.scenario
    objectives = story.own_objectives
    if story.objectives:
        usual[1:] = ["The crawl is a success."] * (summary.outcome is Outcome.SUCCESS)
    verdict = variant_of(n.setup.mode).ending(n.setup, summary, usual)
    verdict[1:1] = [_verdict(each["text"], aims.get(each["text"]), summary) for each in objectives]
    return [*verdict, *_reckoning(n, summary), *_the_lost(n, summary)]


def _verdict(objective: str, met: bool | None, summary: Summary) -> str:
    done = "Done" if summary.outcome is Outcome.SUCCESS else "Done, but to no avail"
    how = done if met else "Left undone" if met is None else "Failed"
    return f'{how}: "{sentence(objective)}"'


def _way_out(n: Narrator, summary: Summary, objective_met: bool) -> list[str]:
    we, title, standing = n.we, n.setup.scenario.title, len(n.standing)
    spared = [fate.id for fate in summary.figures if fate.cheated_death]
    fled = [h.id for h in n.rebuilt.heroes if h.status is Status.FLED and h.id not in spared]
    strength = ""
    if standing > 1:
        whole = standing == len(n.rebuilt.heroes)
        strength = ", with nobody missing" if whole else f", {number(standing)} strong"
    match summary.outcome:
        case Outcome.SUCCESS:
            out = n.vary("out", "climbs back into the daylight", "walks out under the open sky")
            return [
                f"{capital(we)} {out}{strength}.",
                "The main body is beaten, and the crawl is a success.",
            ]
        case Outcome.WITHDREW if standing:
            left = f"{capital(we)} makes for the entrance and gets out{strength}."
            return [left, f"The enemy still hold {title}."]
        case Outcome.WITHDREW:
            ran = (
                f"{n.names(fled)} {agree(len(fled), 'does', 'do')} not stop running until daylight."
            )
            return [ran, *_waste(objective_met, f"The enemy still hold {title}.")]
        case Outcome.WIPED_OUT:
            return [f"Nobody walks out of {title}.", *_waste(objective_met, "")]
    return [f"The torches burn out with {we} still below, and the crawl is called off."]


def _waste(objective_met: bool, otherwise: str) -> list[str]:
    text = "The main body was beaten, but that is no victory now." if objective_met else otherwise
    return [text] if text else []


def _reckoning(n: Narrator, summary: Summary) -> list[str]:
    indoors = summary.chambers and not n.rebuilt.open_ground
    facts = [counted(summary.chambers, "chamber")] if indoors else []
    facts += [counted(summary.fights, "fight")] if summary.fights else []
    facts += [f"{counted(summary.kills, 'enemy')} felled"] if summary.kills else []
    facts += [f"{summary.gold} gold"] if summary.gold else []
    if not facts:
        return []
    sentences = [f"The tally, after {counted(summary.turns, 'turn')}: {listed(facts)}."]
    best, *rest = sorted(summary.figures, key=lambda fate: -fate.kills)
    if rest and best.kills > max(2, rest[0].kills):
        sentences.append(f"The honours go to {best.profile.name}, who felled {number(best.kills)}.")
    return sentences


def _the_lost(n: Narrator, summary: Summary) -> list[str]:
    sentences = []
    dead = [fate.id for fate in summary.figures if fate.status is Status.DEAD]
    if dead and summary.outcome is not Outcome.WIPED_OUT:
        sentences.append(f"{n.names(dead, most=6)} will not be coming home.")
    if spared := [fate.id for fate in summary.figures if fate.cheated_death]:
        verb = agree(len(spared), "turns", "turn")
        sentences.append(f"{n.names(spared)} {verb} up days later, alive but never quite the same.")
    return sentences
