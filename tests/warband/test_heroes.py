import tomllib
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from skirmish.errors import InputError
from skirmish.formats.export import write_roster
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rules.renaming import renamed
from skirmish.formats.rules.rulebook import bundled_rules, rules_from
from skirmish.formats.scenarios import load_setup
from skirmish.formats.warbands import read_export, write_export
from skirmish.model.careers import WITNESSED, Feat
from skirmish.model.powers import TraitKind
from skirmish.model.results import Outcome
from skirmish.model.warband import Standing
from skirmish.rules.downtime.deeds import choices_for, epitaph
from skirmish.rules.downtime.heroes import BACKGROUND, of_kind
from skirmish.rules.figures.abilities import abilities_of
from skirmish.starting import play_crawl
from skirmish.warband import hiring, kit, learning, real_table, spending, stash
from skirmish.warband.aftermath import come_home
from skirmish.warband.editing import edit_figure, set_standing
from tests.bands import dragons, member, recorded

RULES = bundled_rules()
RECRUITS = load_army(hiring.RECRUITS, RULES)
EACH_OTHER = [("Johann", "Beatrice"), ("Beatrice", "Johann")]


def edited(band, name, *settings):
    return edit_figure(band, (), name, settings).band


def built(seed, *wishes, budget=10):
    return hiring.built_to(budget, "", RECRUITS, {}, seed, wishes)


@pytest.mark.parametrize("seed", range(5))
def test_every_new_figure_is_somebody(seed):
    band = hiring.founding("W", built(seed), {}).band
    band = hiring.seek(band, RECRUITS, seed, dice=[1, 1]).band
    people = [each.profile for each in (*band.members, *band.offers)]
    assert len({hero.name.split()[0] for hero in people}) == len(people)
    for hero in people:
        kin, profession, attributes = (of_kind(hero.traits, k, RULES) for k in BACKGROUND)
        assert (len(kin), len(profession), len(attributes)) == (1, 1, 1 + hero.star)
        assert hero.name.split()[0] in RULES.heroes.names[kin[0]].first


def test_what_is_chosen_is_kept_and_the_rest_is_rolled():
    wishes = hiring.Wish("Maud", ["Dwarf", "brawler"]), hiring.Wish("", ["elf", "hedge wizard"])
    star, wizard, *_ = built(1, *wishes).figures
    assert star.name == "Maud"
    assert {"dwarf", "brawler"} < {*star.traits}
    assert {"caster", "elf"} < {*wizard.traits}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["elf", "dwarf"], 'no room for the kin "dwarf"'),
        (["potion"], "not a kin, a profession or an attribute"),
        (["dwarff"], 'did you mean "dwarf"'),
        (["hedge knight"], "more than 5 CV"),
    ],
)
def test_a_wish_that_cannot_be_is_refused(words, cause):
    with pytest.raises(InputError, match=cause):
        built(1, hiring.Wish(), hiring.Wish("Bo", words), budget=5)


def test_house_rules_add_to_the_tables():
    own = {
        "traits": {"troll blood": {"kind": "kin", "move": 1}},
        "heroes": {
            "odds": {**dict.fromkeys(RULES.heroes.names, 0), "troll blood": 1},
            "names": {"troll blood": {"first": ["Ug"]}},
        },
    }
    (star,) = hiring.built_to(2, "", RECRUITS, own, 1).figures
    assert (star.name, star.traits[1]) == ("Ug", "troll blood")
    with pytest.raises(InputError, match=r'injuries\.cures.*"limpp".*did you mean "limp"'):
        rules_from({"injuries": {"cures": {"limpp": {"gold": 1}}}})


def test_every_injury_can_be_rolled_and_some_leave_a_scar():
    band, account = dragons().band, real_table.Account(outcome=Outcome.WITHDREW)
    account = evolve(account, out=[each.profile.name for each in band.members] * 3)
    pages = [real_table.record(band, account, seed) for seed in range(20)]
    marks = {mark for page in pages for each in page.aftermath.figures for mark in each.marks}
    assert marks == {*of_kind(RULES.traits, TraitKind.INJURY, RULES), *RULES.injuries.scars}
    assert not any(each.marks for each in recorded(band).aftermath.figures)


