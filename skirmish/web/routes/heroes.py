"""A band's heroes: rolling them, each one's page, what is done in town, and a real table's news."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field

from skirmish.campaign.market import wares
from skirmish.formats.rosters.figures import figure_json
from skirmish.formats.rules.rulebook import rules_from
from skirmish.model.careers import Feat
from skirmish.model.limits import MAX_PARTY
from skirmish.model.powers import TraitKind
from skirmish.model.results import Outcome
from skirmish.model.warband import MAX_TALLY, Page
from skirmish.render.portraits import effect_of, introduction, portrait
from skirmish.render.terminal.warbands import adventures_of
from skirmish.rules.downtime.heroes import BACKGROUND, backgrounds, lacking, of_kind, open_to
from skirmish.rules.downtime.recruiting import for_hire
from skirmish.starting import new_state
from skirmish.store import open_store
from skirmish.warband import kit, learning, ledger, real_table, spending, stash
from skirmish.warband.members import named, rules_of
from skirmish.web.bodies import Change
from skirmish.web.open_games import TheOpenGames
from skirmish.web.routes.warbands import Built, TheBand, built, member_reply
from skirmish.web.views.warbands import ChangedBandReply, DraftReply, HeroReply

router = APIRouter(tags=["warbands"])

_IN_TOWN: dict[str, Callable[..., Page]] = {
    "choose": learning.choose,
    "cure": learning.cure,
    "train": learning.train,
    "stash": stash.put_away,
    "take": stash.take_out,
    "sell": stash.sell,
}
Pairs = Annotated[Sequence[tuple[str, str]], Field(max_length=10_000)]


class Tended(Change):
    verb: Literal["choose", "cure", "train", "stash", "take", "sell"]
    figure: str = ""
    """With none, a sale is from the stash."""
    subject: str


class Remembered(Change):
    figure: str
    traits: Sequence[str] = ()


class Recorded(Change):
    """The flags of `skirmish warband record`. Each pair begins with a figure's name."""

    outcome: Outcome
    place: str = "the Lair"
    gold: Annotated[int, Field(ge=0, le=MAX_TALLY)] = 0
    dead: Pairs = ()
    out: Annotated[Sequence[str], Field(max_length=20 * MAX_PARTY)] = ()
    cheated: Sequence[str] = ()
    kills: Sequence[tuple[str, Annotated[int, Field(ge=0, le=999_999)]]] = ()
    found: Pairs = ()
    used: Pairs = ()
    dice: Sequence[tuple[str, list[int]]] = ()
    feats: Sequence[tuple[str, Feat]] = ()
    saved: Pairs = ()


@router.post("/warbands/draft")
def draft(wanted: Built) -> DraftReply:
    """The band that would be founded so, with all that each hero might be instead."""
    roster, army, own_rules, seed = built(wanted)
    rules = rules_from(own_rules)
    callings = {row.result.name: row.result for row in for_hire(army, rules).table.rows}
    heroes = []
    for hero in roster.figures:
        own = callings[hero.notes].traits if hero.notes in callings else ()
        slots = [
            {"kind": kind, "chosen": name, "options": sorted([name, *open_to(hero, kind, rules)])}
            for kind in BACKGROUND
            for name in of_kind(hero.traits, kind, rules)
            if name not in own
        ]
        heroes.append(figure_json(hero) | {"slots": slots})
    return DraftReply.model_validate(
        {
            "seed": seed,
            "cv": roster.cv,
            "heroes": heroes,
            "callings": {name: profile.cv for name, profile in callings.items()},
            "effects": {name: effect_of(name, rules) for name in backgrounds(rules)},
        }
    )


@router.get("/warband/hero")
def hero(name: str, figure: str, open_games: TheOpenGames) -> HeroReply:
    """One figure, living or not, with all that can be done for it in town but buying."""
    muster, pages = ledger.history(open_store(open_games.store), name)
    band, rules = muster.band, rules_of(muster.band)
    member = named(figure, [*band.members, *muster.gone])
    wants: dict[str, list[dict[str, object]]] = {}
    for want in () if member.standing.gone else spending.wants_of(band, member, rules, {}):
        facts = {"verb": want.verb, "subject": want.subject, "price": want.price}
        wants.setdefault(spending.heading(want.verb, member), []).append(
            facts | {"terms": want.terms(rules)}
        )
    kinds: tuple[TraitKind, ...] = () if member.standing.gone else BACKGROUND
    return HeroReply.model_validate(
        {
            "figure": member_reply(member, rules),
            "introduction": introduction(member, rules),
            "portrait": portrait(member, rules),
            "adventures": adventures_of(member, pages),
            "wants": wants,
            "could_use": [
                w for w in kit.prices(rules) if kinds and kit.is_of_use(member.profile, w, rules)
            ],
            "unknown": {
                kind: {
                    each: effect_of(each, rules) for each in open_to(member.profile, kind, rules)
                }
                for kind in kinds
                if lacking(member.profile, kind, rules) > 0
            },
        }
    )


@router.post("/warband/tend")
def tend(tended: Tended, the_band: TheBand) -> ChangedBandReply:
    """Choose for a deed, cure, train, sell, or move kit to or from the stash."""
    do = _IN_TOWN[tended.verb]
    return the_band.write(
        tended, lambda band, _: do(band, figure=tended.figure, word=tended.subject)
    )


@router.post("/warband/past")
def past(told: Remembered, the_band: TheBand) -> ChangedBandReply:
    """Give a figure the kin, profession and attribute that a new one would have."""
    seed = new_state(None).seed
    return the_band.write(
        told, lambda b, _: learning.give_a_past(b, told.figure, told.traits, seed)
    )


@router.post("/warband/spend")
def spend(change: Change, the_band: TheBand) -> ChangedBandReply:
    """Let a bot do all that is to be done in town."""
    return the_band.write(change, lambda band, _: spending.day_in_town(band, 0, wares(band)))


@router.post("/warband/record")
def record(recorded: Recorded, the_band: TheBand) -> ChangedBandReply:
    """Enter an adventure that was played at a real table."""
    account = real_table.Account(**recorded.model_dump(exclude={"revision"}))
    seed = new_state(None).seed
    return the_band.write(recorded, lambda band, _: real_table.record(band, account, seed))
