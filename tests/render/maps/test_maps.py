import re
from textwrap import dedent

import pytest

from skirmish.model import events as ev
from skirmish.model.dungeon import square_at, xy
from skirmish.model.facts import Entrant
from skirmish.model.profile import Profile
from skirmish.model.results import Status
from skirmish.render.maps.crawl_text import crawl_map, explored_map, fight_map, labels
from skirmish.render.rebuilt_state import RebuiltState, rebuild
from tests.render.scripts import at_the_door, in_a_fight


def picture(drawing):
    return dedent(drawing).strip("\n")


def size(text):
    lines = text.plain.split("\n")
    return max(map(len, lines)), len(lines)


def moments(crawl, kind, every):
    """The rebuilt as it stands after some of the events of one kind."""
    rebuilt, seen = RebuiltState(), 0
    for event in crawl.events:
        rebuilt.note(event)
        seen += isinstance(event, kind)
        if isinstance(event, kind) and seen % every == 1:
            yield rebuilt


def test_the_map_of_a_crawl():
    assert crawl_map(rebuild(in_a_fight())).plain == picture("""
        Level 1
        ┌───────┐
        │· 1× ··■
        └─┬□──┬─┘
          │ @ │
          ╵·in╵
        @ party  □ door  ■ shut  × fight
    """)


def test_a_fight_is_true_to_the_squares():
    events = [
        *in_a_fight(),
        ev.Moved(3, "movement", "wolf-1", 1, (square_at(11, 20), square_at(11, 21))),
        ev.ConditionChanged(3, "spells", ("wolf-2",), "dazzled", True, "*", True),
        ev.StatusChanged(3, "melee", "bo", Status.OUT, "wolf-1"),
    ]
    assert picture(fight_map(rebuild(events)).plain) == picture("""
             8  9 10 11 12 13 14 15
                 ┌───────────┐
        20       │ ·  · w2* ·│
        21       │ · w1  ·  ·■
        22       │ ·  ·  ·  ·│
                 └──┬□□───┬──┘
        23          │Ad _B│
        24          │ ·  ·│
        25          │ ·  ·│
        * dazzled: w2
    """)


def test_ways_on_take_the_callers_labels():
    drawn = explored_map(rebuild(at_the_door()), ways={2: "12"}).plain
    assert "■12" in drawn
    assert "@" in drawn


def test_nothing_found_is_nothing_drawn():
    assert [draw(RebuiltState()).plain for draw in (crawl_map, explored_map, fight_map)] == [
        "",
        "",
        "",
    ]


def test_labels_are_unique_and_only_heroes_have_capitals():
    names = ["Jo", "Jo", "Élan", "李", *(f"Levy {n}" for n in range(196))]
    heroes = tuple(Entrant(f"h{n}", name, Profile(name, 3)) for n, name in enumerate(names))
    given = labels(rebuild(in_a_fight(heroes)))
    assert len(set(given.values())) == 202
    assert (given["h0"], given["h2"], given["wolf-2"]) == ("Jo", "El", "w2")
    assert all(re.fullmatch("[A-Z][a-z0-9]", given[hero.id]) for hero in heroes)


def test_the_atlas_agrees_with_the_summary(crawls):
    for crawl in crawls:
        rebuilt = rebuild(crawl.events)
        assert len(rebuilt.fights) == crawl.summary.fights
        statuses = {fate.id: fate.status for fate in crawl.summary.figures}
        joined = {f.id for event in crawl.events if event.event == "joined" for f in event.figures}
        assert {h.id: h.status for h in rebuilt.heroes if h.id not in joined} == statuses


@pytest.mark.parametrize("width", [80, 30])
def test_the_map_fits_and_has_every_chamber(crawls, width):
    for crawl in crawls:
        drawn = crawl_map(rebuild(crawl.events), width, ascii_only=True)
        assert size(drawn)[0] <= width
        assert drawn.plain.isascii()
        numbers = re.findall(r"\d+", re.sub(r"(?m)Level \d+|^\d+ [A-Z].*", "", drawn.plain))
        assert sorted(map(int, numbers)) == list(range(1, crawl.summary.chambers + 1))


def test_the_explored_map_keeps_the_party_in_view(crawls):
    for crawl in crawls[::2]:
        for rebuilt in moments(crawl, ev.Entered, every=6):
            if rebuilt.here is not None:
                ways = {way.link: "99" for way in rebuilt.links.values() if rebuilt.unexplored(way)}
                drawn = explored_map(rebuilt, 30, 9, ways)
                assert "@" in drawn.plain
                assert size(drawn)[0] <= 30
                assert size(drawn)[1] <= 9


def test_the_rulers_give_each_figures_square(crawls):
    for crawl in crawls:
        for rebuilt in moments(crawl, ev.MeleeFought, every=25):
            drawn = fight_map(rebuilt)
            assert size(drawn)[0] <= 44
            assert size(drawn)[1] <= 15
            ruler, *rows = drawn.plain.split("\n")
            columns = {int(x[0]): x.end() for x in re.finditer(r"\d+", ruler)}
            by_y = {int(y[0]): row for row in rows if (y := re.match(r" *\d+ (?!more)", row))}
            hidden = 0
            for figure, label in labels(rebuilt).items():
                piece = rebuilt.pieces[figure]
                if piece.square and piece.status is Status.READY:
                    x, y = xy(piece.square)
                    if x in columns and y in by_y:
                        assert by_y[y][columns[x] - 2 : columns[x]].strip() == label
                    else:
                        hidden += 1
            assert (rows[-1] == f"{hidden} more out of view") == bool(hidden)
