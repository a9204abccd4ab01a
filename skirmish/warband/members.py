"""A band's figures: naming them, finding them, and keeping their CV and the roll up to date."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from itertools import count, filterfalse

from attrs import evolve

from skirmish.errors import InputError, unknown
from skirmish.formats.rosters.figures import MAX_NAME
from skirmish.formats.rosters.vocabulary import Vocabulary
from skirmish.formats.rules.rulebook import rules_from
from skirmish.model.limits import MAX_PARTY
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Career, Member, Page, Warband
from skirmish.rules.downtime.advancement import career_formula, moved_cv
from skirmish.text.safety import folded, one_line


def rules_of(band: Warband) -> Rulebook:
    return rules_from(band.house_rules)


def checked_name(text: str, what: str) -> str:
    name = one_line(text)
    if not name:
        raise InputError(f"the {what} needs a name")
    if len(name) > MAX_NAME:
        raise InputError(f"the {what}'s name is longer than {MAX_NAME} characters")
    return name


def quoted(name: str) -> str:
    """For a command to paste. Double quotes suit every shell, unless it would look inside them."""
    return shlex.quote(name) if set(name) & set('"$`\\!') else f'"{name}"'


def named(word: str, members: Sequence[Member]) -> Member:
    """A figure by its name, or by any words of it that fit only one; or else by its calling."""
    word = one_line(word)
    for member in members:
        if member.profile.name.casefold() == word.casefold():
            return member
    wanted = set(map(folded, word.replace("-", " ").split())) - {""}
    fitting = [
        member
        for member in members
        if wanted and wanted <= set(map(folded, member.profile.name.replace("-", " ").split()))
    ]
    fitting = fitting or [m for m in members if word and m.profile.notes.lower() == word.lower()]
    fitting = [member for member in fitting if not member.standing.gone] or fitting
    if len(fitting) > 1:
        names = " or ".join(member.profile.name for member in fitting[:5])
        raise InputError(f'"{word}" could be {names}')
    if not fitting:
        raise InputError(unknown("figure", word, [m.profile.name for m in members[:MAX_PARTY]]))
    return fitting[0]


def trait_named(word: str, rules: Rulebook, among: Iterable[str]) -> str:
    """Any trait. For a word that is none, the error suggests those that it should be `among`."""
    words = Vocabulary(rules)
    if (trait := words.trait(word) or words.trait(f"{word} spell") or "") in rules.traits:
        return trait
    raise InputError(unknown("trait", one_line(word), among))


def unused_name(name: str, members: Iterable[Member]) -> str:
    taken = {member.profile.name.casefold() for member in members}
    return free_name(name, lambda each: each.casefold() in taken)


def free_name(name: str, is_taken: Callable[[str], object]) -> str:
    numbered = (f"{name[: MAX_NAME - 6]} {n}" if n > 1 else name for n in count(1))
    return next(filterfalse(is_taken, numbered))


def enlisted(band: Warband, profiles: Iterable[Profile], gone: Sequence[Member] = ()) -> Warband:
    """The band with more figures in it. Each gets a name that nobody has had."""
    rules, members, last = rules_of(band), list(band.members), band.enlisted
    for profile in profiles:
        last += 1
        own = evolve(profile, name=unused_name(profile.name, [*members, *gone]))
        members.append(Member(last, own, own.cv, career_formula(own, rules), Career(band.month)))
    check_size(members)
    return evolve(band, members=tuple(members), enlisted=last)


def check_size(members: Sequence[Member]) -> None:
    if len(members) > MAX_PARTY:
        raise InputError(f"that makes {len(members)} figures, and the limit is {MAX_PARTY}")


def with_profile(
    member: Member, profile: Profile, rules: Rulebook, fixed_cv: bool = False
) -> Member:
    """Its CV follows its other values; but a CV that was changed by hand is a fresh start."""
    formula = career_formula(profile, rules)
    if fixed_cv or profile.cv != member.profile.cv:
        return evolve(member, profile=profile, first_cv=profile.cv, first_formula=formula)
    cv = moved_cv(member.first_cv, member.first_formula, formula)
    return evolve(member, profile=evolve(profile, cv=cv))


def page_with(text: str, band: Warband, *changed: Member) -> Page:
    """A page on which figures change. The dead and the retired leave the band, or rejoin it."""
    everyone = {member.id: member for member in (*band.members, *changed)}
    living = (member for _, member in sorted(everyone.items()) if not member.standing.gone)
    members = among_friends(band, living)
    check_size(members)
    return Page(text, evolve(band, members=members), tuple(m for m in changed if m.standing.gone))


def among_friends(band: Warband, members: Iterable[Member]) -> tuple[Member, ...]:
    """`band`'s members as they now are. Friendship is mutual, and follows a new name."""
    members = tuple(members)
    ids = {each.profile.name: each.id for each in (*members, *band.members)}
    names = {each.id: each.profile.name for each in members}
    pairs = [(each.id, ids.get(friend, 0)) for each in members for friend in each.profile.friends]
    pairs += [(other, one) for one, other in pairs]

    def with_friends(member: Member) -> Member:
        friends = (names[b] for a, b in pairs if a == member.id != b and b in names)
        return evolve(member, profile=evolve(member.profile, friends=(*dict.fromkeys(friends),)))

    return tuple(map(with_friends, members)) if pairs else members


def paying(band: Warband, price: int, what: str) -> Warband:
    if price > band.gold:
        raise InputError(f"{what} costs {price:,} gold, and {band.name} has {band.gold:,}")
    return evolve(band, gold=band.gold - price)
