import pytest

from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.scenarios import load_setup
from skirmish.model import events as ev
from skirmish.model.facts import Entrant, Roll
from skirmish.model.results import CastResult, FightResult, Force, Status, TrapResult
from skirmish.rules.downtime.feats import feats_in
from skirmish.starting import play_crawl
from tests.scenes import figure

RULES = bundled_rules().deeds
ROLL = Roll((1, 1), 4, 2)
WON, FLED = (ev.FightEnded(1, "", result) for result in (FightResult.WON, FightResult.WITHDREW))


def feats(*events):
    heroes = tuple(Entrant(name, name, figure(cv=3)) for name in "ABC")
    foes = (
        Entrant("rat", "Rat 1", figure(name="Rat")),
        Entrant("troll", "Troll 1", figure(name="Troll", cv=6)),
        Entrant("chief", "Old Grief", figure(cv=5), big_bad=True),
    )
    opening = (
        ev.CrawlStarted(0, "", 1, "", "", 9, heroes),
        ev.Mustered(0, "", "band", next(iter(Force)), 9, foes),
    )
    found = feats_in([*opening, *events], RULES).items()
    return {
        id_: (*(+each.counts).elements(), *each.saved, *filter(None, [each.foe]))
        for id_, each in found
        if +each.counts or each.saved
    }


def falls(who, by=None):
    return ev.StatusChanged(1, "melee", who, Status.OUT, by)


def rises(who):
    return ev.StatusChanged(1, "", who, Status.READY)


def rolls(who, rule):
    return ev.Tested(1, rule, who, ROLL, "ready")


BESET = ev.MeleeFought(1, "melee", "A", ROLL, 5, 2, (None, None))


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        ([falls("chief", "A")], {"A": ("villains", "Old Grief")}),
        ([falls("chief", "A"), rises("chief")], {}),
        ([falls("troll", "B"), falls("rat", "A")], {"B": ("giants",)}),
        ([*[BESET] * 4, WON], {"A": ("stands",)}),
        ([*[BESET] * 3, WON, BESET, WON], {}),
        ([*[BESET] * 4, falls("A"), WON], {}),
        ([falls("A"), falls("B"), WON], {"C": ("last_stands",)}),
        ([falls("A"), FLED, rolls("A", "recovery"), rises("A")], {"B": ("carried", "A")}),
        ([falls("A"), WON, rolls("A", "recovery"), rises("A")], {}),
        ([falls("A"), rolls("C", "healing"), rises("A")], {"C": ("rescues", "A")}),
        ([falls("A"), ev.Drank(1, "", "B", "A"), rises("A")], {"B": ("rescues", "A")}),
        ([falls("A", "rat"), falls("rat", "C")], {"C": ("A",)}),
        ([ev.TrapContested(1, "", "A", 4, ROLL, ROLL, TrapResult.DISARMED)], {"A": ("traps",)}),
        ([ev.TrapContested(1, "", "A", 4, ROLL, ROLL, TrapResult.STRUCK)], {}),
        ([ev.Cast(1, "", "A", "damage", None, ROLL, ROLL, CastResult.WORKS)], {"A": ("spells",)}),
    ],
)
def test_feats_are_read_from_events(events, expected):
    assert feats(*events) == expected


def test_they_are_found_in_real_crawls():
    crawls = (play_crawl(load_setup("classic"), seed) for seed in range(8))
    each = [feats for crawl in crawls for feats in feats_in(crawl.events, RULES).values()]
    assert {"villains", "spells", "traps"} <= {feat for feats in each for feat in +feats.counts}
