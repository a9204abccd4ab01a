"""The odds, against icepool, against every face of every die, and against the engine's dice."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt

import icepool
import pytest
from icepool import d6

from skirmish.dice.expression import Dice
from skirmish.dice.source import Script
from skirmish.dice.stream import Stream
from skirmish.formats.rules.rulebook import rules_from
from skirmish.model.decisions import Verb
from skirmish.model.results import Outcome
from skirmish.odds import exploring_trials, fight_trials
from skirmish.odds.exact import odds_of
from skirmish.odds.scene import Scene, StagedFigure, ours, theirs
from skirmish.rules.combat.melee import fight_melee
from tests.scenes import STANDARD_RULES, figure, scene_from


def piece(rep, *traits, **stats):
    state = {key: stats.pop(key) for key in list(stats) if key in StagedFigure.__slots__}
    return StagedFigure(figure(rep, *traits, **stats), **state)


def scene(one=None, *others, rules=STANDARD_RULES, **more):
    return Scene(rules, (one,) if one else (), others, **more)


def possible(chances):
    return {result: chance for result, chance in chances.items() if chance}


def exact(die):
    return {str(face): Fraction(n, die.denominator()) for face, n in die.items() if n}


def passes(count, target):
    return count @ d6.map(lambda face: int(face <= target))


def with_sixes(count, target):
    return count @ d6.map(lambda face: icepool.vectorize(int(face <= target), int(face == 6)))


@pytest.mark.parametrize(("target", "count"), [(0, 2), (1, 1), (4, 2), (5, 3), (9, 2), (3, 100)])
def test_a_pass_test_agrees_with_icepool(target, count):
    odds = odds_of(exploring_trials.pass_test(scene(), target, count))
    assert list(odds.outcomes) == [str(n) for n in range(count + 1)]
    assert possible(odds.outcomes) == exact(passes(count, min(target, 5)))


@pytest.mark.parametrize("faces", [2, 3, 4])
def test_a_pool_agrees_with_icepool(faces):
    assert odds_of(exploring_trials.pool(scene(), faces, 5)).outcomes == exact(passes(5, faces))


def test_plain_dice_agree_with_icepool():
    odds = odds_of(exploring_trials.total(scene(), Dice.parse("3d8+1x10")))
    assert odds.outcomes == exact((3 @ icepool.d8 + 1) * 10)


@pytest.mark.parametrize(("rep", "level", "thief"), [(4, 4, False), (3, 5, True), (7, 5, False)])
def test_a_trap_agrees_with_icepool(rep, level, thief):
    def result(mine, trap):
        saved = mine[0] + thief * mine[1] >= trap
        return "disarmed" if mine[0] > trap else "unharmed" if saved else "struck"

    expected = icepool.map(result, with_sixes(rep, min(rep, 5)), passes(level, level), star=False)
    odds = odds_of(exploring_trials.trap(scene(piece(rep, *["thief"] * thief)), level))
    assert possible(odds.outcomes) == exact(expected)


@pytest.mark.parametrize(("inches", "impact", "ac"), [(5, 7, 2), (6, 5, 2), (5, 7, 6), (12, 5, 6)])
def test_a_crossbow_agrees_with_icepool(inches, impact, ac):
    def result(mine, theirs, die):
        if mine <= theirs[0] + theirs[1]:
            return "miss"
        if impact <= ac:
            return "turned"
        return "killed" if die == 1 else "out" if die <= impact - ac + 1 else "lost_rep"

    expected = icepool.map(result, passes(5, 3), with_sixes(3, 3), d6, star=False)
    shot = scene(piece(5, weapons=["crossbow"]), piece(3, "shield", ac=ac), inches=inches)
    assert possible(odds_of(fight_trials.shot(shot)).outcomes) == exact(expected)


def test_a_melee_against_three_agrees_with_icepool():
    """Rep 5, +1 for armour and -1 for being outnumbered. Only the knight's sword pierces."""
    knight, goblin = piece(5, "shield", ac=6), piece(4)

    def result(mine, theirs):
        if mine[0] > theirs:
            return "wins_" + {1: "pushed", 2: "out", 3: "out"}.get(mine[0] - theirs, "killed")
        margin = theirs - mine[0] - mine[1]
        return "even" if margin <= 0 else "loses_pushed" if margin <= 2 else "loses_out"

    def fate(mine, best):
        fates = {"loses_pushed": "lost_rep", "loses_out": "out"}
        return fates.get(result(mine, best), "unharmed")

    odds = odds_of(fight_trials.melee(scene(knight, goblin, goblin, goblin)))
    mine, one = with_sixes(5, 3), passes(4, 3)
    assert possible(odds.outcomes) == exact(icepool.map(result, mine, one, star=False))
    best = icepool.highest(one, one, one)
    assert possible(odds.harm[0]) == exact(icepool.map(fate, mine, best, star=False))
    assert odds.harm[1] == odds.harm[2] == odds.harm[3]


