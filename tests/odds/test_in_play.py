"""The odds that a game shows, against what its own table does when the attack is made."""

from collections import Counter
from math import sqrt

import pytest
from attrs import evolve

from skirmish.dice.stream import Stream
from skirmish.engine.autoplay import seat
from skirmish.engine.fork import copied
from skirmish.engine.snapshot import dump_state
from skirmish.engine.turns import play_step
from skirmish.formats.files import bundled
from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Question, Verb
from skirmish.model.profile import FigureClass, Profile, Roster
from skirmish.model.results import Status
from skirmish.model.state import State
from skirmish.model.world import Goal, Twist
from skirmish.odds.attacks import attack_odds
from skirmish.rules.combat.actions import carry_out
from skirmish.rules.combat.melee import fight_round
from skirmish.rules.combat.movement import within_a_move
from skirmish.rules.table import Table
from skirmish.starting import laid_out, players_for

TRIES = 300
RIDER = Profile("Roland", 4, FigureClass.MTD_MELEE, weapons=("sword",), ac=4, move=16, cv=3)
COMPANY = Roster(
    "Company",
    (
        RIDER,
        Profile("Bo", 4, FigureClass.MTD_MISSILE, weapons=("crossbow",), cv=3),
        Profile("Cass", 4, hardiness=1, traits=("caster",), star=True, cv=3),
    ),
)
GAMES = [
    *((scenario, ()) for scenario in bundled.names("scenarios")),
    *(("quest", (f"goal={g}", f"twist={t}")) for g, t in zip(Goal, Twist, strict=True)),
]


class Weigher:
    """Directs each figure by itself, and keeps the game as it stood at one attack of each kind."""

    def __init__(self, bot, attacks):
        self.bot, self.attacks, self.table = bot, attacks, None

    def decide(self, view, decision):
        if each := decision.find(Verb.EACH):
            return each.answer()
        for verb in (Verb.FIGHT, Verb.SHOOT, "damage", "dazzle"):
            option = next((o for o in decision.options if o.word == verb), None)
            if option and decision.kind is Question.ACTION and verb not in self.attacks:
                before = dump_state(self.table.state)
                odds = attack_odds(view, decision.figure, option)
                assert dump_state(self.table.state) == before
                self.attacks[verb] = copied(self.table.state), decision.figure, option, odds
        return self.bot.decide(view, decision)


def attacks_in(setup, seed):
    attacks = {}
    players = {side: Weigher(bot, attacks) for side, bot in players_for("bold", 1, setup).items()}
    players["enemy"] = players["enemy"].bot
    table = seat(setup, State(seed), players)
    for side in players.keys() - {"enemy"}:
        players[side].table = table
    while not table.state.outcome and len(attacks) < 4 and table.state.fights < 6:
        play_step(table)
    return attacks


def what_happens(table, who, option):
    figure, foe = table.figures[who], table.figures.get(option.subject)
    was = {each: (each.rep, each.crew_lost) for each in (figure, foe) if each}
    carry_out(table, figure, option.answer(), within_a_move(table, figure))
    if option.verb is Verb.FIGHT:
        fight_round(table, table.state.groups[figure.group])
    yield from (event.result for event in table.events if event.event == "cast")
    for each, down, hurt in ((foe, "drops", "hurts"), (figure, "falls", "is_hurt")):
        if each and each.status is not Status.READY:
            yield down
        elif each and (each.rep, each.crew_lost) != was[each]:
            yield hurt


def check(setup, state, who, option, odds, tries=TRIES):
    dice, seen, grid = Stream(1), Counter(), None
    for _ in range(tries):
        fresh = evolve(copied(evolve(state, dungeon=None)), dungeon=state.dungeon)
        table = Table(setup, fresh, lambda asked: asked.options[-1].answer(), dice, dice, [], grid)
        grid = table.grid
        seen.update(what_happens(table, who, option))
    for name, chance in odds.items():
        spread = sqrt(chance * (1 - chance) / tries)
        assert abs(seen[name] / tries - chance) <= 3.5 * spread, f"{option.id}: {name}"


@pytest.mark.parametrize(("scenario", "settings"), GAMES)
def test_the_odds_shown_are_the_engines_own_frequencies(scenario, settings):
    party = None if scenario == "race" else COMPANY
    army = "skeletons" if scenario in ("lair", "quest") else None
    setup = laid_out(load_setup(scenario, party=party, army=army, settings=settings), 3)
    attacks = attacks_in(setup, 3)
    assert Verb.FIGHT in attacks
    for attack in attacks.values():
        check(setup, *attack)


def test_on_open_ground_the_odds_count_a_rider_as_large():
    def fight(profile):
        party = Roster("Riders", (profile, evolve(profile, name="Oliver")))
        setup = load_setup("quest", party=party, army="skeletons", settings=["goal=field"])
        setup = laid_out(setup, 3)
        return setup, *attacks_in(setup, 3)[Verb.FIGHT]

    rider, giant = fight(RIDER), fight(evolve(RIDER, traits=("large",)))
    assert rider[-1] == giant[-1]
    check(*rider, tries=1500)