def test_the_classic_game_leaves_no_marks():
    band, setup = edited(dragons().band, "Johann", "kills=99"), load_setup("classic")
    crawl = play_crawl(setup, 1)
    page = come_home(band, crawl.summary, "there", setup.rules, events=crawl.events)
    assert (page.aftermath.news, page.aftermath.rolled) == ((), ())


def test_a_cure_costs_gold_and_an_adventure():
    band = edited(dragons(gold=150).band, "Johann", "traits+=limp,lost eye")
    with pytest.raises(InputError, match="no cure for Johann's lost eye"):
        learning.cure(band, "Johann", "lost eye")
    band = learning.cure(band, "Johann").band
    assert (band.gold, len(band.active)) == (50, 6)
    assert "limp" not in member(band, "Johann").profile.traits
    with pytest.raises(InputError, match="must rest for one more adventure"):
        set_standing(band, ["Johann"], Standing.ACTIVE)
    page = recorded(band)
    assert (len(page.band.active), page.aftermath.at_home) == (
        7,
        ("Johann is fit to go out again.",),
    )


def test_a_lone_hero_waits_for_its_cure():
    band = hiring.founding("W", built(1, hiring.Wish("Maud"), budget=2), {}, gold=100).band
    cured = learning.cure(edited(band, "Maud", "traits+=limp"), "Maud").band
    assert (len(cured.active), cured.month) == (1, band.month + 1)


@pytest.mark.parametrize("name", RULES.deeds.list)
def test_a_deed_earns_a_byname_and_something_that_changes_play(name):
    deed, band = RULES.deeds.list[name], dragons().band
    if deed.feat in WITNESSED:
        short = recorded(band, feats=[("Johann", deed.feat)] * (deed.at_least - 1)).band
        band = recorded(short, feats=[("Johann", deed.feat)]).band
    else:
        short = edited(band, "Johann", f"{deed.feat}={deed.at_least - 1}")
        band = recorded(short, kills=[("Johann", 1)], out=["Johann"]).band
    johann = member(band, "Johann")
    assert (member(short, "Johann").career.deeds, johann.career.deeds) == ((), (name,))
    assert johann.career.byname in deed.bynames
    choices = choices_for(johann, RULES)
    assert len(choices) == 3
    band = learning.choose(band, "Johann", choices[0]).band
    assert choices[0] in abilities_of(member(band, "Johann").profile, RULES).held
    with pytest.raises(InputError, match="no deed to learn from"):
        learning.choose(recorded(band).band, "Johann", choices[1])


def test_a_casters_deed_offers_a_spell():
    band = recorded(dragons().band, feats=[("Ispitan", Feat.VILLAINS)]).band
    (spell,) = of_kind(choices_for(member(band, "Ispitan"), RULES), TraitKind.SPELL, RULES)
    wiser = member(learning.choose(band, "Ispitan", spell).band, "Ispitan").profile
    assert len(abilities_of(wiser, RULES).actions) == 4


def test_friendship_is_earned_follows_a_new_name_and_ends_in_mourning():
    band = recorded(dragons().band, saved=EACH_OTHER[:1]).band
    assert not member(band, "Johann").profile.friends
    band = edited(recorded(band, saved=EACH_OTHER[1:]).band, "Beatrice", "name=Bea")
    assert [member(band, n).profile.friends for n in ("Johann", "Bea")] == [("Bea",), ("Johann",)]
    page = recorded(band, dead=[("Bea", "troll")])
    johann = member(page.band, "Johann").profile
    assert (johann.friends, johann.traits[-1]) == ((), "grief")
    assert "Johann" in epitaph(*page.departed, RULES)
    assert "grief" not in member(recorded(page.band).band, "Johann").profile.traits


def test_an_epitaph_comes_from_the_career():
    band = edited(dragons().band, "Johann", "kills=17")
    johann, gervaise = recorded(band, dead=[("Johann", ""), ("Gervaise", "")]).departed
    assert "seventeen" in epitaph(johann, RULES)
    assert epitaph(gervaise, RULES) in RULES.deeds.epitaphs["anyone"].words
    assert not epitaph(band.members[0], RULES)


