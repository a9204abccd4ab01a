"""Named rooms, finds and their options, and items in loot."""

import re
import tomllib

import pytest
from attrs import evolve

from skirmish import load_setup, play_crawl
from skirmish.bots.choosing import best_choice
from skirmish.engine.view import View
from skirmish.errors import InputError
from skirmish.formats.files.strict import structure
from skirmish.formats.rules.power_checks import in_the_rules
from skirmish.formats.rules.rulebook import bundled_rules, rules_from
from skirmish.model.occasion import Occasion
from skirmish.model.places import Find, Place
from skirmish.model.plan import Contents
from skirmish.model.powers import Action, every_effect
from skirmish.model.profile import Profile
from skirmish.render.story import tell
from skirmish.rules.effects.modifiers import dice_for
from skirmish.rules.effects.settling import settle
from skirmish.rules.effects.triggers import perform
from skirmish.rules.exploring.loot import loot
from skirmish.rules.exploring.places import furnish, look_about
from skirmish.rules.figures.abilities import abilities_of
from skirmish.rules.figures.equipping import does_something
from tests.manual import read_page
from tests.scenes import army_of, figure, scene_from

ROOM = """
    ###########
    #.........#
    #.AB......#
    #.........#
    ###########
"""
CHEST = {
    "text": "The {foes} have a chest.",
    "choose": [
        {"label": "Let {self} smash it", "risk": "a dart", "do": [{"gold": 150}, {"hit": 4}]},
        {"label": "Leave it"},
        {"label": "Have {self} pick it", "who": {"thief": True}, "do": [{"give": "rope"}]},
        {"label": "Pay", "costs": 30, "do": [{"later": "chest"}]},
    ],
}


def of_kind(events, event, rule):
    return [each for each in events if (each.event, each.rule) == (event, rule)]


def before_the_chest(dice, answer, gold=0, **cast):
    scene = scene_from(ROOM, dice, [answer], rules={"finds": {"chest": CHEST}}, **cast)
    scene.state.gold = gold
    perform(scene.table, Occasion(), [{"find": "chest"}])
    return scene


def test_the_bundled_places_and_finds_are_as_the_reader_would_have_them():
    rules = bundled_rules()
    assert structure(rules.places, dict[str, Place]) == rules.places
    assert structure(rules.finds, dict[str, Find]) == rules.finds
    assert structure(rules.actions, dict[str, Action]) == rules.actions
    assert not list(in_the_rules(rules))


def test_every_bundled_find_is_a_choice_for_any_party_and_can_be_met():
    finds = bundled_rules().finds
    effects = every_effect([{"choose": find["choose"]} for find in finds.values()])
    sent = {effect["later"] for effect in effects if "later" in effect}
    assert sent == {name for name, find in finds.items() if find.get("where") == "sent"}
    assert len(finds) - len(sent) >= 60
    for name, find in finds.items():
        free = [each for each in find["choose"] if not each.keys() & {"who", "costs"}]
        assert 2 <= len(free) <= len(find["choose"]) <= 3, name


def test_the_finder_runs_a_risk_that_is_shown():
    scene = before_the_chest("2 6", "choose:1", army=army_of(figure(3, name="Wolf")))
    (asked,) = scene.decisions
    assert asked.about == "The wolves have a chest."
    assert [each.label for each in asked.options] == ["Let B smash it (a dart)", "Leave it"]
    found = scene.one("found")
    assert (found.area, found.find, found.choice) == (0, "chest", "Let B smash it")
    assert (scene.state.gold, scene["A"].rep, scene["B"].rep) == (150, 4, 3)


def test_an_option_that_needs_somebody_falls_to_that_hero():
    scene = before_the_chest("1", "choose:3", B=figure(4, "lockpicks"))
    assert scene.holders("rope") == ["B"]


def test_an_option_with_a_cost_is_paid_for_and_what_it_sends_on_is_in_the_next_room():
    scene = before_the_chest("1", "choose:4", gold=40)
    assert (scene.state.gold, scene.state.finds_due) == (10, ["chest"])
    scene.script("1", ["choose:2"])
    look_about(scene.table, 0)
    settle(scene.table)
    assert len(scene.all("found")) == 2 and not scene.state.finds_due


@pytest.mark.parametrize(("rep", "daring", "wanted"), [(4, 1, "1"), (1, 1, "2"), (2, 3, "1")])
def test_bots_take_a_risk_while_they_can_bear_it(rep, daring, wanted):
    scene = before_the_chest("1", "choose:2", A=figure(4, hardiness=1))
    for hero in scene.party.figures:
        hero.rep = rep
    assert best_choice(View(scene.table, "party"), scene.decisions[0], daring).subject == wanted


def test_an_ambush_is_a_fight():
    scene = scene_from(ROOM, "1", army=army_of(figure(3, name="Wolf")))
    perform(scene.table, Occasion(scene["A"]), [{"ambush": 10}])
    assert scene.fight and [each.name for each in scene.band.figures] == ["Wolf 1"]


