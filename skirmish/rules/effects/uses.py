"""What can be done only so often: `once` and `uses` in a crawl, and an item's charges for good."""

from attrs import evolve

from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.state import Figure
from skirmish.rules.table import Table


def times_used(figure: Figure, key: str) -> int:
    return dict(figure.used).get(key, 0)


def charges_left(profile: Profile, item: str, rules: Rulebook) -> int:
    """In all that it has of them."""
    each = rules.traits[item].charges_in_all if item in rules.traits else 0
    return each * profile.traits.count(item) - profile.spent.count(item)


def show_power(table: Table, figure: Figure, source: str) -> None:
    """One of an enemy's own traits has acted. The first time, that is news to a standing order."""
    shown = table.state.powers_shown
    if source not in shown and not figure.hero and source in figure.profile.traits:
        shown += [source] * table.rules.standing_orders.stand


def spend(table: Table, figure: Figure, source: str, key: str = "") -> bool:
    """Count a use under `key`, and take any charge from its `source`. False if that is gone."""
    trait, profile = table.rules.traits.get(source), figure.profile
    if trait and trait.charges_in_all:
        if source not in profile.traits:
            return source in figure.abilities.held and _count(figure, key)
        if profile.spent.count(source) + 1 < trait.charges_in_all:
            figure.profile = evolve(profile, spent=(*profile.spent, source))
        else:
            figure.profile = profile.without(source)
        table.refresh(figure)
    return _count(figure, key)


def _count(figure: Figure, key: str) -> bool:
    if key:
        figure.used = tuple((dict(figure.used) | {key: times_used(figure, key) + 1}).items())
    return True
