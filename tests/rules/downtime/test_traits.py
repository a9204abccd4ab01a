"""Every kin, profession, attribute, injury and scar, seen at work in the rules themselves."""

import pytest

from skirmish.data import DATA
from skirmish.dice.stream import Stream
from skirmish.formats.files.reading import read_toml
from skirmish.model.decisions import Answer
from skirmish.model.results import Status, Wound
from skirmish.rules.combat.melee import fight_melee
from skirmish.rules.combat.opening import match_wills
from skirmish.rules.combat.shooting import has_hit, shoot
from skirmish.rules.effects.actions import use
from skirmish.rules.effects.conditions import gain
from skirmish.rules.effects.triggers import happens_to, run_triggers
from skirmish.rules.exploring.challenges import challenge
from skirmish.rules.exploring.locks import pick_lock
from skirmish.rules.exploring.traps import contest_trap
from skirmish.rules.figures.healing import heal, tend_the_fallen
from skirmish.rules.figures.wounds import wound
from skirmish.rules.table import Table
from tests.scenes import figure, scene_from

ROOM = """
    #########
    #.bB....#
    #.Aa..c.#
    #.......#
    #########
"""
FRIENDS = {"friends": {"bond": ["friendship"]}}


class Trial:
    """A, with the trait or without, in a fight whose dice come from a seed."""

    def __init__(self, traits, foe=(), hurt="", blooded=False, chief=False, friends=(), seed=1):
        hero = figure(3, *traits, "caster", weapons=["sword", "bow"], name="Ada", friends=friends)
        friend = figure(2, name="Bo", friends=("Ada",) * len(friends))
        enemy = figure(3, *foe, weapons=["sword", "bow"])
        scene = scene_from(ROOM, rules=FRIENDS, A=hero, B=friend, a=enemy)
        dice, self.events = Stream(seed), []

        def first(decision):
            return Answer(decision.options[-1].verb, decision.options[-1].subject)

        self.table = Table(scene.table.setup, scene.state, first, dice, dice, self.events)
        self.A, self.B, self.a, self.b = map(self.table.figures.get, "ABab")
        self.A.blooded, self.a.blooded, self.a.big_bad = blooded, blooded, chief
        for each in hurt:
            self.table.figures[each].rep -= 1

    def first(self, event):
        return next(each for each in self.events if each.event == event)

    def melee(self, lone="A", *many):
        figures = self.table.figures
        fight_melee(self.table, figures[lone], [figures[each] for each in many or "a"])
        return self.first("melee")

    def shot(self, *pair):
        shoot(self.table, *map(self.table.figures.get, pair))
        return self.first("shot")

    def spell(self, caster, target):
        use(self.table, self.table.figures[caster], "damage", target)
        return self.first("cast")

    def target(self, procedure, *given):
        procedure(self.table, *given)
        return next(e for e in self.events if e.event in ("tested", "trap")).roll.target

    def recovery(self):
        self.A.status = Status.OUT
        return self.target(tend_the_fallen, self.table.state.party)

    def wills(self):
        match_wills(self.table, *self.table.state.groups.values())
        return len(self.first("wills").rolls["party"].dice)

    def after(self, happening, *given):
        happening(self.table, *given)
        run_triggers(self.table)
        return self

    def moment(self, on):
        return self.after(happens_to, on, [self.A])

    def hit(self, by, victim, means):
        return self.after(has_hit, by, [victim], means)

    def fell(self, victim, by):
        return self.after(wound, "melee", victim, Wound.OUT, by, "melee")

    def catches(self, condition):
        gain(self.table, "conditions", [self.A], condition, "fight")
        return condition in self.A.abilities.held

    def stitches(self):
        if any(can.name == "stitch" for can in self.A.abilities.actions):
            use(self.table, self.A, "stitch", "B")
        return self.B.rep

    def sells(self):
        self.table.state.objective_met = True
        return self.moment("comes_home").table.state.gold > 0

    def sleeps(self):
        self.table.state.fight = None
        for _ in range(10):
            self.moment("rests")
        return any(each.event == "pef_moved" for each in self.events)


