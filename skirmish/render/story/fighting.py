"""A fight, told by its turning points."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from skirmish.model import events as ev
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.results import ChargeResult, CrisisResult, Force, Status, Wound
from skirmish.model.state import PARTY, Figure
from skirmish.render.rebuilt_state import RebuiltFight
from skirmish.render.story.fight_ending import aftermath, outcome
from skirmish.render.story.meeting import meeting
from skirmish.render.story.narrator import Moment, Narrator, Need, agree
from skirmish.render.story.powers import powers_in_a_fight
from skirmish.render.story.record import Felling, Flight, Record
from skirmish.rules.exploring.signs import VillainParted
from skirmish.text.english import capital, counted, crowd, number, times

_MOST_FALLS = 3
"""From this many, the heroes who fall share one sentence."""


def tell_fight(n: Narrator, record: Record, battle: RebuiltFight, we: str) -> list[Moment]:
    """`we` is the party as it was when the fight began."""
    late = {figure.id for _, band in record.arrivals for figure in band.figures}
    first_met = [enemy for enemy in battle.enemies if enemy.id not in late]
    moments = [
        *_opening(n, record, first_met, we),
        *powers_in_a_fight(n, record, battle, we),
        *_doorway(n, record, battle, we),
        *_feats(n, record),
        *_arrivals(n, record),
        *_big_bads_end(n, record),
        *_interjections(n, record),
    ]
    moments += _falls_and_flights(n, record, battle, [at for at, _, _ in moments])
    if battle.against_main_body:
        # The crawl's climax keeps the detail that a skirmish on the way loses.
        moments = [(at, max(need, Need.TURNING_POINT), text) for at, need, text in moments]
    met = 0, Need.ESSENTIAL, meeting(n, record, battle, first_met, we)
    moments += [*outcome(n, record, battle, we), *aftermath(n, record)]
    moments.sort(key=itemgetter(0))
    return [(at, need, capital(text)) for at, need, text in (met, *moments)]


def _falls_and_flights(
    n: Narrator, record: Record, battle: RebuiltFight, told: Sequence[int]
) -> Iterator[Moment]:
    """Those of a kind share a sentence only if nothing else that is `told` comes between them."""
    # Each hero's last fall is the one that counts.
    falls = {fall.at: fall for fall in {fall.figure: fall for fall in record.hero_falls}.values()}
    flights = {flight.at: flight for flight in record.flights if flight.figures}
    kinds = dict.fromkeys(told, "") | dict.fromkeys(falls, "fall")
    for at, flight in flights.items():
        kinds[at] = "rout" if n.rebuilt.pieces[flight.figures[0]].hero else "breaking"
    for kind, run in groupby(sorted(kinds), kinds.get):
        if kind == "fall":
            yield from _hero_falls(n, record, [falls[at] for at in run])
        elif kind == "rout":
            yield _rout(n, [flights[at] for at in run])
        elif kind == "breaking":
            yield _breaking(n, battle, [flights[at] for at in run])


def _opening(n: Narrator, record: Record, enemies: list[Figure], we: str) -> Iterator[Moment]:
    them, s = n.them(enemies), agree(len(enemies), "s", "")
    need = Need.COLOUR if len(enemies) > 2 else Need.ASIDE
    charge = next((e for e in record.events if isinstance(e, ev.Charged)), None)
    wills = next((e for e in record.events if isinstance(e, ev.WillsTested)), None)
    if wills is None or (len(enemies) == 1 and not charge):
        return
    leader = n.name(wills.leaders[PARTY])
    if charge and charge.side == PARTY:
        lead = f"{leader} charges" if leader == we else f"{leader} leads a charge"
        text = {
            ChargeResult.UNOPPOSED: f"{lead}, and catches {them} flat-footed.",
            ChargeResult.UNDER_FIRE: f"{lead}, and {them} stand{s} to meet it.",
            ChargeResult.FALTERS: f"{lead}, but the charge falters.",
        }[charge.result]
    elif charge:
        rush = n.vary("rush", f"charge{s}", f"come{s} on in a rush", f"surge{s} forward")
        brace = n.vary("brace", "stands firm", "braces for the shock", "is ready")
        text = {
            ChargeResult.UNOPPOSED: f"{them} {rush} before {we} is ready.",
            ChargeResult.UNDER_FIRE: f"{them} {rush}, and {we} {brace}.",
            ChargeResult.FALTERS: f"{them} {rush}, and then think{s} better of it.",
        }[charge.result]
    elif wills.winner == PARTY:
        text = n.vary(
            "won wills",
            f"{leader} outstares {them}.",
            f"{leader} wins the Test of Wills, and stands firm.",
            f"{them} hesitate{s} under {leader}'s eye.",
        )
    elif wills.winner:
        text = f"{them} win{s} the Test of Wills, but hang{s} back."
    else:
        text = n.vary(
            "tied wills",
            "For a moment both sides only stare.",
            "Neither side cares to move first.",
            "The Test of Wills is a stand-off.",
        )
    yield record.events.index(charge or wills), need, text


def _doorway(n: Narrator, record: Record, battle: RebuiltFight, we: str) -> Iterator[Moment]:
    at = record.held_the_door()
    if at is not None and len(battle.enemies) > 3:
        text = n.vary(
            "doorway",
            f"{we} holds the doorway, where numbers count for little.",
            f"{we} lets them come, and fights them on the threshold.",
            "The fight jams in the doorway, where only a few can get at each other.",
        )
        yield at, Need.COLOUR, text


def _feats(n: Narrator, record: Record) -> Iterator[Moment]:
    """The best round that a hero fought alone against several, and the narrowest escape."""
    rounds = []
    for at, event in enumerate(record.events):
        if isinstance(event, ev.MeleeFought) and len(event.opponents) > 1:
            after = range(at, _end_of_melee(record, at))
            felled = sum(f.by == event.figure and f.at in after for f in record.enemy_falls)
            rounds.append((felled, -at, len(event.opponents), event.figure))
    felled, at, against, hero = max(rounds, default=(0, 0, 0, ""))
    if felled > 1:
        how_many = number(felled) if felled < against else "both" if felled == 2 else "the lot"
        yield (
            -at,
            Need.EVENT,
            f"{n.name(hero)} takes on {number(against)} at once, and fells {how_many}.",
        )
    shrugs = [(at, test) for at, test in record.shrugs if n.rebuilt.pieces[test.figure].hero]
    for at, test in sorted(shrugs, key=lambda shrug: shrug[1].wound is not Wound.KILLED)[:1]:
        name = n.name(test.figure)
        count = sum(other.figure == test.figure for _, other in shrugs)
        if count > 1:
            text = n.vary(
                "shrugs",
                f"{times(count)} {name} takes a hit that would fell anyone less hardy.",
                f"{name} ought to go down {times(count)} over, and is merely startled.",
            )
        elif test.wound is Wound.KILLED:
            text = f"A hit that should have killed {name} is merely startling."
        else:
            text = n.vary(
                "shrug", f"{name} shrugs off a wicked hit.", f"{name} reels, but stays up."
            )
        yield at, Need.COLOUR, text


def _end_of_melee(record: Record, start: int) -> int:
    blows = (ev.MeleeFought, ev.Shot, ev.Cast)
    later = range(start + 1, len(record.events))
    return next((at for at in later if isinstance(record.events[at], blows)), len(record.events))


def _arrivals(n: Narrator, record: Record) -> Iterator[Moment]:
    summoned = {
        at: band for at, band in record.arrivals if band.force in (Force.SUMMONED, Force.ADDED)
    }
    if summoned:
        who = crowd((f.profile.name for band in summoned.values() for f in band.figures), most=3)
        yield min(summoned), Need.ESSENTIAL, f"More are called into the fight: {who}."
    for at, band in record.arrivals:
        if at in summoned:
            continue
        who = crowd((figure.profile.name for figure in band.figures), most=3)
        text = n.vary(
            "arrival",
            f"More come running out of the dark: {who}.",
            f"Then more come to join the fight: {who}.",
        )
        yield at, Need.ESSENTIAL, text


def _hero_falls(n: Narrator, record: Record, falls: list[Felling]) -> Iterator[Moment]:
    def need(falls: list[Felling]) -> Need:
        for_good = any(fall.status is not Status.OUT for fall in falls)
        return Need.ESSENTIAL if for_good else Need.TURNING_POINT

    if len(falls) < _MOST_FALLS:
        yield from ((fall.at, need([fall]), _hero_fall(n, record, fall)) for fall in falls)
        return
    text = f"One after another, {n.names([fall.figure for fall in falls], most=5)} go down"
    for one, many, who in (
        ("is killed", "are killed", [f.figure for f in falls if f.status is Status.DEAD]),
        ("cheats death", "cheat death", [f.figure for f in falls if f.status is Status.FLED]),
        (
            "is soon up again",
            "are soon up again",
            [f.figure for f in falls if _up_again(record, f)],
        ),
    ):
        if who:
            them = "all" if len(who) == len(falls) else n.names(who)
            text += f"; {them} {agree(len(who), one, many)}"
    yield falls[0].at, need(falls), f"{text}."


def _up_again(record: Record, fall: Felling) -> bool:
    return any(
        isinstance(event, ev.StatusChanged)
        and event.figure == fall.figure
        and event.status is Status.READY
        and event.rule != "figures"
        for event in record.events[fall.at + 1 : record.ended_at]
    )


def _hero_fall(n: Narrator, record: Record, fall: Felling) -> str:
    name, blow = n.name(fall.figure), fall.blow(n)
    if fall.status is Status.DEAD:
        return n.vary(
            "killed", f"{name} is killed outright by {blow}.", f"{name} falls to {blow}, dead."
        )
    if fall.status is Status.FLED:
        return f"{name} is left for dead by {blow}, but cheats death and crawls away."
    count = sum(other.figure == fall.figure for other in record.hero_falls)
    text = n.vary(
        "down",
        f"{name} goes down to {blow}",
        f"{name} is struck down by {blow}",
        f"{name} falls to {blow}",
    )
    if count > 1:
        text = f"{name} goes down {times(count)}, the last time to {blow}"
    if not _up_again(record, fall):
        return f"{text}."
    healer, means = record.healed[fall.figure]
    if means:
        whose = "their own" if healer == fall.figure else f"{n.name(healer)}'s"
        return f"{text}, and is revived by {whose} {means}."
    if not healer:
        return f"{text}, and is soon up again."
    return text + n.vary(
        "healed",
        f", and is hauled up again by {n.name(healer)}.",
        f", but {n.name(healer)} is there with the bandages.",
        f", only to be patched up by {n.name(healer)} and sent back in.",
    )


def _big_bads_end(n: Narrator, record: Record) -> Iterator[Moment]:
    falls = record.enemy_falls + record.hero_falls
    fates = [*(fall.at for fall in falls), *(f.at for f in record.flights if f.figures)]
    for fall in record.enemy_falls:
        if n.rebuilt.pieces[fall.figure].big_bad:
            chief, blow = n.chief, fall.blow(n)
            survived = sum(test.figure == fall.figure for _, test in record.shrugs)
            if survived:
                text = f"{chief} shrugs off {counted(survived, 'wound')} before falling to {blow}."
            elif fall.at == min(other.at for other in falls):
                text = f"The very first to fall is {chief}, to {blow}."
            elif record.result and fall.at == max(fates):
                text = f"{chief} is the last to fall, to {blow}."
            else:
                text = n.vary(
                    "big bad",
                    f"{chief} falls to {blow}.",
                    f"{chief} meets {blow}, and does not get up.",
                )
            yield fall.at, Need.ESSENTIAL, text


def _interjections(n: Narrator, record: Record) -> Iterator[Moment]:
    gone: dict[str, int] = {}
    for at, event in enumerate(record.events):
        if isinstance(event, ev.StatusChanged):
            gone[event.figure] = at
        if isinstance(event, ev.Noted | ev.Edited) or (
            isinstance(event, ModeEvent) and event.notable
        ):
            # A villain's fate is settled when the fight ends, but it speaks as it falls or runs.
            spoken = gone.get(event.figure, at) if isinstance(event, VillainParted) else at
            yield spoken, *n.interjection(event)


def _rout(n: Narrator, flights: list[Flight]) -> Moment:
    fled = [figure for flight in flights for figure in flight.figures]
    run = agree(len(fled), "runs", "run")
    return flights[0].at, Need.ESSENTIAL, f"It is too much for {n.names(fled)}, who {run}."


def _breaking(n: Narrator, battle: RebuiltFight, flights: list[Flight]) -> Moment:
    fled = [figure for flight in flights for figure in flight.figures]
    them = n.them(battle.enemies)
    why = f"Half of {them} are down"
    if flights[0].test.about == "leader_lost":
        why = f"{them} have lost their leader"
    chief = any(n.rebuilt.pieces[figure].big_bad for figure in fled)
    everyone = flights[-1].test.result == CrisisResult.ALL_FLEE
    if len(fled) == 1:
        who = n.chief if chief else "the last of them" if everyone else "one of them"
        text = f"{why}, and {who} bolts."
    else:
        who = "the rest" if everyone else f"{number(len(fled))} of them"
        bolt = n.vary("bolt", "bolt", "run for it", "take to their heels")
        leader = f", {n.chief.removeprefix('the ')} and all"
        text = f"{why}, and {who} {bolt}{leader * chief}."
    return flights[0].at, Need.ESSENTIAL if chief or everyone else Need.EVENT, text
