from collections import Counter

from attrs import evolve

from skirmish.formats.log import log_lines
from skirmish.model import events as ev
from skirmish.model.facts import Opponent, Roll
from skirmish.model.results import MeleeResult
from skirmish.render.commentary import Faces, Weight, commentary, commentary_text
from skirmish.render.commentary.lines import remark
from tests.render.scripts import ADA, at_the_door, in_a_fight


def said(*events):
    before = in_a_fight()
    return commentary([*before, *events], len(before))


def test_every_kind_of_event_that_is_told_has_its_own_words():
    unworded = [kind.event for kind in ev.kinds() if kind not in remark.registry]
    assert unworded == ["counted"]


def test_a_lock_reads_as_in_a_play_report():
    (line,) = [line for line in commentary(at_the_door()) if line.rule == "locks"]
    assert line.text == "Ada rolls 1, 3 vs Rep 5: passes 2, the lock opens."
    assert (line.turn, line.rolls) == (2, (Roll((1, 3), 5, 2),))


def test_the_detail_of_a_melee_spells_out_its_modifiers():
    roll = Roll((4, 5, 5, 6), 3, 1, shields=1, minimum=1, modifiers=(("terror", -1),))
    wolf = Opponent("wolf-1", Roll((4, 5, 6), 3, 0), 4, 0, MeleeResult.WINS_PUSHED)
    (line,) = said(ev.MeleeFought(3, "melee", "ada", roll, 5, 2, (wolf,)))
    assert line.text == (
        "Melee: Ada rolls 4, 5, 5, 6: 1 success and 1 shield die."
        " Wolf 1 rolls 4, 5, 6: 0 successes, and is pushed back."
    )
    assert line.detail.startswith(
        "Ada: 4 dice (Rep, -1 terror) showing 4, 5, 5, 6, with 0 at or under 3,"
        " raised to the minimum of 1;"
    )


def test_placing_is_one_routine_line():
    line = commentary(in_a_fight())[-1]
    assert line.text == "Placed: Wolf 1 at 11,20; Wolf 2 at 12,20; Ada at 11,23; Bo at 12,23."
    assert line.weight is Weight.ROUTINE


def test_a_renamed_figure_goes_by_its_new_name():
    edit = ev.Edited(3, "figures", "ada", "name Adah", evolve(ADA.profile, name="Adah"))
    assert said(edit, ev.RepChanged(3, "melee", "ada", 4))[-1].text == "Adah is now at Rep 4."


def test_advancement_shows_its_die():
    (line,) = said(ev.Advanced(9, "advancement", "bo", "rep", 5, 3, 4))
    assert (line.text, line.dice) == ("Bo rolls 5 vs Rep 3: it rises to 4.", (5,))


def test_a_name_that_reads_like_a_roll_stays_words():
    name = "Bob rolls 1, 6"
    edit = ev.Edited(3, "figures", "ada", "name", evolve(ADA.profile, name=name))
    tested = ev.Tested(3, "rest", "ada", Roll((1, 6), 5, 1), "no_better")
    assert said(edit, tested)[-1].parts == (
        f"Rested, {name} rolls ",
        Faces((1, 6), target=5),
        " vs full Rep 5: passes 1, and is no better.",
    )


def test_each_roll_is_a_part_of_its_line(crawls):
    for line in (line for crawl in crawls[::3] for line in commentary(crawl.events)):
        shown = [part for part in line.parts if isinstance(part, Faces) and part.target is not None]
        assert shown == [Faces(roll.dice, target=roll.target) for roll in line.rolls if roll.dice]


def dice_in(value):
    if isinstance(value, list):
        return [die for item in value for die in dice_in(item)]
    if not isinstance(value, dict):
        return []
    dice = value.get("dice", [])
    own = [*(dice.values() if isinstance(dice, dict) else dice)]
    own += [value[key] for key in ("die", "damage_die") if value.get(key)]
    return own + dice_in([item for key, item in value.items() if key != "dice"])


def test_every_die_in_the_log_is_behind_a_line(crawls):
    for crawl in crawls[::3]:
        lines = commentary(crawl.events)
        told = [die for line in lines for roll in line.rolls for die in roll.dice]
        told += [die for line in lines for die in line.dice]
        assert Counter(told) == Counter(dice_in(list(log_lines(crawl.events))))


def test_starting_late_gives_the_same_lines(crawls):
    events = crawls[0].events
    turn = events[len(events) // 2].turn
    start = next(at for at, event in enumerate(events) if event.turn == turn)
    assert commentary(events, start) == [line for line in commentary(events) if line.turn >= turn]


def test_the_account_fits_its_width_and_has_no_log_words(crawls):
    for crawl in crawls:
        text = commentary_text(commentary(crawl.events), width=60).plain
        assert max(map(len, text.splitlines())) <= 60
        assert "_" not in text
        assert "None" not in text
