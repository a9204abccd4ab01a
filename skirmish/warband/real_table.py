"""An adventure that was played at a real table, put as the engine would have put it."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from skirmish.errors import InputError
from skirmish.model.careers import WITNESSED, Feat
from skirmish.model.facts import Fate, Summary
from skirmish.model.results import Outcome, Status
from skirmish.model.rulebook import Rulebook
from skirmish.model.warband import Member, Page, Standing, Warband
from skirmish.rules.downtime.advancement import rolls_for
from skirmish.rules.downtime.feats import Feats
from skirmish.rules.downtime.heroes import injury_dice
from skirmish.rules.figures.wounds import having_cheated_death
from skirmish.text.english import counted
from skirmish.text.safety import one_line
from skirmish.warband.aftermath import check_free_to_go, come_home
from skirmish.warband.kit import item_named, with_item, without_item
from skirmish.warband.members import checked_name, named, rules_of

T = TypeVar("T")


@frozen(kw_only=True)
class Account:
    """What the player says happened. Each pair is a figure's name and what is said of it."""

    outcome: Outcome
    place: str = "the Lair"
    gold: int = 0
    dead: Sequence[tuple[str, str]] = ()
    """With what killed it, or nothing."""
    out: Sequence[str] = ()
    """Put out of the fight, and recovered. Once for each time."""
    cheated: Sequence[str] = ()
    kills: Sequence[tuple[str, int]] = ()
    found: Sequence[tuple[str, str]] = ()
    used: Sequence[tuple[str, str]] = ()
    dice: Sequence[tuple[str, Sequence[int]]] = ()
    """To advance, and then perhaps for injury. The engine rolls those that are not given."""
    feats: Sequence[tuple[str, Feat]] = ()
    saved: Sequence[tuple[str, str]] = ()
    """With the figure that it saved."""


def record(band: Warband, account: Account, seed: int) -> Page:
    """The same aftermath as a crawl's."""
    rules, outcome = rules_of(band), account.outcome
    if not band.active:
        raise InputError(f"{band.name} has nobody who could have gone")
    fates = {member.id: _fate(member, band, account, rules) for member in band.active}
    if outcome is Outcome.WIPED_OUT and account.gold:
        raise InputError("a band that is wiped out brings no gold home")
    if outcome is not Outcome.WIPED_OUT and all(f.status is Status.DEAD for f in fates.values()):
        raise InputError("nobody came back, so the outcome is wiped_out")
    check_free_to_go(band)
    own_dice = _own_dice(band, account, fates, rules)
    kills = sum(fate.kills for fate in fates.values())
    summary = Summary(
        seed=seed,
        outcome=outcome,
        turns=0,
        decisions=0,
        chambers=0,
        fights=0,
        kills=kills,
        gold=account.gold,
        figures=tuple(fates.values()),
    )
    place, feats = checked_name(account.place, "place"), _feats(band, account, fates)
    page = come_home(band, summary, place, rules, own_dice, feats=feats)
    assert page.aftermath
    return evolve(page, aftermath=evolve(page.aftermath, seed=None))


def _present(name: str, band: Warband) -> Member:
    member = named(name, band.members)
    if member.standing is Standing.HOME:
        raise InputError(f"{member.profile.name} stayed at home")
    return member


def _fate(member: Member, band: Warband, account: Account, rules: Rulebook) -> Fate:
    def said(pairs: Sequence[tuple[str, T]]) -> list[T]:
        return [value for name, value in pairs if _present(name, band) is member]

    profile, slayers = member.profile, said(account.dead)
    falls = sum(_present(name, band) is member for name in account.out)
    cheated = any(_present(name, band) is member for name in account.cheated)
    for word in said(account.found):
        profile = with_item(profile, item_named(word, rules), rules)
    for word in said(account.used):
        profile = without_item(profile, item_named(word, rules))
    dead = bool(slayers) or (account.outcome is Outcome.WIPED_OUT and not cheated)
    if cheated:
        cheat = rules.cheat_death
        if dead:
            raise InputError(f"{profile.name} cannot both die and cheat death")
        if not (survivor := having_cheated_death(profile, cheat)):
            who = f"a Star of Rep {cheat.lowest_rep} or more"
            raise InputError(f"{profile.name} cannot cheat death: only {who} can")
        profile = survivor
    return Fate(
        id=f"figure-{member.id}",
        profile=profile,
        status=Status.DEAD if dead else Status.FLED if cheated else Status.READY,
        rep_lost=0,
        kills=sum(said(account.kills)),
        times_felled=falls + (dead or cheated),
        cheated_death=cheated,
        felled_by=one_line(slayers[-1]) or None if slayers else None,
    )


def _feats(band: Warband, account: Account, fates: Mapping[int, Fate]) -> dict[str, Feats]:
    feats = {fate.id: Feats() for fate in fates.values()}
    for name, feat in account.feats:
        if feat not in WITNESSED:
            raise InputError(
                f"{feat} are counted by themselves: give one of {', '.join(WITNESSED)}"
            )
        feats[fates[_present(name, band).id].id].counts[feat] += 1
    for names in account.saved:
        saviour, saved = (fates[_present(name, band).id] for name in names)
        if saviour is saved:
            raise InputError(f"{saved.profile.name} cannot be its own rescuer")
        feats[saviour.id].saved.append(saved.id)
    return feats


def _own_dice(
    band: Warband, account: Account, fates: Mapping[int, Fate], rules: Rulebook
) -> dict[str, Sequence[int]]:
    own: dict[str, Sequence[int]] = {}
    for name, faces in account.dice:
        fate = fates[_present(name, band).id]
        name, stats = fate.profile.name, () if band.perks else rolls_for(fate, account.outcome)
        falls = injury_dice(fate, rules)
        if band.perks and not falls:
            raise InputError(f"{band.name} gains perks, and rolls no advancement dice")
        if fate.id in own:
            raise InputError(f"{name}'s dice are given twice")
        if len(faces) not in (len(stats), len(stats) + falls):
            wanted = counted(len(stats), "die") + (f" ({', '.join(stats)})" if stats else "")
            more = f". You may add {counted(falls, 'die')} for injury" if falls else ""
            raise InputError(f"{name} rolls {wanted} after this adventure, not {len(faces)}{more}")
        if not all(1 <= face <= 6 for face in faces):
            raise InputError(f"{name}'s dice: a d6 shows 1 to 6")
        own[fate.id] = faces
    return own
