"""Who set out, and what the report's terms mean."""

import tomllib
from collections import Counter
from collections.abc import Collection, Sequence

from skirmish.data import DATA
from skirmish.model import events as ev
from skirmish.model.profile import Profile
from skirmish.model.setup import Setup
from skirmish.text.english import a, capital, listed, number
from skirmish.text.safety import harmless

_MOST_POWERS = 9
_MOST_INTRODUCED = 9


def cast(setup: Setup, events: Sequence[ev.Event]) -> str:
    """The heroes in marching order, each in a phrase."""
    (started,) = (event for event in events if isinstance(event, ev.CrawlStarted))
    first, *rest = (_introduced(each.name, each.profile) for each in started.figures)
    if not rest:
        return f"This is {first}."
    shown, others = rest[:_MOST_INTRODUCED], len(rest) - _MOST_INTRODUCED
    shown += [f"{number(others)} more"] * (others > 0)
    behind = "; ".join(shown[:-1]) + "; and " * (len(shown) > 1) + shown[-1]
    return f"In front goes {first}. Behind come{'s' * (len(rest) == 1)} {behind}."


def _introduced(name: str, profile: Profile) -> str:
    arms = listed([a(weapon) for weapon in profile.weapons[:2] if weapon != "unarmed"])
    gifts = f" ({', '.join(profile.traits[:3])})" if profile.traits else ""
    rank = f"a Rep {profile.rep} Star" if profile.star else f"Rep {profile.rep}"
    return f"{name}{gifts}, {rank}{f', with {arms}' if arms else ''}"


def glossary(
    setup: Setup, events: Sequence[ev.Event], words: Collection[str]
) -> list[tuple[str, str]]:
    """The game's terms that are among these words, and then the powers that did most."""
    terms = tomllib.loads((DATA / "terms.toml").read_text("utf-8"))
    used = [(term, each["text"]) for term, each in terms.items() if {*each["words"]} & {*words}]
    acted: Counter[str] = Counter()
    for event in events:
        match event:
            case (
                ev.Triggered(source=name, figure=str())
                | ev.Used(action=name)
                | ev.Cast(spell=name)
                | ev.ConditionChanged(condition=name, gained=True)
            ):
                acted[name] += 1
    texts = {name: trait.text for name, trait in setup.rules.traits.items()}
    texts |= {name: a["text"] for name, a in setup.rules.actions.items() if "text" in a}
    powers = [name for name, _ in acted.most_common() if texts.get(name)][:_MOST_POWERS]
    return used + [(harmless(capital(name)), harmless(texts[name])) for name in sorted(powers)]