def test_training_grows_dearer_and_is_once_between_adventures():
    band = learning.train(dragons(gold=1000).band, "Johann", "brawler").band
    with pytest.raises(InputError, match="cannot train again"):
        learning.train(band, "Johann", "fencer")
    band = learning.train(recorded(band, Outcome.WITHDREW).band, "Johann", "fencer").band
    band = learning.train(band, "Jean-Paul", "Rep").band
    assert (band.gold, member(band, "Jean-Paul").profile.rep) == (0, 5)


def test_the_stash_keeps_spent_charges_and_they_lower_the_price():
    band = kit.buy(dragons(gold=40).band, "Johann", "holy water").band
    johann = member(band, "Johann")
    used = evolve(johann, profile=evolve(johann.profile, spent=("holy water",)))
    band = stash.put_away(
        evolve(band, members=(used, band.members[0])), "Johann", "holy water"
    ).band
    assert member(stash.take_out(band, "Ispitan", "holy water").band, "Ispitan").profile.spent
    sold = stash.sell(band, "holy water").band
    assert (sold.gold, sold.stash) == (10, ())


def test_new_armour_sends_the_old_to_the_stash_and_a_spell_stays_put():
    band = kit.buy(dragons(gold=1000).band, "Gervaise", "quilted jack").band
    band = kit.buy(kit.buy(band, "Gervaise", "mail shirt").band, "Ispitan", "hush").band
    assert [thing.item for thing in band.stash] == ["quilted jack"]
    with pytest.raises(InputError, match="cannot be parted with"):
        stash.sell(band, "hush spell")


def test_the_bot_chooses_cures_and_keeps_its_reserve():
    band = edited(dragons(gold=700).band, "Johann", "traits+=bad lung", "kills=30")
    band = stash.put_away(recorded(band).band, "Charles", "shield").band
    after = spending.day_in_town(band, reserve=100).band
    assert 100 <= after.gold < 400
    assert not after.stash
    assert not any(each.owed for each in after.members)
    assert "bad lung" in [want.subject for want in spending.wants(band) if want.verb == "cure"]


def a_change(band, luck):
    """Anything that a player might do, or try to."""
    one, other = (luck.choice(band.members).profile for _ in range(2))
    held, ware = (
        luck.choice(one.weapons + one.traits or ["rope"]),
        luck.choice([*kit.prices(RULES)]),
    )
    account = real_table.Account(
        outcome=Outcome.SUCCESS,
        gold=luck.randrange(400),
        out=[one.name],
        dead=[(other.name, "")] * (luck.random() < 0.3),
        saved=[(one.name, other.name)] * 2 * (one is not other),
    )
    changes = [
        lambda: real_table.record(band, account, luck.randrange(99)),
        lambda: kit.buy(band, one.name, ware),
        lambda: kit.hand_over(band, one.name, held, other.name),
        lambda: stash.put_away(band, one.name, held),
        lambda: stash.take_out(band, one.name, band.stash[0].item if band.stash else ware),
        lambda: stash.sell(band, held),
        lambda: learning.cure(band, one.name),
        lambda: learning.train(band, one.name, luck.choice(["rep", "dodger"])),
        lambda: hiring.hire(band, (), None) if band.offers else hiring.seek(band, RECRUITS, 1),
        lambda: spending.spend_well(band, wares={"potion": 50, "mail shirt": 200}),
    ]
    return luck.choice(changes)()


def stated_gold(page):
    """What the page's own words say that it cost or brought."""
    if page.aftermath:
        return page.aftermath.gold_after - page.aftermath.gold_before
    words = page.text.replace(",", "").split()
    gold = int(words[words.index("gold") - 1]) if "gold" in words else 0
    return gold if words[0] == "Sold" else -gold


@pytest.mark.parametrize("seed", range(4))
def test_the_ledgers_gold_adds_up_under_random_play(seed, tmp_path):
    luck, pages = Random(seed), [hiring.founding("W", built(seed), {}, gold=300)]
    while len(pages) < 40 and pages[-1].band.members and luck.random() > 0.002:
        with suppress(InputError):
            pages += filter(None, [a_change(pages[-1].band, luck)])
    assert len(pages) > 15
    for before, page in pairwise(pages):
        assert 0 <= page.band.gold == before.band.gold + stated_gold(page), page.text
        assert sum(item.gold for item in page.accounts(before.band.gold)) == stated_gold(page)
    write_export(pages, tmp_path / "band.json")
    assert read_export(tmp_path / "band.json") == pages