def test_wills_and_dazzle_agree_with_icepool():
    wizard, skeleton = piece(5, "caster"), piece(3, "undead", "terror")
    wills = passes(4, 3).map(lambda n: "wins" if n > 3 else "tie" if n == 3 else "loses")
    assert odds_of(fight_trials.wills(scene(wizard, skeleton))).outcomes == exact(wills)
    lead = passes(5, 3) - passes(3, 3)
    dazzle = lead.map(lambda n: "works" if n > 0 else "drained" if n else "nothing")
    assert odds_of(fight_trials.action(scene(wizard, skeleton), "dazzle")).outcomes == exact(dazzle)


def test_second_chances():
    dazzled = fight_trials.shaking_off(scene(piece(3, conditions=("dazzled",))), "dazzled")
    assert odds_of(dazzled).outcomes["recovers"] == Fraction(3, 8)
    careful = odds_of(exploring_trials.challenge(scene(piece(5)), difficult=True)).outcomes
    assert careful == {"success": 0.25, "undecided": 0.5, "failure": 0.25}
    rash = exploring_trials.challenge(scene(piece(5), answers=(Verb.RETRY,)), difficult=True)
    assert odds_of(rash).outcomes == {"success": 0.375, "undecided": 0, "failure": 0.625}


def test_advancement():
    odds = odds_of(exploring_trials.advance(scene(piece(4, hardiness=5)), Outcome.SUCCESS))
    sixth = Fraction(1, 6)
    assert odds.outcomes == {"rises": 2 * sixth, "stays": 3 * sixth, "falls": sixth}
    assert odds.asides["hardiness"] == {"rises": 0, "stays": 5 * sixth, "falls": sixth}
    assert odds.asides["ss"] == {"rises": 5 * sixth, "stays": sixth, "falls": 0}


def test_final_has_hardiness_crew_and_the_rep_1_rule():
    archer = piece(4, weapons=["crossbow"])
    tough = odds_of(fight_trials.shot(scene(archer, piece(3, hardiness=3))))
    out, killed = tough.outcomes["out"], tough.outcomes["killed"]
    assert tough.final["killed"] == killed / 4
    assert tough.final["out"] == out / 4 + killed / 2
    assert tough.final["unharmed"] == (out + killed) / 4
    chariot = odds_of(fight_trials.shot(scene(archer, piece(3, "crew 2"))))
    assert (chariot.final["crew_lost"], chariot.final["out"]) == (out + killed, 0)
    spent = odds_of(fight_trials.melee(scene(piece(1), piece(3, rep_lost=2))))
    assert (spent.outcomes["wins_pushed"], spent.final["wins_pushed"]) == (0.25, 0)
    assert spent.final["wins_out"] == 0.25


