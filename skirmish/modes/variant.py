"""What a mode may change outside the rules: its set-up, its bots and its words."""

from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, TypeAlias

from attrs import frozen

from skirmish.bots.adviser import Counsel
from skirmish.engine.view import Player, View
from skirmish.model.decisions import Decision, Option
from skirmish.model.facts import Summary
from skirmish.model.powers import Effect
from skirmish.model.setup import Setup
from skirmish.model.state import Figure
from skirmish.rules.table import Mode

BIG_BAD, BOSS = "Big Bad", "boss"

Name: TypeAlias = Callable[[str], str]
"""Gives a figure's name for its id."""


@frozen(kw_only=True)
class Variant(Mode):
    chief: ClassVar[str] = BIG_BAD
    """What it calls its Big Bad."""
    needs_a_plan: ClassVar[bool] = False
    """Even the `lair` generator must lay its dungeon out before play."""

    @property
    def may_be_refereed(self) -> bool:
        """Its own rules never ask where a figure stands."""
        return self.tag in ("", "quest")

    def for_a_band(self, quests_won: int) -> "Variant":
        """As it is for a warband that has come so far along the scenario's chain of quests."""
        return self

    @property
    def chain(self) -> tuple[str, ...]:
        """The titles of its chain of quests."""
        return ()

    @property
    def link_in_chain(self) -> int | None:
        """Which of a chain of quests this is, from 1."""
        return None

    @property
    def effects(self) -> Mapping[str, Sequence[Effect]]:
        """Those in its own tables, by name, to be checked as a scenario's are."""
        return {}

    @property
    def usual_party(self) -> str | None:
        """The roster that goes in when neither the player nor the scenario names one."""
        return None

    def usual_army(self, party_cv: int) -> str | None:
        """The list that it meets when neither the player nor the scenario names one."""
        return None

    def prepare(self, setup: Setup, seed: int) -> Setup:
        """Change the setup before its dungeon is laid out. Refuse one that cannot be played."""
        return setup

    def furnish(self, setup: Setup, seed: int) -> Setup:
        """Change the setup once its dungeon is laid out."""
        return setup

    def players(self, setup: Setup, usual: dict[str, Player]) -> dict[str, Player]:
        """A bot for every side. Wrap the usual ones to teach them the mode's own options."""
        return usual

    @property
    def counsel(self) -> Counsel:
        """How `advise` plays the game on, and judges how it went."""
        return Counsel()

    def opening(self, setup: Setup, usual: list[str]) -> list[str]:
        """The story's first sentences."""
        return usual

    def ending(self, setup: Setup, summary: Summary, usual: list[str]) -> list[str]:
        """The story's verdict. The first of the `usual` sentences says who got out."""
        return usual

    def goal(self, view: View) -> str | None:
        """A few words on what the party is here for, and how that stands."""
        return None

    def status(self, view: View, hero: Figure) -> str:
        """One word for what has become of a figure."""
        return str(hero.status)

    def remark(self, view: View, hero: Figure) -> str:
        """A word or two beside a hero's name."""
        traits = view.rules.traits
        return next((n for n in hero.profile.traits if n in traits and traits[n].cowers), "")

    def prompt(self, view: View, decision: Decision) -> str | None:
        """The words for a question of the mode's own."""
        return None

    def label(self, view: View, decision: Decision, option: Option) -> str | None:
        """The words for an option of the mode's own."""
        return None


LAIR = Variant()


def variant_of(mode: object) -> Variant:
    """For a setup's or a view's `mode`."""
    return mode if isinstance(mode, Variant) else LAIR