def test_a_band_from_the_release_keeps_its_names_and_gains_the_new_things():
    old = read_export(Path(__file__).parents[1] / "fixtures/format-1/dragons-export.json")[-1].band
    band = learning.give_a_past(evolve(old, world=None), "Johann", ["dwarf"], seed=1).band
    band = set_standing(band, ["Beatrice"], Standing.ACTIVE).band
    page = recorded(band, Outcome.WITHDREW, feats=[("Johann", Feat.STANDS)], saved=EACH_OTHER)
    for before, after in zip(old.members, page.band.members, strict=True):
        assert evolve(after.profile, traits=before.profile.traits, friends=(), cv=0) == evolve(
            before.profile, cv=0
        )
    johann = member(page.band, "Johann")
    assert ("doorwarden" in johann.career.deeds, johann.profile.friends) == (True, ("Beatrice",))


def test_the_manuals_own_tables_are_sound():
    page = (Path(__file__).parents[2] / "docs/playing/heroes.md").read_text("utf-8")
    rules = rules_from(tomllib.loads(page.split("```toml")[1].split("```")[0]))
    assert rules.deeds.list.keys() - RULES.deeds.list.keys() == {"butcher"}
    assert all(name in page for name in RULES.deeds.list)


@pytest.mark.parametrize(("die", "injuries"), [(3, 1), (4, 0)])
def test_a_players_own_die_decides_an_injury(die, injuries):
    page = recorded(dragons().band, out=["Johann"], dice=[("Johann", [2, 2, 2, die])])
    traits = member(page.band, "Johann").profile.traits
    assert len(of_kind(traits, TraitKind.INJURY, RULES)) == injuries
    assert page.aftermath.rolled[0].dice == (die,)


def test_a_players_own_namesakes_are_neither_given_nor_taken_away():
    own = {"traits": {name: {"melee_dice": 1} for name in ("grief", "friendship", "old grudge")}}
    band = edited(dragons(house_rules=own).band, "Johann", "traits+=grief")
    assert "grief" in member(recorded(band).band, "Johann").profile.traits
    rules = rules_from(own)
    assert rules.friends.bond == ("standard/friendship",)
    assert "standard/old grudge" in rules.injuries.scars
    assert rules_from(own, {"friends": {"mourning": ["grief"]}}).friends.mourning == ("grief",)


def test_a_kin_that_is_renamed_is_renamed_in_every_table():
    def tables(kin):
        return {
            "traits": {kin: {"kind": "kin"}},
            "heroes": {"odds": {kin: 3}, "names": {kin: {"first": ["fen"]}}, "kinless": [kin]},
            "injuries": {"cures": {kin: {"gold": 1}}, "scars": [kin]},
            "deeds": {"list": {"fen": {"teaches": [kin]}}},
        }

    assert renamed(tables("fen"), {"fen": "bog/fen"}) == tables("bog/fen")


def test_a_roster_that_cannot_keep_friendships_says_so(tmp_path):
    party, warnings = recorded(dragons().band, saved=EACH_OTHER).band.party, []
    for name in ("band.toml", "band.csv"):
        write_roster(party, tmp_path / name, warnings.append)
    assert warnings == [f"{tmp_path / 'band.csv'}: only a .toml roster keeps friendships"]


def test_a_wrong_word_is_answered_with_only_the_words_that_would_do():
    with pytest.raises(InputError, match=r"choose from: human, .*archer") as error:
        built(1, hiring.Wish(), hiring.Wish("Wren", ["zookeeper"]))
    assert "potion" not in str(error.value)


def test_a_recruit_answers_to_its_calling():
    roster = built(1, hiring.Wish(), hiring.Wish("Wren", ["hedge wizard"]), budget=5)
    band = edited(hiring.founding("W", roster, {}).band, "hedge wizard", "ss=3")
    assert member(band, "Wren").profile.ss == 3
