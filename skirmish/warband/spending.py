"""All that a band could do with its gold, and a bot's judgement of what it should."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial, reduce
from math import sqrt

from attrs import field, frozen

from skirmish.model.abilities import Abilities
from skirmish.model.powers import Filter, Purpose, TraitKind, every_effect
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Member, Page, Payment, Standing, Warband
from skirmish.render.portraits import effect_of
from skirmish.rules.downtime.deeds import choices_for
from skirmish.rules.downtime.heroes import of_kind
from skirmish.rules.figures.abilities import abilities_under
from skirmish.rules.figures.equipping import carrying
from skirmish.text.english import counted
from skirmish.warband import kit, learning, stash
from skirmish.warband.members import rules_of

MOST_ITEMS = 3
"""The bot buys no more odds and ends for a figure that has so many items."""
FEWEST_FIT = 3
"""It lays nobody up for a cure unless so many others can go out."""
_WORTH = {"melee": 6, "shooting": 6, "casting": 6, "ac": 3, "resist": 2, "impact": 1.5, "move": 0.5}
"""Of a point, to a figure that has a use for it. A point of anything else is worth 1."""
_REP = 12
_SECOND_BEST = 0.7
"""It saves up for the best value, unless it can afford something this nearly as good."""


@frozen
class Want:
    verb: str
    """`choose`, `cure`, `take`, `train` or `buy`."""
    figure: str
    subject: str
    price: int
    gain: float
    """What the bot thinks it is worth. It passes over what comes to nothing."""
    page: Callable[[Warband], Page] = field(eq=False, repr=False)

    @property
    def value(self) -> float:
        """By the root of the price, so that the bot does not fritter all on what is cheap."""
        return self.gain / sqrt(self.price + 50)

    @property
    def label(self) -> str:
        is_drill = self.subject == learning.REP
        words = {
            "choose": f"{self.figure} learns {self.subject}, for a deed",
            "cure": f"Cure {self.figure}'s {self.subject}",
            "take": f"{self.figure} takes the {self.subject} from the stash",
            "train": f"Train {self.figure} "
            + ("to a higher Rep" if is_drill else f"in {self.subject}"),
            "buy": f"Buy {self.figure} the {self.subject}",
        }
        return words[self.verb] + f" for {self.price:,} gold" * bool(self.price)

    def terms(self, rules: Rulebook) -> str:
        """What it does, and what it costs."""
        words = "+1 Rep." if self.subject == learning.REP else effect_of(self.subject, rules)
        rest = rules.injuries.cures[self.subject].rest if self.verb == "cure" else 0
        cost = f"{self.price:,} gold" + f", and {counted(rest, 'adventure')} at home" * bool(rest)
        return f"{cost}." if self.verb == "cure" else f"{words} {cost}." if self.price else words


def heading(verb: str, member: Member) -> str:
    """For a figure's wants of one kind."""
    if verb == "choose":
        return f"For the deed {member.owed[0]}, {member.profile.name} may learn one of these"
    what = {"cure": "Cures", "train": "Training", "take": "In the stash"}[verb]
    return f"{what} for {member.profile.name}"


def wants_of(
    band: Warband, member: Member, rules: Rulebook, wares: Mapping[str, int]
) -> Iterator[Want]:
    """Whether or not the band can pay."""
    profile, name = member.profile, member.profile.name

    def want(verb: str, subject: str, price: int, do: Callable[..., Page]) -> Want:
        gain = _gain_to(profile, subject, verb == "cure", rules)
        return Want(verb, name, subject, price, gain, partial(do, figure=name, word=subject))

    for trait in choices_for(member, rules):
        yield want("choose", trait, 0, learning.choose)
    for injury in of_kind(profile.traits, TraitKind.INJURY, rules):
        if cure := rules.injuries.cures.get(injury):
            yield want("cure", injury, cure.gold, learning.cure)
    for subject, lesson in learning.lessons_for(member, rules).items():
        yield want("train", subject, lesson.price, learning.train)
    for item in dict.fromkeys(thing.item for thing in band.stash):
        if kit.is_of_use(profile, item, rules):
            yield want("take", item, 0, stash.take_out)
    for item, price in wares.items():
        yield want("buy", item, price, partial(kit.buy, price=price))


def wants(band: Warband, wares: Mapping[str, int] | None = None) -> list[Want]:
    """What the bot would like, the best value first. A town may have its own `wares`."""
    rules = rules_of(band)
    wares = kit.prices(rules) if wares is None else wares
    liked = [
        want
        for member in band.members
        for want in wants_of(band, member, rules, wares)
        if want.verb == "choose" or (want.gain > 0 and _is_prudent(want, band, member, rules))
    ]
    return sorted(liked, key=lambda want: (bool(want.price), -want.value))


def bearer_for(band: Warband, item: str) -> Member | None:
    """Whoever in the party lacks it, and would gain the most by it."""
    rules = rules_of(band)
    lacking = (member for member in band.active if item not in member.profile.traits)
    gains = {member: _gain_to(member.profile, item, False, rules) for member in lacking}
    return max(filter(gains.get, gains), key=gains.__getitem__, default=None)