def test_a_players_own_army_gets_the_places_that_suit_its_figures():
    def names_for(profile):
        rules, titles = {"discovery": {"named": True}}, []
        scene = scene_from(ROOM, rules=rules, army=army_of(profile))
        for die in range(1, 19):
            scene.script(str(die))
            furnish(scene.table, scene.state.dungeon.areas[0])
            titles.append(scene.state.sites[0].title)
            scene.state.sites[0].title = ""
        return set(titles)

    assert "The Bell Crypt" in names_for(figure(3, "undead", name="Mummy"))
    assert "The Bell Crypt" not in names_for(figure(3, name="Pirate"))


@pytest.mark.parametrize("generator", [None, "quick"])
def test_a_room_is_named_before_its_fight_and_the_story_uses_the_name(generator):
    crawl = play_crawl(load_setup(generator=generator), 1)
    named = {each.area: each for each in of_kind(crawl.events, "described", "places")}
    fights = [e for e in of_kind(crawl.events, "fight_started", "placing") if e.area in named]
    story = " ".join(each.text for each in tell(crawl.setup, crawl.events))
    assert fights and len({each.title for each in named.values()}) == len(named)
    assert named[fights[0].area].title.removeprefix("The ") in story
    for fight in fights:
        assert crawl.events.index(named[fight.area]) < crawl.events.index(fight)
    assert not re.search("[{}]", story)


def test_the_classic_game_has_no_places_or_finds():
    events = play_crawl(load_setup("classic"), 1).events
    assert {each.rule for each in events}.isdisjoint({"places", "discovery", "finds", "gear"})


@pytest.mark.parametrize(("die", "rarity"), [(3, "common"), (6, "rare")])
def test_coins_may_have_an_item_among_them(die, rarity):
    rules = {"loot": {"common_on": 3, "rare_on": 6}}
    scene = scene_from(ROOM.replace("B", "."), f"3 1 1 {die} 1", rules=rules)
    loot(scene.table, 0, main_body=False)
    item = scene.one("looted").item
    assert scene.table.rules.traits[item].rarity == rarity and scene.holders(item) == ["A"]


@pytest.mark.parametrize(("name", "dice"), [("Giant rat", 3), ("Pirate", 0)])
def test_a_blade_knows_its_quarry_by_a_word_of_its_name(name, dice):
    cast = {"A": figure(4, "ratcatcher's blade"), "s": figure(3, name=name)}
    scene = scene_from(ROOM.replace("B", "s"), **cast)
    extra = dice_for(scene.table, "melee", scene["A"], (), [scene["s"]], "melee")
    assert sum(count for _, count in extra) == dice


def test_a_caster_knows_what_its_roster_says_and_only_a_caster_can_learn():
    rules, hedda = bundled_rules(), Profile("Hedda", 4, traits=("hush spell", "damage spell"))
    assert [can.name for can in abilities_of(hedda, rules).actions] == ["hush", "damage"]
    assert does_something(hedda, "dazzle spell", rules)
    assert not does_something(evolve(hedda, traits=("caster",)), "dazzle spell", rules)
    assert not does_something(evolve(hedda, traits=()), "dazzle spell", rules)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"choose": []}, "needs something to choose from"),
        ({"choose": [{"label": "x", "do": [{"later": "levr"}]}]}, 'did you mean "lever"'),
        ({"choose": [{"label": "x", "who": {"has": "rop"}}]}, 'did you mean "rope"'),
        ({"where": "rom"}, 'did you mean "room"'),
    ],
)
def test_a_faulty_find_is_refused_with_its_cause(change, fault):
    with pytest.raises(InputError, match=fault):
        rules_from({"finds": {"chest": CHEST | change}})


def test_the_manuals_example_adds_to_the_bundled_tables():
    example = re.search(r"```toml\n(.*?)```", read_page("places.md"), re.DOTALL)[1]
    rules = rules_from(tomllib.loads(example))
    assert {"heron", "lever"} <= rules.finds.keys()
    assert {"The Eel Traps", "The Ossuary"} <= rules.places.keys()


@pytest.mark.parametrize("scenario", ["coop", "race"])
def test_with_a_stocking_a_mode_peoples_only_the_rooms_that_it_gives_monsters(scenario):
    crawl = play_crawl(load_setup(scenario, stocking="moldvay"), 2)
    plan, held = crawl.setup.plan, set()
    kinds = {area.squares: plan.key[area.id].contents for area in plan.areas}
    for event in crawl.events:
        if event.event == "area_found":
            kind, turn = kinds[event.squares], event.turn
        elif event.rule == "restocking":
            turn = None
        elif event.event == "mustered" and event.force == "residents" and event.turn == turn:
            held.add(kind)
    assert held == {Contents.MONSTER} and len(set(kinds.values())) > 2


@pytest.mark.parametrize("name", ["drowned-bell", "goblin-wedding", "dragons-tithe"])
def test_a_written_adventure_can_be_won_by_way_of_its_own_finds(name):
    setup = load_setup(name)
    crawls = (play_crawl(setup, seed) for seed in range(12))
    won = next(crawl for crawl in crawls if crawl.summary.outcome == "success")
    met = {each.find for each in of_kind(won.events, "found", "finds")}
    assert met and met.isdisjoint(bundled_rules().finds)
