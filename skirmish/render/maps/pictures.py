"""A figure's picture for its counter, about (0, 0) and in the current colour. See the data file."""

import re
from collections.abc import Mapping
from functools import lru_cache

from skirmish.data import pictures
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Trait
from skirmish.model.state import Figure


def picture_name(figure: Figure, traits: Mapping[str, Trait]) -> str:
    """A hero's own name is no guide: one may well be called Wolf."""
    profile = figure.profile
    named = (traits[trait].picture for trait in profile.traits if trait in traits)
    kind = "" if figure.hero and figure.name == profile.name else profile.name
    return next(filter(None, named), "") or _first_met("choosing", profile, kind)


def picture_of(figure: Figure, traits: Mapping[str, Trait]) -> str:
    """As SVG."""
    picture = pictures()["pictures"][picture_name(figure, traits)]
    if picture.get("armed") and (held := _first_met("holding", figure.profile, "")):
        head = f'<g transform="translate(-2.4) scale(.9)">{_drawn(picture)}</g>'
        return head + _drawn(pictures()["held"][held])
    return _drawn(picture)


def cut_of(figure: Figure) -> str:
    """Of its counter: `large`, `leader`, or nothing for a plain one."""
    return _first_met("cutting", figure.profile, "")


@lru_cache(1024)
def _first_met(rules: str, profile: Profile, kind: str) -> str:
    words = re.findall(r"\w+", kind.lower())
    has = {"words": words, "traits": profile.traits, "weapons": profile.weapons}
    has["classes"] = [profile.figure_class.value]
    for rule in pictures()[rules]:
        if profile.ac >= rule.get("ac", 99) or any({*rule.get(k, ())} & {*has[k]} for k in has):
            return str(rule["picture"])
    return ""


def _drawn(picture: dict[str, str]) -> str:
    ink = f'<path d="{picture["ink"]}" fill="currentColor" fill-rule="evenodd"/>'
    line = picture.get("line", "")
    return ink + f'<path d="{line}" fill="none" stroke="currentColor"/>' * bool(line)
