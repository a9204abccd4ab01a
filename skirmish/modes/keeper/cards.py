"""The three decks: the keeper's events, and the party's potions and spells."""

from collections.abc import Iterable

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Purpose
from skirmish.model.state import ENEMY, Fight, Figure
from skirmish.modes.keeper import effects  # noqa: F401  It registers them.
from skirmish.modes.keeper.events import Drew, Played
from skirmish.modes.keeper.settings import Card
from skirmish.modes.keeper.state import quest_on
from skirmish.rules.combat.fights import check_for_the_end
from skirmish.rules.effects.triggers import perform, run_triggers
from skirmish.rules.exploring.resting import weary
from skirmish.rules.figures.leaders import in_the_lead
from skirmish.rules.figures.purposes import purpose_of
from skirmish.rules.table import Table


def draw(table: Table, deck: Iterable[str]) -> str | None:
    """A potion or spell goes into the party's hand, if the deck has any left."""
    _, progress = quest_on(table)
    left = [card for card in deck if card not in progress.drawn]
    if not left:
        return None
    card = table.pick(left, "decks")
    progress.drawn.append(card)
    progress.hand.append(card)
    return card


def deal_spells(table: Table) -> None:
    box, progress = quest_on(table)
    if caster := _caster(table):
        for _ in range(box.sheet.spells):
            draw(table, box.spells)
        if progress.hand:
            table.emit(Drew, "decks", caster.id, tuple(progress.hand))


def _caster(table: Table) -> Figure | None:
    heroes = table.state.party.ready
    return next((hero for hero in heroes if hero.abilities.caster), None)


def playable(table: Table) -> list[Option]:
    """The party's cards that would do something now. A spell needs a Caster on its feet."""
    box, progress = quest_on(table)
    return [
        Option(Verb.PLAY, name)
        for name in progress.hand
        if _is_timely(table, box.cards[name]) and (name in box.potions or _caster(table))
    ]


def _is_timely(table: Table, card: Card) -> bool:
    state, purpose = table.state, purpose_of(card.effects, table.rules.traits)
    if state.fight or card.for_a_fight:
        return bool(state.fight) and card.for_a_fight
    if card.has("recall"):
        return bool(quest_on(table)[1].spirits)
    if purpose is Purpose.MEND:
        return bool(weary(state.party)) or card.has("lose") or card.has("status")
    return purpose is not Purpose.REVEAL or not state.keen_eyed


def play_from_hand(table: Table, name: str) -> None:
    box, progress = quest_on(table)
    progress.hand.remove(name)
    user = (name in box.spells and _caster(table)) or in_the_lead(table.state.party)
    table.emit(Played, "decks", user.id, name, box.cards[name].text)
    _take_effect(table, name, user)


def before_the_fight(table: Table, fight: Fight) -> bool:
    """Events in store take effect, and the party plays a card or says that it has done."""
    _, progress = quest_on(table)
    state = table.state
    if fight.opened or progress.fights_dealt == state.fights:
        return False
    while progress.in_store:
        _take_effect(table, progress.in_store.pop(0), None)
    if table.unsettled:
        return True  # They may have ended the fight.
    answer = table.choose(Question.CARD, state.party.side, [Option(Verb.STOP), *playable(table)])
    if answer.verb is Verb.STOP:
        progress.fights_dealt = state.fights
    elif state.party.ready:
        play_from_hand(table, answer.subject)
        check_for_the_end(table, fight, state.party.side)
    return True


def keepers_turn(table: Table) -> bool:
    """The keeper draws events face up, plays one and shuffles the rest back."""
    box, progress = quest_on(table)
    if not progress.events_due or not box.events:
        return False
    progress.events_due -= 1
    if all(name in progress.drawn for name in box.events):
        progress.drawn = [name for name in progress.drawn if name not in box.events]
    deck = [name for name in box.events if name not in progress.drawn]
    options = []
    for _ in range(min(box.event_draw, len(deck))):
        options.append(Option(Verb.PLAY, table.pick(deck, "events")))
        deck.remove(options[-1].subject)
    name = table.choose(Question.CARD, ENEMY, options).subject
    progress.drawn.append(name)
    card = box.events[name]
    table.emit(Played, "events", None, name, card.text)
    if card.for_a_fight:
        progress.in_store.append(name)
    else:
        _take_effect(table, name, None)
    return True


def _take_effect(table: Table, name: str, user: Figure | None) -> None:
    occasion = Occasion(user, source=name, rule="decks" if user else "events")
    perform(table, occasion, quest_on(table)[0].cards[name].effects)
    run_triggers(table)
