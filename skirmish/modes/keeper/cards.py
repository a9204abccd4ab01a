"""The three decks: the keeper's events, and the party's potions and spells."""

from collections.abc import Iterable

from attrs import evolve

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.state import ENEMY, Fight, Figure
from skirmish.modes.keeper.boss import feed, take_trait
from skirmish.modes.keeper.events import Drew, Lost, Played
from skirmish.modes.keeper.settings import BETWEEN_FIGHTS, IN_A_FIGHT, Card, Cause, Effect, Whom
from skirmish.modes.keeper.spirits import bring_back, restless_dead
from skirmish.modes.keeper.state import quest_on
from skirmish.rules.combat.fights import check_for_the_end
from skirmish.rules.combat.shooting import resolve_shot
from skirmish.rules.effects.conditions import gain
from skirmish.rules.exploring.mapping import draw_every_secret_door
from skirmish.rules.exploring.marching import where
from skirmish.rules.exploring.resting import weary
from skirmish.rules.exploring.traps import spring_trap
from skirmish.rules.exploring.wandering import draw_pef
from skirmish.rules.figures.leaders import in_the_lead, leader_among
from skirmish.rules.figures.wounds import set_rep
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
    state = table.state
    idle = {
        Effect.MEND: not weary(state.party),
        Effect.RECALL: not progress.spirits,
        Effect.REVEAL: state.keen_eyed,
    }
    timely = IN_A_FIGHT if state.fight else BETWEEN_FIGHTS
    return [
        Option(Verb.PLAY, name)
        for name in progress.hand
        if (effect := box.cards[name].effect) in timely
        and not idle.get(effect)
        and (name in box.potions or _caster(table))
    ]


def play_from_hand(table: Table, name: str) -> None:
    box, progress = quest_on(table)
    progress.hand.remove(name)
    user = (name in box.spells and _caster(table)) or in_the_lead(table.state.party)
    table.emit(Played, "decks", user.id, name, box.cards[name].text)
    _take_effect(table, box.cards[name], user)


def before_the_fight(table: Table, fight: Fight) -> bool:
    """Events in store take effect, and the party plays a card or says that it has done."""
    box, progress = quest_on(table)
    state = table.state
    if fight.opened or progress.fights_dealt == state.fights:
        return False
    while progress.in_store:
        _take_effect(table, box.events[progress.in_store.pop(0)], None)
    answer = table.choose(Question.CARD, state.party.side, [Option(Verb.STOP), *playable(table)])
    if answer.verb is Verb.STOP:
        progress.fights_dealt = state.fights
    elif state.party.ready:
        play_from_hand(table, answer.subject)
        check_for_the_end(table, fight, state.party.side)
    return True


def call_in_loans(table: Table) -> None:
    _, progress = quest_on(table)
    while progress.lent:
        figure, trait = progress.lent.pop()
        take_trait(table, table.figures[figure], trait)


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
    if card.effect is Effect.LEND or card.whom in (Whom.LEADER, Whom.MONSTERS):
        progress.in_store.append(name)
    else:
        _take_effect(table, card, None)
    return True


def _targets(table: Table, whom: Whom) -> list[Figure]:
    heroes = table.state.party.ready
    monsters = [f for group in table.fighting() if group.side == ENEMY for f in group.on_map]
    match whom:
        case Whom.FRONT:
            return heroes[:1]
        case Whom.HEROES:
            return heroes
        case Whom.LEADER if monsters:
            return [leader_among(monsters)]
    return monsters


def _take_effect(table: Table, card: Card, user: Figure | None) -> None:
    rule = "decks" if user else "events"
    targets = _targets(table, card.whom)
    match card.effect:
        case Effect.LEND:
            for figure in targets:
                figure.profile = evolve(figure.profile, traits=(*figure.profile.traits, card.trait))
                table.refresh(figure)
                quest_on(table)[1].lent.append((figure.id, card.trait))
        case Effect.WITHER:
            for figure in targets:
                set_rep(table, rule, figure, figure.rep - card.amount)
        case Effect.MEND:
            for figure in targets:
                figure.casting_lost = 0
                set_rep(table, rule, figure, figure.rep + card.amount)
        case Effect.DAZZLE:
            gain(table, "dazzle", targets, "dazzled", "fight")
        case Effect.STRIKE if targets:
            assert user, "only the party's cards strike"
            mark = leader_among(targets)
            roll, shield = table.pool("shooting", user), mark.abilities.shield
            resolve_shot(table, user, "fire", card.amount, roll, mark, shield)
        case _:
            _change_the_dungeon(table, card, rule)


def _change_the_dungeon(table: Table, card: Card, rule: str) -> None:
    _, progress = quest_on(table)
    match card.effect:
        case Effect.RECALL:
            bring_back(table, restless_dead(table), at_a_shrine=False, feeding=False)
        case Effect.REVEAL:
            draw_every_secret_door(table, rule)
        case Effect.PATROL:
            draw_pef(table, "sentry")
        case Effect.TRAP if table.state.party.ready:
            spring_trap(table, where(table.state).area, in_the_lead(table.state.party), card.amount)
        case Effect.THEFT if progress.hand:
            stolen = table.pick(progress.hand, rule)
            progress.hand.remove(stolen)
            table.emit(Lost, rule, None, stolen)
        case Effect.REINFORCE:
            progress.reinforcements += card.amount
        case Effect.FEED:
            feed(table, Cause.EVENT, card.amount)
