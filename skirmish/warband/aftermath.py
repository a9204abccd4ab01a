"""What an adventure does to a band: deaths, loot, advancement and the calendar."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from skirmish.dice.stream import Stream
from skirmish.errors import InputError
from skirmish.model.events import Event, Mustered, StatusChanged
from skirmish.model.facts import Fate, Nemesis, Summary
from skirmish.model.results import Outcome, Status
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import MAX_TALLY, Aftermath, Homecoming, Member, Page, Standing, Warband
from skirmish.rules.downtime.advancement import advance, rolls_for
from skirmish.rules.downtime.feats import Feats, feats_in
from skirmish.rules.downtime.heroes import injury_dice
from skirmish.text.english import a, common
from skirmish.warband.fortunes import Fortunes
from skirmish.warband.members import (
    among_friends,
    page_with,
    quoted,
    rules_of,
    unused_name,
    with_profile,
)
from skirmish.warband.pack_rules import knowing_the_kit

AFTERMATH_CHANNEL = 2
"""Apart from the dice of play, so that no way of ending a crawl can change these."""

_VERDICTS = {
    Outcome.SUCCESS: "Cleared {}",
    Outcome.WITHDREW: "Withdrew from {}",
    Outcome.WIPED_OUT: "Wiped out in {}",
    Outcome.TIMEOUT: "Ran out of time in {}",
}


def check_free_to_go(band: Warband) -> None:
    """An adventure outside its campaign takes a month, which a band in the field has not got."""
    if band.world and (band.world.battle or not band.world.in_town):
        raise InputError(
            f"{band.name} is in the field on its campaign: bring it home to "
            f"{band.world.town.name} before any other adventure",
            to_type=f"  skirmish campaign {quoted(band.name)}",
        )


def come_home(
    band: Warband,
    summary: Summary,
    place: str,
    rules: Rulebook,
    own_dice: Mapping[str, Sequence[int]] | None = None,
    months: int = 1,
    counts: bool = True,
    events: Sequence[Event] = (),
    feats: Mapping[str, Feats] | None = None,
) -> Page:
    """The ledger's page for an adventure of `band.party` that was played by `rules`.

    `own_dice` has, by figure's id, what the player has rolled: to advance, and then for injury.
    A fight that is no adventure does not `count`, and nobody advances for it.
    Deeds and friendships are read from the `events`, unless the `feats` are given.
    """
    outcome = summary.outcome
    assert outcome
    dice = Stream(summary.seed, AFTERMATH_CHANNEL)
    band = knowing_the_kit(band, (fate.profile for fate in summary.figures), rules)
    if band.perks:
        # It loads the whole race, which most bands never need.
        from skirmish.warband.perks import levelled, with_perk_rules

        band = with_perk_rules(band)
    own_rules = rules_of(band)
    everyone = {member.id: member for member in band.members}
    victims = _villains_victims(events) if summary.villain else set()
    homecomings, fortunes = {}, Fortunes(everyone, rules, summary.seed, summary.turns)
    for member, fate in zip(band.active, summary.figures, strict=True):
        own = (own_dice or {}).get(fate.id, ())
        due = len(rolls_for(fate, outcome)) if counts and not band.perks else 0
        faces = own[:due] or dice.throw(len(rolls_for(fate, outcome)))
        advanced = advance(rules.advancement, fate, outcome, faces, summary.turns)
        profile, rolls = advanced if due else (fate.profile, ())
        fortunes.roll_for_injury(member, own[due:], injury_dice(fate, rules))
        if band.perks:
            member, profile = levelled(member, fate, may_learn=counts)
        # It may have been renamed in the game, where those at home were not to be seen.
        del everyone[member.id]
        profile = evolve(profile, name=unused_name(profile.name, everyone.values()))
        changed = with_profile(member, profile, own_rules)
        homecoming = Homecoming(
            member=member.id,
            before=member.profile,
            after=changed.profile,
            kills=fate.kills,
            wounds=fate.times_felled,
            cheated_death=fate.cheated_death,
            death=_death(fate, place, summary.villain if fate.id in victims else None),
            rolls=rolls,
        )
        homecomings[fate.id] = homecoming
        everyone[member.id] = _with_career(changed, homecoming, band.month, counts)
    everyone |= {member.id: member for member in among_friends(band, everyone.values())}
    fortunes.settle(homecomings, feats or feats_in(events, rules.deeds), counts)
    band = knowing_the_kit(band, (member.profile for member in everyone.values()), rules)
    figures = tuple(map(fortunes.told, homecomings.values()))
    after = evolve(
        band,
        gold=min(band.gold + summary.gold, MAX_TALLY),
        month=band.month + months,
        adventures=band.adventures + counts,
        offers=(),
    )
    page = page_with(_VERDICTS[outcome].format(place), after, *everyone.values())
    aftermath = Aftermath(
        warband=band.name,
        number=after.adventures if counts else 0,
        month=band.month,
        place=place,
        outcome=outcome,
        seed=summary.seed,
        figures=figures,
        gold_before=band.gold,
        gold_after=after.gold,
        cv_before=band.cv,
        cv_after=page.band.cv,
        months=months,
        deeds=fortunes.deeds,
        rolled=tuple(fortunes.rolled),
        at_home=tuple(line for news in fortunes.news.values() for line in news),
    )
    return evolve(page, aftermath=aftermath)


def _villains_victims(events: Sequence[Event]) -> set[str]:
    """The ids of those whom it was the last to fell."""
    musters = (event for event in events if isinstance(event, Mustered))
    chiefs = {figure.id for muster in musters for figure in muster.figures if figure.big_bad}
    falls = (e for e in events if isinstance(e, StatusChanged) and e.status is not Status.READY)
    by = {fall.figure: fall.by for fall in falls if fall.by}
    return {figure for figure in by if by[figure] in chiefs}


def _death(fate: Fate, place: str, villain: Nemesis | None) -> str | None:
    if fate.status is not Status.DEAD:
        return None
    if villain and fate.felled_by == villain.figure:
        return f"slain by {villain.name} in {place}"
    if not (foe := fate.felled_by):
        return f"died in {place}"
    has_article = foe.casefold().startswith(("a ", "an ", "the "))
    return f"slain by {foe if has_article else a(common(foe))} in {place}"


def _with_career(member: Member, homecoming: Homecoming, month: int, counts: bool) -> Member:
    career = evolve(
        member.career,
        adventures=member.career.adventures + counts,
        kills=member.career.kills + homecoming.kills,
        wounds=member.career.wounds + homecoming.wounds,
        advances=member.career.advances + sum(r.after > r.before for r in homecoming.rolls),
        deaths_cheated=member.career.deaths_cheated + homecoming.cheated_death,
    )
    if homecoming.death is None:
        return evolve(member, career=career)
    career = evolve(career, left=month, end=homecoming.death)
    return evolve(member, career=career, standing=Standing.DEAD)