def spend_well(
    band: Warband, reserve: int = 0, wares: Mapping[str, int] | None = None
) -> Page | None:
    """One sensible step in town, which leaves `reserve` in the purse. None when all is done."""
    liked = wants(band, wares)
    if liked and not liked[0].price:
        return liked[0].page(band)
    if spare := [thing.item for thing in band.stash if thing.item in kit.prices(rules_of(band))]:
        return stash.sell(band, spare[0])
    good = (want for want in liked if want.value >= _SECOND_BEST * liked[0].value)
    return next((want.page(band) for want in good if want.price + reserve <= band.gold), None)


def day_in_town(band: Warband, reserve: int = 0, wares: Mapping[str, int] | None = None) -> Page:
    """Every step of `spend_well` on one page, each as a payment, even of nothing."""
    steps = []
    while page := spend_well(band, reserve, wares):
        steps.append(Payment(page.text, page.band.gold - band.gold))
        band = page.band
    if steps:
        return Page("A day in town", band, payments=tuple(steps))
    saving = next((f". It is saving up for this: {want.label}" for want in wants(band, wares)), "")
    return Page(f"The bot finds nothing worth doing{saving}", band)


def _is_prudent(want: Want, band: Warband, member: Member, rules: Rulebook) -> bool:
    if want.verb == "cure":
        return not rules.injuries.cures[want.subject].rest or len(band.active) > FEWEST_FIT
    trait = rules.traits.get(want.subject)
    if want.verb != "buy" or not trait or trait.ac > 0 or trait.kind is not TraitKind.ITEM:
        return member.standing is Standing.ACTIVE
    load = of_kind(member.profile.traits, TraitKind.ITEM, rules)
    # One of each does for the whole band.
    shared = any(want.subject in each.profile.traits for each in band.active)
    return member.standing is Standing.ACTIVE and len(load) < MOST_ITEMS and not shared


def _gain_to(p: Profile, subject: str, loses: bool, rules: Rulebook) -> float:
    # Without what advancement changes, so that its worth need not be worked out again.
    bare = Profile("", 1, p.figure_class, 0, p.weapons, p.ac, p.move, p.traits)
    return _gain(bare, subject, loses, rules) * (p.rep + p.hardiness + 2 * p.star)


@lru_cache(maxsize=1 << 14)
def _gain(profile: Profile, subject: str, loses: bool, rules: Rulebook) -> float:
    if subject == learning.REP:
        return _REP
    is_a_spell = of_kind([subject], TraitKind.SPELL, rules)
    if is_a_spell and not abilities_under(rules)(profile, ()).caster:
        return 0
    after = reduce(Profile.without, kit.displaced(profile, subject, rules), profile)
    after = after.without(subject) if loses else carrying(after, subject, rules)
    gain = _worth(after, rules) - _worth(profile, rules)
    return gain if gain >= 1 else 0


def _worth(profile: Profile, rules: Rulebook) -> float:
    """A rough measure of a figure, from what it can do and never from a name."""
    can = abilities_under(rules)(profile, ())
    use = {"melee": 1 if can.fighter else 0.3, "casting": can.caster}
    use["shooting"] = bool(can.range) * (0.3 if can.fighter else 1)
    points: dict[str, float] = {
        stat: sum(dice for _, dice in getattr(can, f"{stat}_dice"))
        for stat in ("melee", "shooting", "casting", "wills", "resist")
    }
    impact = can.shots[-1][1] if can.shots and not can.fighter else can.grips[1][0][0]
    points |= {
        "ac": min(can.ac, 7),
        "move": can.move,
        "impact": min(impact, 7) * (not can.spell_range),
    }
    for sign, modifiers in ((1, can.varying), (-1, can.imposed)):
        for stat, each in modifiers.items():
            amount = sum(m.get("add", 0) * _how_often(m.get("if", {}), can) for _, m in each)
            points[stat] = points.get(stat, 0) + sign * amount
    worth = sum(n * _WORTH.get(stat, 1) * use.get(stat, 1) for stat, n in points.items())
    for triggers in can.triggers.values():
        worth += sum(-3 if _is_a_burden(rules, source) else 2 for _, source, _ in triggers)
    worth += sum(4 if each.purpose & Purpose.MEND else 2 for each in can.actions)
    return worth + 4 * can.shield + len(can.immune) + can.healer + can.thief


def _how_often(when: Filter, can: Abilities) -> float:
    """A guess at how often a modifier applies. What needs one kind of foe seldom does."""
    usual = "spell" if can.spell_range else "melee" if can.fighter else "shot"
    if when.keys() == {"with"}:
        return 0.8 if usual in when["with"] else 0.2
    return 0.1 if when.get("other", {}).keys() & {"has", "casts", "big_bad", "named"} else 0.4


def _is_a_burden(rules: Rulebook, trait: str) -> bool:
    effects = (
        each
        for trigger in rules.traits[trait].triggers
        for each in every_effect(trigger.get("do", ()))
    )
    return rules.traits[trait].is_harmful or any(
        each.get("rep", 0) < 0 and "to" not in each for each in effects
    )
