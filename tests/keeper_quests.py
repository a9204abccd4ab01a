"""A quest of the keeper's game that a test can step through."""

from functools import cache

from attrs import evolve

from skirmish.engine.autoplay import seat
from skirmish.engine.turns import play_step
from skirmish.formats.scenarios import load_setup
from skirmish.model.results import Status
from skirmish.model.state import State
from skirmish.modes.keeper import boss, cards
from skirmish.modes.keeper.settings import RoomKind
from skirmish.rules.combat.fights import ambush, check_for_the_end
from skirmish.rules.figures.mustering import bring_in, new_band
from skirmish.rules.figures.wounds import die, set_status
from skirmish.starting import laid_out, players_for
from tests.scenes import figure


@cache
def quest_setup(number):
    return load_setup("keeper", settings=[f"quest={number}"])


def always(table, result):
    return evolve(table, rows=[evolve(row, result=result) for row in table.rows])


BOX = quest_setup(1).mode
PEACE = {"rooms": always(BOX.rooms, RoomKind.EMPTY), "events": {}}


class Quest:
    """A party in the entrance hall. Bots play on, but for the `answers` that fit a question."""

    def __init__(self, number=1, answers=(), party=None, **changes):
        setup = quest_setup(number)
        setup = evolve(setup, mode=evolve(setup.mode, **changes), party=party or setup.party)
        setup = laid_out(setup, 1)
        # No traps, so that whatever happens to a hero is the test's doing.
        setup = evolve(setup, plan=evolve(setup.plan, key=tuple(map(cleared, setup.plan.key))))
        self.events, self.asked, self.answers = [], [], list(answers)
        self.bots = players_for("careful", 1, setup)
        self.state = State(1)
        self.table = seat(setup, self.state, dict.fromkeys(self.bots, self), self.events)
        self.until(lambda: self.state.groups and self.state.party.area is not None)
        self.progress, self.heroes = self.state.mode, self.state.party.figures
        self.progress.hand.clear()

    def decide(self, view, decision):
        self.asked.append(decision)
        offered = {option.id: option for option in decision.options}
        if self.answers and self.answers[0] in offered:
            return offered[self.answers.pop(0)].answer()
        return self.bots[decision.side].decide(view, decision)

    def until(self, done):
        while not done():
            assert not self.state.outcome, "the quest ended first"
            play_step(self.table)

    def all(self, event):
        return [each for each in self.events if each.event == event]

    def meet(self, band=None):
        """Three orcs fall on the party, unless another band does."""
        if band is None:
            band = new_band(self.table)
            bring_in(self.table, band, "wanderers", 3, [figure(4, name="Orc")] * 3, rolled=False)
        ambush(self.table, band, self.state.party.square + 2)
        return band.figures

    def win(self, foes):
        for foe in foes:
            set_status(self.table, "melee", foe, Status.DEAD)
        check_for_the_end(self.table, self.state.fight, "party")

    def kill(self, hero, by=None):
        hero.felled_by = by and by.id
        die(self.table, "melee", hero, by)

    def play(self, card):
        self.progress.hand.append(card)
        assert card in [option.subject for option in cards.playable(self.table)]
        cards.play_from_hand(self.table, card)

    def suffer(self, event):
        self.progress.drawn = [name for name in BOX.events if name != event]
        self.progress.events_due = 1
        cards.keepers_turn(self.table)

    def can(self, who):
        return who.abilities


def cleared(entry):
    return evolve(entry, cleared=True)


def dice(abilities):
    return sum(count for _, count in abilities.melee_dice)


def strength(quest):
    chief, *_ = boss.muster_boss(quest.table, 0).figures
    can = quest.can(chief)
    budget = quest.all("mustered")[-1].budget - chief.profile.cv
    return {
        "vigour": can.crew,
        "prowess": chief.rep,
        "retinue": budget,
        "fury": dice(can),
        "iron-hide": can.ac,
    }
