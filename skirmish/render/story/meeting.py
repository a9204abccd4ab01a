"""How a fight's paragraph begins: who is there."""

from skirmish.model import events as ev
from skirmish.model.results import Advantage, Force
from skirmish.model.setup import Villain
from skirmish.model.state import Figure
from skirmish.modes.variant import BOSS
from skirmish.render.power_words import sentence
from skirmish.render.rebuilt_state import RebuiltFight
from skirmish.render.story.narrator import Narrator, agree
from skirmish.render.story.record import Record
from skirmish.text.english import a, common, crowd, listed

_ADVANTAGES: dict[str | int, str] = {
    Advantage.REP: ", and no ordinary one",
    Advantage.HARDINESS: ", and very hard to kill",
    Advantage.CASTER: ", and a spellcaster besides",
}


def meeting(n: Narrator, record: Record, battle: RebuiltFight, met: list[Figure], we: str) -> str:
    text = _who_is_there(n, record, battle, met, we)
    if n.setup.villain and any(enemy.big_bad for enemy in met) and not n.said("villain"):
        n.vary("villain", "")
        text += f" {_villain(n.setup.villain, len(met) == 1)}"
    for event in record.prelude:
        if isinstance(event, ev.StatusChanged) and event.rule == "sentry":
            sentry = common(n.rebuilt.pieces[event.figure].profile.name)
            text += f" One more, {a(sentry)}, is already off and running for help."
    return text


def _villain(villain: Villain, alone: bool) -> str:
    name, kind = villain.name, villain.profile.name
    who = name if kind == name else f"{name}, {a(common(kind))}"
    words = villain.text and sentence(villain.spoken(villain.text))
    return f"{'This' if alone else 'Their leader'} is {who}. {words}".strip()


def _who_is_there(
    n: Narrator, record: Record, battle: RebuiltFight, met: list[Figure], we: str
) -> str:
    who = _crowd(n, met)
    forces = {event.force for event in record.prelude if isinstance(event, ev.Mustered)}
    place, where, one = n.rebuilt.place(battle.area), n.where(battle.area), len(met) == 1
    names = [event.pef for event in record.pefs]
    pefs = f"{agree(len(names), 'PEF', 'PEFs')} {listed(names, most=5)}"
    s, are = agree(len(names), "s", ""), agree(len(names), "is", "are")
    if not forces:
        return f"{we} comes back, and finds {who} still waiting."
    if Force.MAIN_BODY in forces and any(enemy.big_bad for enemy in met):
        return _climax(n, record, where, met)
    if any(pef.rule == "sentry" for pef in record.pefs):
        return f"The sentry has been as good as its word. Help finds {we} {where}: {who}."
    if forces == {Force.SUMMONED}:
        return f"Out of nowhere, {who} {'falls' if one else 'fall'} on {we} {where}."
    if Force.IN_THE_OPEN in forces:
        return f"Across the open ground {'comes' if one else 'come'} {who}."
    if Force.RESIDENTS in forces:
        return n.vary(
            "residents",
            f"{place} is home to {who}.",
            f"{who} {'looks' if one else 'look'} up as {we} comes to {place}.",
            f"{place} is not empty: it holds {who}.",
        )
    if Force.WANDERERS in forces and not record.pefs:
        return n.vary(
            "prowlers",
            f"Something is on the prowl, and finds {we} {where}: {who}.",
            f"{who} {'comes' if one else 'come'} out of the dark {where}.",
            f"{we} runs into {who} {where}.",
        )
    if Force.WANDERERS in forces:
        return n.vary(
            "ambush",
            f"The noise has been heard. {pefs} finds {we} {where}, and is all too real: {who}.",
            f"Something has been following. {pefs} catches up {where}, and proves to be {who}.",
        )
    if record.pefs:
        return n.vary(
            "stragglers",
            f"{pefs} {are} in {place}, and no false alarm: the room holds {who}.",
            f"In {place} {pefs} prove{s} real, and {who} {'is' if one else 'are'} waiting.",
            f"{place} is where {pefs} {are} lurking. Inside {'is' if one else 'are'} {who}.",
        )
    return n.vary(
        "sentries",
        f"{place} is guarded by {who}.",
        f"{who} {'is' if one else 'are'} on watch in {place}.",
        f"{place} has {'a sentry' if one else 'sentries'}: {who}.",
    )


def _crowd(n: Narrator, met: list[Figure]) -> str:
    """A villain that is of no kind but its own is introduced afterwards."""
    own = n.setup.villain and n.setup.villain.name
    kinds = (enemy.profile.name for enemy in met)
    return crowd(("stranger" if kind == own else kind for kind in kinds), most=4)


def _climax(n: Narrator, record: Record, where: str, met: list[Figure]) -> str:
    if n.rebuilt.chief != BOSS:
        who = _crowd(n, met)
        text = f"{_main_body(n, where, who)} {_odds(n, met)}"
        return text if n.setup.villain else f"{text} {_big_bad(record, met)}"
    boss = next(common(enemy.profile.name) for enemy in met if enemy.big_bad)
    guard = [enemy.profile.name for enemy in met if not enemy.big_bad]
    who = f"{a(boss)}, with {crowd(guard, most=4)} at his back" if guard else f"{a(boss)}, alone"
    return f"And here, {where}, is the boss: {who}. {_odds(n, met)}"


def _main_body(n: Narrator, where: str, who: str) -> str:
    return n.vary(
        "main body",
        f"And here, {where}, is the main body: {who}.",
        f"The main body is waiting {where}: {who}.",
        f"So this is the heart of the place. The main body is drawn up {where}: {who}.",
    )


def _odds(n: Narrator, met: list[Figure]) -> str:
    """The story's one mention of CV."""
    theirs, heroes = sum(enemy.profile.cv for enemy in met), n.rebuilt.heroes
    ours = f"{heroes[0].name if len(heroes) == 1 else 'the party'}'s {n.setup.party.cv}"
    return (
        f"That is {theirs} CV{' (Combat Value, or worth in a fight)' * n.explains} against {ours}."
    )


def _big_bad(record: Record, met: list[Figure]) -> str:
    rolls = (e for e in record.prelude if isinstance(e, ev.TableRolled) and e.rule == "big_bad")
    advantage = _ADVANTAGES.get(next((roll.result for roll in rolls), ""), "")
    if len(met) == 1:
        return f"This is the Big Bad{advantage}."
    chief = next(common(enemy.profile.name) for enemy in met if enemy.big_bad)
    return f"Their leader, the Big Bad, is {a(chief)}{advantage}."