def test_house_rules_change_the_odds():
    generous = rules_from({"dice": {"success": 4}})
    odds = odds_of(fight_trials.melee(scene(piece(1), piece(1, ac=0), rules=generous)))
    assert odds.outcomes["wins_pushed"] == Fraction(4, 6) * Fraction(2, 6)


def face_by_face(trial):
    """Each reading's chances, by trying every face of every die with no short cuts."""
    found = [Counter() for _ in range(2 + len(trial.scene.pieces))]
    dice = Script([])
    table, scripts = trial.scene.lay(dice), [()]
    while scripts:
        dice.faces, dice.used = scripts.pop(), 0
        trial.scene.set_out(table)
        try:
            trial.procedure(table)
        except LookupError:
            scripts += [(*dice.faces, face) for face in range(1, 7)]
            continue
        harm = map(fight_trials.harm_to, ours(table) + theirs(table), trial.scene.pieces)
        ending = trial.outcome.read(table), trial.final.read(table), *harm
        for chances, result in zip(found, ending, strict=True):
            chances[str(result)] += Fraction(1, 6 ** len(dice.faces))
    return found


FEW_DICE = rules_from({"hardiness": {"dice": 1}, "melee": {"outnumbered_dice": -3}})


@pytest.mark.parametrize(
    "trial",
    [
        fight_trials.melee(
            scene(
                piece(2, "shield", hardiness=3),
                piece(2, ac=0),
                piece(1, "shield", hardiness=2, ac=0),
                rules=FEW_DICE,
            )
        ),
        fight_trials.melee(scene(piece(2), piece(1), piece(2, "crew 2"), piece(1), rules=FEW_DICE)),
        fight_trials.shot(
            scene(piece(2, weapons=["bow"]), piece(1, "shield", hardiness=4), rules=FEW_DICE)
        ),
        exploring_trials.trap(scene(piece(1, "thief", ac=0), rules=FEW_DICE), 1),
    ],
    ids=["melee of two", "melee of three", "shot", "trap"],
)
def test_the_short_cuts_lose_nothing(trial):
    odds = odds_of(trial)
    assert [*map(possible, (odds.outcomes, odds.final, *odds.harm))] == face_by_face(trial)


def test_a_crowded_melee_agrees_with_the_engines_frequencies():
    cast = {
        "A": figure(5, "shield", hardiness=2),
        "x": figure(4, "terror", weapons=["spear"], hardiness=3),
        "y": figure(3, "shield", "crew 2", ac=6),
        "z": figure(5, weapons=["halberd"], hardiness=1, ac=4),
    }
    pieces = [StagedFigure(profile) for profile in cast.values()]
    odds = odds_of(fight_trials.melee(scene(*pieces)))
    rounds, dice, seen = 1000, Stream(7), Counter()
    for _ in range(rounds):
        real = scene_from(".....\n..x..\n.Ay..\n..z..\n.....", **cast)
        real.table.source = dice
        fight_melee(real.table, real["A"], [real[name] for name in "xyz"])
        seen[None, real.one("melee").opponents[0].result] += 1
        seen.update(enumerate(map(fight_trials.harm_to, (real[name] for name in cast), pieces)))
    for place, chances in [(None, odds.outcomes), *enumerate(odds.harm)]:
        assert sum(chances.values()) == 1
        for result, chance in chances.items():
            spread = sqrt(rounds * chance * (1 - chance))
            assert abs(seen[place, result] - rounds * chance) <= 4 * spread + (chance > 0)


def test_every_reading_of_a_long_chain_adds_up():
    """A trap, its shot, the damage, Hardiness and the test to recover."""
    for rep, level in product((2, 7), (6, 9)):
        odds = odds_of(exploring_trials.trap(scene(piece(rep, hardiness=2)), level))
        struck = sum(chance for result, chance in odds.final.items() if "struck" in result)
        assert struck == odds.outcomes["struck"] > 0
        assert odds.final["struck_killed"] == odds.harm[0]["killed"] > 0
        assert sum(odds.final.values()) == 1
