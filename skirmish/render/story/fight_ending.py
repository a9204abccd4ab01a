"""How a fight's paragraph ends: who won, who did most, who got up again, and the loot."""

from collections.abc import Iterator

from skirmish.model import events as ev
from skirmish.model.results import FightResult, Status
from skirmish.modes.variant import BOSS
from skirmish.render.power_words import POWER_RULES
from skirmish.render.rebuilt_state import RebuiltFight
from skirmish.render.story.narrator import Beat, Moment, Narrator, Need, agree
from skirmish.render.story.powers import an_item, windfall
from skirmish.render.story.record import Record
from skirmish.text.english import capital, counted, number

_A_HANDFUL = 3


def outcome(n: Narrator, record: Record, battle: RebuiltFight, we: str) -> Iterator[Moment]:
    felled, turns = len(record.enemy_falls), counted(record.turns, "turn")
    toll = f"{number(felled) if felled else 'not one'} of the enemy down"
    at = record.ended_at or 0
    match record.result:
        case FightResult.WON:
            # A lone enemy's fall is the victory.
            at = record.enemy_falls[-1].at if felled == len(battle.enemies) == 1 else at
            yield at, Need.ESSENTIAL, _victory(n, record, battle, we)
        case FightResult.WITHDREW:
            how = n.vary("withdraw", "has had enough, and falls back", "breaks off")
            yield at, Need.ESSENTIAL, f"After {turns}, with {toll}, {we} {how}."
        case FightResult.ROUTED:
            yield at, Need.ESSENTIAL, f"The fight is lost after {turns}, with {toll}."
        case FightResult.LOST:
            end = "nobody is left standing" if we == "the party" else "the fight is lost"
            yield at, Need.ESSENTIAL, f"After {turns}, with {toll}, {end}."
    for at, event in enumerate(record.events):
        if isinstance(event, ev.ObjectiveChanged) and not (event.met or event.text):
            escapes = any(n.rebuilt.pieces[c.figure].big_bad for c in record.aftermath.values())
            force = "the boss's guard" if n.rebuilt.chief == BOSS else "the main body"
            who = f"{n.chief} escapes" if escapes else f"{force} still stands"
            yield at, Need.ESSENTIAL, f"{who}, and the chance will not come again."


def _victory(n: Narrator, record: Record, battle: RebuiltFight, we: str) -> str:
    falls, kills, turns = record.enemy_falls, record.kills, counted(record.turns, "turn")
    if not kills:
        return f"The field is left to {we}."
    (best, most), *others = kills.most_common()
    name, blow = n.name(best), falls[-1].blow(n)
    if len(battle.enemies) == 1:
        when = "soon" if record.turns < 4 else "at last"
        them = n.them(battle.enemies)
        return n.vary(
            "one", f"{them} {when} falls to {blow}.", f"{them} gets no further than {blow}."
        )
    if len(falls) == 1:
        return f"Only one is left on the floor, felled by {blow}."
    fallen = number(len(falls))
    if len(falls) == len(battle.enemies):
        fallen = "both" if len(falls) == 2 else f"all {fallen}"
    if not others and most == len(falls):
        return n.vary(
            "alone",
            f"In {turns} {name} has felled {fallen}, and it is over.",
            f"It takes {turns}, and {name} accounts for {fallen}.",
        )
    tied = [figure for figure, count in kills.most_common() if count == most]
    if len(falls) <= _A_HANDFUL and kills.total() == len(falls):
        return f"It is over in {turns}: {n.names(list(kills))} have felled {fallen} between them."
    if len(tied) > 2 or most == 1:
        return f"After {turns} {fallen} are down, and the honours are evenly shared."
    who, s, each = n.names(tied), agree(len(tied), "s", ""), agree(len(tied), "", " each")
    share = f"{number(most)}{each}"
    return n.vary(
        "won",
        f"After {turns} it is quiet. {capital(fallen)} have fallen, and {who} claim{s} {share}.",
        f"It takes {turns} to fell {fallen}, of whom {who} account{s} for {share}.",
        f"When the dust settles, {turns} on, {fallen} are down; {who} did most, with {share}.",
    )


def aftermath(n: Narrator, record: Record) -> Iterator[Moment]:
    """Heroes with one fate share a sentence, in the place of the first of them."""
    changes = {at: c for at, c in record.aftermath.items() if n.rebuilt.pieces[c.figure].hero}

    def who(status: Status, rule: str) -> dict[int, str]:
        return {at: c.figure for at, c in changes.items() if c.status is status and c.rule == rule}

    def names(heroes: dict[int, str]) -> str:
        return n.names(list(heroes.values()))

    if left := who(Status.DEAD, "withdrawing"):
        nobody = "There is nobody to carry" if n.standing else "Nobody comes back for"
        die = agree(len(left), "dies", "die")
        yield min(left), Need.ESSENTIAL, f"{nobody} {names(left)}, who {die} in the dark."
    if woke := who(Status.READY, "recovery"):
        s = agree(len(woke), "s", "")
        how = f"come{s} round once it is safe"
        if record.result is FightResult.WON:
            how = n.vary("woke", f"come{s} round afterwards", f"live{s} to complain about it")
        yield min(woke), Need.TURNING_POINT, f"{names(woke)} {how}."
    if died := who(Status.DEAD, "recovery"):
        how = n.vary("died", f"never {agree(len(died), 'wakes', 'wake')}", "cannot be saved")
        yield min(died), Need.ESSENTIAL, f"{names(died)} {how}."
    if spared := who(Status.FLED, "cheat_death"):
        s = agree(len(spared), "s", "")
        text = f"{names(spared)}, given up for dead, cheat{s} death and crawl{s} away."
        yield min(spared), Need.ESSENTIAL, text
    for at, event in enumerate(record.events):
        if isinstance(event, ev.Looted):
            yield at, *(windfall if event.rule in POWER_RULES else _loot)(n, event)


def _loot(n: Narrator, loot: ev.Looted) -> Beat:
    gold = f"{loot.gold} gold"
    if loot.item:
        item, taker = an_item(loot.item), n.name(loot.figure)
        if (trait := n.setup.rules.traits.get(loot.item)) and trait.rarity == "common":
            return Beat(Need.COLOUR, f"The place yields {gold}, and {item} for {taker}.")
        text = f"With {gold} lies a real prize, {item}, which goes to {taker}."
        return Beat(Need.TURNING_POINT, text)
    if loot.curio:
        text = n.vary(
            "curio",
            f"The loot comes to {gold}, counting {loot.curio}.",
            f"Among the coins is {loot.curio}: {gold} all told.",
        )
        return Beat(Need.EVENT, text)
    if loot.gold:
        text = n.vary(
            "gold",
            f"The place yields {gold}.",
            f"There is {gold} for the taking.",
            f"A search turns up {gold}.",
        )
        return Beat(Need.COLOUR, text)
    text = n.vary("no loot", "There is nothing worth taking.", "Not a coin is to be found.")
    return Beat(Need.ASIDE, text)
