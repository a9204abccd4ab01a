"""A warband setting out on a game, and the page of its ledger that the game's end makes."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from skirmish.errors import InputError
from skirmish.model.chapters import Throw
from skirmish.model.facts import Summary
from skirmish.model.results import Outcome
from skirmish.model.rulebook import Rulebook
from skirmish.model.setup import Setup
from skirmish.model.state import PARTY
from skirmish.model.warband import Page, Warband
from skirmish.model.world import CAMPAIGN, Battle
from skirmish.modes.variant import variant_of
from skirmish.rules.downtime.advancement import rolls_for
from skirmish.rules.downtime.heroes import injury_dice
from skirmish.starting import Crawl
from skirmish.store import ChangedElsewhereError
from skirmish.store.warbands import Kept
from skirmish.warband.aftermath import check_free_to_go, come_home
from skirmish.warband.ledger import at_home


def only_borrows(setup: Setup) -> bool:
    """A game of rivals is no adventure of their band's: nothing comes home from it."""
    return len(variant_of(setup.mode).parties(setup.party)) > 1


def check_setting_out(kept: Kept, setup: Setup) -> None:
    """Refuse a band that is busy, or is no longer the party that `setup` was made from."""
    if only_borrows(setup):
        raise InputError(f"the heroes of {setup.scenario.name} are rivals, so it has no aftermath")
    if setup.scenario.name != CAMPAIGN:
        check_free_to_go(at_home(kept))
    if at_home(kept).party != setup.party:
        raise ChangedElsewhereError(
            f"{kept.band.name} has been changed elsewhere since this adventure began, "
            "so nothing was saved"
        )


def closing_throws(band: Warband, setup: Setup, summary: Summary) -> list[Throw]:
    """What a player with their own dice rolls once the game is over."""
    if not summary.outcome:
        return []
    battle = _campaign_battle(band, setup, summary)
    advancing = () if band.perks or (battle and battle.threat) else summary.figures
    dice = [("advancement", fate.id, len(rolls_for(fate, summary.outcome))) for fate in advancing]
    dice += [("injuries", fate.id, injury_dice(fate, setup.rules)) for fate in summary.figures]
    return [Throw(rule, PARTY, hero, count, 6) for rule, hero, count in dice if count]


def page_for(
    band: Warband, crawl: Crawl, rules: Rulebook, own_dice: Mapping[str, Sequence[int]]
) -> Page:
    setup, summary = crawl.setup, crawl.summary
    if _campaign_battle(band, setup, summary):
        # The campaign is built on saved games, and is loaded only by those who are on one.
        from skirmish.campaign.battles import after_battle

        return after_battle(band, crawl, rules, own_dice)
    band = _moved_on(band, setup, summary.outcome)
    return come_home(band, summary, setup.scenario.title, rules, own_dice, events=crawl.events)


def _campaign_battle(band: Warband, setup: Setup, summary: Summary) -> Battle | None:
    battle = band.world.battle if band.world and setup.scenario.name == CAMPAIGN else None
    return battle if battle and battle.seed == summary.seed else None


def _moved_on(band: Warband, setup: Setup, outcome: Outcome | None) -> Warband:
    """A chain of quests is won in order: one played out of turn does not count."""
    name = setup.scenario.name
    due = band.quests_won.get(name, 0) + 1
    if outcome is Outcome.SUCCESS and variant_of(setup.mode).link_in_chain == due:
        return evolve(band, quests_won=band.quests_won | {name: due})
    return band
