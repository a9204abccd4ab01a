"""What a well-formed preset or stocking table must also satisfy before it can be used."""

from collections.abc import Iterator

from skirmish.dungeon.generators.deck import turnings
from skirmish.dungeon.generators.draft import check_page
from skirmish.dungeon.generators.growth import TABLES, growth_rules
from skirmish.dungeon.generators.pictures import rim, ways_up
from skirmish.errors import InputError, unknown
from skirmish.formats.files.faults import Fault
from skirmish.formats.rules.checks import obstacles, within
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.model.dungeon import Heading
from skirmish.model.plan import Feature
from skirmish.model.presets import NONE, Boards, Deck, DungeonCard, Growth, Preset, RoomGraph, Tiles
from skirmish.model.stocking import Stocking

_MOST_GOLD = 1_000_000
_MOST_CARDS = 5_000


def preset_obstacles(preset: Preset) -> Iterator[Fault]:
    match preset:
        case Growth():
            yield from within(preset.cache_gold, 0, _MOST_GOLD, "cache_gold")
            found = obstacles(growth_rules(preset, bundled_rules()))
            yield from (fault for fault in found if fault.place[0].partition(".")[0] in TABLES)
        case Tiles():
            check_page(preset.columns * preset.tile_size, preset.rows * preset.tile_size)
        case RoomGraph():
            yield from within(preset.rooms, 1, 300, "rooms")
        case Boards():
            yield from within(preset.boards, 1, 300, "boards")
            yield from _boards(preset)
        case Deck():
            yield from _deck(preset)


def stocking_obstacles(stocking: Stocking) -> Iterator[Fault]:
    yield from within(stocking.gold, 1, _MOST_GOLD, "gold")
    yield from within(stocking.quest_gold, 1, _MOST_GOLD, "quest_gold")
    dice = stocking.rooms.dice
    if dice.count * dice.sides > 1000:
        yield Fault(f"{dice} is too many pips: keep to 1,000", ("rooms", "dice"))
    for name in stocking.dressing.features:
        if name not in tuple(Feature):
            yield Fault(unknown("feature", name, Feature), ("dressing", "features"))


def _deck(deck: Deck) -> Iterator[Fault]:
    cards = deck.cards.values()
    if not any(card.count and card.picture for card in cards):
        yield Fault("no card has a picture, so there would be no map", ("cards",))
    if sum(card.count for card in cards) * deck.decks > _MOST_CARDS:
        yield Fault(f"there are more than {_MOST_CARDS:,} cards", ("cards",))
    for name, card in deck.cards.items():
        yield from within(card.gold, 0, _MOST_GOLD, "cards", name, "gold")
        try:
            _check_card(card)
        except InputError as error:
            yield Fault(str(error), ("cards", name))


def _check_card(card: DungeonCard) -> None:
    holds_something = card.threat or card.trap_level or card.gold != NONE or card.notes
    if not card.picture and not holds_something:
        raise InputError("a card needs a picture, or else a threat, gold, a trap_level or notes")
    if card.picture and holds_something:
        raise InputError("a card with a picture is only map: put the rest on a card of its own")
    if card.picture:
        turnings(card.picture)


def _boards(boards: Boards) -> Iterator[Fault]:
    side = 0
    for name, text in boards.pictures.items():
        try:
            picture = ways_up(text)[0]
        except InputError as error:
            yield Fault(str(error), ("pictures", name))
            continue
        side = side or picture.across
        if (picture.across, picture.down) != (side, side):
            yield Fault(f"every board must be {side} × {side} squares", ("pictures", name))
        elif any(2 * len(rim(picture, edge)) <= side for edge in Heading):
            cause = "most of each edge must be floor, or it may not meet the next board"
            yield Fault(cause, ("pictures", name))