SEEN = {
    "melee": lambda t: len(t.melee().roll.dice),
    "beset": lambda t: len(t.melee("A", "a", "b").roll.dice),
    "in rank": lambda t: len(t.melee("a", "A", "B").opponents[0].roll.dice),
    "their melee": lambda t: len(t.melee().opponents[0].roll.dice),
    "impact": lambda t: t.melee().impact,
    "ac": lambda t: t.melee().ac,
    "shooting": lambda t: len(t.shot("A", "a").roll.dice),
    "shot impact": lambda t: t.shot("A", "a").impact,
    "shot at": lambda t: len(t.shot("a", "A").target_roll.dice),
    "casting": lambda t: len(t.spell("A", "a").roll.dice),
    "cast at": lambda t: len(t.spell("a", "A").target_roll.dice),
    "wills": Trial.wills,
    "move": lambda t: t.A.abilities.move,
    "recovery": Trial.recovery,
    "search": lambda t: t.target(challenge, t.A, False),
    "locks": lambda t: t.target(pick_lock, t.A, t.table.state.dungeon.links[0]),
    "traps": lambda t: t.target(contest_trap, t.A, 4),
    "healing": lambda t: t.target(heal, t.A, t.B),
    "poisoned": lambda t: t.catches("poisoned"),
    "frightened": lambda t: t.catches("frightened"),
    "dazzled": lambda t: t.catches("dazzled"),
    "snared": lambda t: t.catches("snared"),
    "stitches": Trial.stitches,
    "sells": Trial.sells,
    "sleeps": Trial.sleeps,
    "friend's rest": lambda t: t.moment("rests").B.rep,
    "setting out": lambda t: t.moment("sets_out").A.rep,
    "fight's end": lambda t: t.moment("fight_ends").A.rep,
    "rep, if hit": lambda t: t.hit(t.a, t.A, "melee").A.rep,
    "fear, if hit": lambda t: "frightened" in t.hit(t.a, t.A, "melee").A.abilities.held,
    "hits back": lambda t: sum(e.event == "struck" for e in t.hit(t.a, t.A, "melee").events),
    "pins": lambda t: "snared" in t.hit(t.A, t.a, "shot").a.abilities.held,
    "awes": lambda t: "frightened" in t.hit(t.A, t.a, "spell").a.abilities.held,
    "stays up": lambda t: t.fell(t.A, t.a).A.status is Status.READY,
    "rep, for a kill": lambda t: t.fell(t.a, t.A).A.rep,
    "cows": lambda t: "frightened" in t.fell(t.a, t.A).b.abilities.held,
}
LARGE, CASTER, UNDEAD = {"foe": ["large"]}, {"foe": ["caster"]}, {"foe": ["undead"]}
HURT, FOE_HURT, FRIEND_HURT = {"hurt": "A"}, {"hurt": "a"}, {"hurt": "B"}
LATER, CHIEF = {"blooded": True}, {"chief": True}
CHANGES = {
    "human": [("wills", 1), ("recovery", 1), ("locks", 0)],
    "dwarf": [("cast at", 1), ("shot at", 0), ("locks", 1), ("move", -1), ("poisoned", -1)],
    "elf": [("shooting", 1), ("search", 1), ("recovery", -1)],
    "halfling": [("shot at", 1), ("melee", 1, LARGE), ("traps", 1), ("impact", -1)],
    "half-orc": [("impact", 2), ("impact", 0, LATER), ("casting", -1), ("search", -1)],
    "gnome": [("casting", 1), ("locks", 1), ("traps", 1), ("move", -2)],
    "soldier": [("in rank", 1), ("melee", 0)],
    "hunter": [("shooting", 1, FOE_HURT), ("shooting", 0), ("traps", 1)],
    "priest": [("melee", 1, UNDEAD), ("frightened", -1)],
    "surgeon": [("healing", 1), ("stitches", 1, FRIEND_HURT)],
    "locksmith": [("locks", 2), ("search", 1)],
    "pedlar": [("sells", 1)],
    "minstrel": [("wills", 1), ("friend's rest", 1, FRIEND_HURT)],
    "scholar": [("cast at", 1), ("melee", 1, CHIEF), ("casting", 1, CHIEF), ("melee", 0)],
    "brawler": [("beset", 1), ("melee", 0)],
    "headlong": [("melee", 1), ("melee", 0, LATER)],
    "dogged": [("melee", 1, HURT), ("melee", 0)],
    "merciless": [("melee", 1, FOE_HURT), ("melee", 0)],
    "giant killer": [("melee", 2, LARGE), ("melee", 0)],
    "witch finder": [("melee", 2, CASTER), ("shooting", 2, CASTER), ("melee", 0)],
    "strong arm": [("impact", 2), ("shot impact", 0)],
    "fencer": [("their melee", -1), ("their melee", 0, LATER)],
    "spiteful": [("hits back", 1)],
    "eagle eyed": [("shooting", 1)],
    "heavy draw": [("shot impact", 2), ("impact", 0)],
    "pinning shot": [("pins", 1)],
    "gifted": [("casting", 1)],
    "dreadful voice": [("awes", 1)],
    "gentle hands": [("healing", 2)],
    "dodger": [("shot at", 2), ("cast at", 0)],
    "iron will": [("cast at", 1), ("dazzled", -1)],
    "sure footed": [("move", 2), ("snared", -1)],
    "hard to kill": [("stays up", 1)],
    "second wind": [("fight's end", 1, HURT)],
    "battle joy": [("rep, for a kill", 1, HURT)],
    "born leader": [("wills", 2), ("frightened", -1)],
    "war cry": [("cows", 1)],
    "sixth sense": [("traps", 2)],
    "limp": [("move", -2)],
    "lost eye": [("shooting", -1), ("shot at", -1)],
    "lost fingers": [("impact", -1), ("locks", -1), ("traps", -1), ("healing", -1)],
    "cracked ribs": [("rep, if hit", -1)],
    "torn shoulder": [("impact", -2)],
    "bad knee": [("beset", -1), ("move", -1)],
    "cracked skull": [("casting", -1), ("cast at", -1)],
    "night terrors": [("sleeps", 1)],
    "broken nerve": [("fear, if hit", 1)],
    "bad lung": [("melee", -1, LATER), ("melee", 0)],
    "festering wound": [("setting out", -1)],
    "shaking hands": [("shooting", -1), ("melee", -1), ("melee", 0, LATER)],
    "broken jaw": [("wills", -2), ("casting", -1)],
    "weak heart": [("recovery", -1)],
    "fearsome scar": [("wills", 1), ("their melee", -1, FOE_HURT)],
    "hard lesson": [("ac", 1), ("ac", 0, LATER)],
    "old grudge": [("melee", 1, CHIEF), ("shooting", 1, CHIEF)],
    "vengeance": [("melee", 1), ("shooting", 1), ("casting", 1)],
    "grief": [("wills", -1), ("melee", -1)],
}


def test_no_trait_is_left_out():
    traits = read_toml(DATA / "rules" / "heroes.toml")["traits"]
    kinds = [trait["kind"] for trait in traits.values()]
    assert {*CHANGES, "friendship"} == traits.keys()
    assert [*map(kinds.count, ("kin", "profession", "attribute", "injury"))] == [6, 8, 24, 14]


@pytest.mark.parametrize("trait", CHANGES)
def test_a_trait_does_what_its_text_says(trait):
    for what, change, *circumstances in CHANGES[trait]:
        trials = (Trial(traits, **dict(*circumstances)) for traits in ((), (trait,)))
        without, with_it = map(SEEN[what], trials)
        assert with_it - without == change, what


def test_friends_fight_better_side_by_side_and_avenge_each_other():
    alone = SEEN["melee"](Trial(()))
    assert SEEN["melee"](Trial((), friends=("Bo",))) == alone + 1
    apart = Trial((), friends=("Bo",))
    apart.B.square = apart.table.figures["c"].square + 1
    assert SEEN["melee"](apart) == alone
    bereft = Trial((), friends=("Bo",))
    assert "vengeance" in bereft.fell(bereft.B, bereft.b).A.abilities.held
