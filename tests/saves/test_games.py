import pytest
from attrs import evolve

from skirmish.engine.game import Auto
from skirmish.errors import InputError
from skirmish.formats.rules.rulebook import read_house_rules
from skirmish.formats.scenarios import load_setup
from skirmish.model.chapters import Edit, OwnDice
from skirmish.model.warband import Standing
from skirmish.rules.downtime.heroes import injury_dice
from skirmish.saves.games import (
    abandon_adventure,
    crawl_with_warband,
    game_names,
    resume_game,
    start_game,
    warband_setup,
)
from skirmish.starting import play_crawl
from skirmish.store import ChangedElsewhereError, game_rows, open_store
from skirmish.warband import editing, ledger
from skirmish.warband.house_rules import change_rules
from tests.bands import PIKES, set_out
from tests.commands import skirmish


def finished(saved):
    saved.game.auto(Auto.ALL)
    return saved.save()


def band(store):
    return ledger.muster(store, "Dragons").band


def leave_at_home(store, *names):
    ledger.write(store, "Dragons", lambda b, _: editing.set_standing(b, names, Standing.HOME))


def test_resuming_at_every_decision_changes_nothing(store):
    setup = load_setup("cellars")
    start_game(store, "g", setup, 5)
    for _ in range(25):
        saved = resume_game(store, "G")
        if saved.game.pending:
            saved.game.auto()
            saved.save()
            assert resume_game(store, "g").game.chapters == saved.game.chapters
    saved = resume_game(store, "g")
    if saved.game.pending:
        finished(saved)
    assert tuple(resume_game(store, "g").events) == play_crawl(setup, 5).events


@pytest.mark.parametrize("seed", range(3))
def test_play_and_crawl_have_the_same_aftermath(store, seed):
    crawl = play_crawl(warband_setup(store, "Dragons"), seed)
    before = ledger.history(store, "Dragons")
    foreseen = crawl_with_warband(store, "Dragons", crawl, dry_run=True)
    assert ledger.history(store, "Dragons") == before
    saved = set_out(store, seed=seed)
    assert finished(saved) == foreseen
    assert saved.events == resume_game(store, "g").events == [*crawl.events, *foreseen.events]
    assert band(store).gold == 100 + crawl.summary.gold


def test_the_aftermath_is_applied_once(store):
    saved = set_out(store)
    assert finished(saved).number == 1
    assert saved.save() is None
    assert resume_game(store, "g", OwnDice.PARTY).save() is None
    assert band(store).adventures == 1


def test_an_aftermath_and_the_end_of_its_game_are_one_transaction(store, monkeypatch):
    saved = set_out(store)
    with monkeypatch.context() as patch:
        patch.setattr(game_rows, "update", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            finished(saved)
    assert (band(store).adventures, resume_game(store, "g").aftermath) == (0, None)
    assert saved.save().number == band(store).adventures == 1


def test_undo_ends_at_the_aftermath_until_the_warband_undoes_it(store):
    before, saved = band(store), set_out(store)
    aftermath = finished(saved)
    with pytest.raises(InputError, match="undo ends here") as refusal:
        saved.undo()
    assert 'skirmish warband undo "Dragons"' in refusal.value.to_type
    ledger.undo(store, "Dragons")
    saved = resume_game(store, "g")
    assert (saved.save(), saved.aftermath, band(store)) == (None, None, before)
    saved.undo()
    assert ledger.muster(store, "Dragons").away_in == "g"
    assert finished(saved) == aftermath


def test_an_undone_game_cannot_take_back_a_band_that_has_moved_on(store):
    finished(set_out(store))
    ledger.undo(store, "Dragons")
    leave_at_home(store, "Johann")
    saved = resume_game(store, "g")
    with pytest.raises(InputError, match="has gone on without it"):
        saved.undo()
    assert saved.game.pending is None


def test_a_finished_game_with_no_band_can_be_undone(store):
    saved = start_game(store, "g", load_setup("cellars"), 1)
    question = saved.game.pending
    assert finished(saved) is None
    saved.undo()
    assert resume_game(store, "g").game.pending == question


def test_a_second_terminal_overwrites_nothing_and_can_reload(store):
    first = set_out(store)
    with open_store(store.path) as other:
        second = resume_game(other, "g")
        first.game.edit(Edit(note="first"))
        first.save()
        with pytest.raises(ChangedElsewhereError, match="changed elsewhere"):
            finished(second)
        assert band(store).adventures == 0
        second.reload()
        assert second.game.chapters == first.game.chapters
        assert finished(second).number == 1


def test_a_new_game_of_the_same_name_is_not_the_abandoned_one(store):
    old = set_out(store)
    abandon_adventure(store, "Dragons")
    set_out(store, seed=2)
    with pytest.raises(ChangedElsewhereError):
        finished(old)


def test_a_band_is_in_one_adventure_at_a_time(store):
    before, crawl = band(store), play_crawl(warband_setup(store, "Dragons"), 1)
    set_out(store).game.auto()
    for attempt in (
        lambda: set_out(store, "another"),
        lambda: crawl_with_warband(store, "Dragons", crawl),
        lambda: leave_at_home(store, "Johann"),
        lambda: ledger.undo(store, "Dragons"),
        lambda: ledger.delete(store, "Dragons"),
    ):
        with pytest.raises(InputError, match='away in the game "g"'):
            attempt()
    abandon_adventure(store, "Dragons")
    assert (game_names(store), band(store)) == ([], before)
    assert crawl_with_warband(store, "Dragons", crawl).number == 1


def test_a_crawl_is_refused_if_its_band_has_changed(store):
    crawl = play_crawl(warband_setup(store, "Dragons"), 1)
    leave_at_home(store, "Johann")
    with pytest.raises(ChangedElsewhereError):
        crawl_with_warband(store, "Dragons", crawl)
    assert band(store).adventures == 0


def test_those_at_home_neither_go_nor_change(store):
    leave_at_home(store, "Johann")
    (johann,) = [each for each in band(store).members if each.standing is Standing.HOME]
    party = warband_setup(store, "Dragons").party
    assert party.cv == 27 - johann.profile.cv
    assert "Johann" not in party.marching_order
    finished(set_out(store))
    assert johann in band(store).members


def test_a_figure_renamed_in_the_game_keeps_its_career_and_takes_nobodys_name(store):
    leave_at_home(store, "Johann")
    saved = set_out(store)
    ispitan = saved.game.view().figures["ispitan"]
    saved.game.edit(Edit("ispitan", evolve(ispitan.profile, name="Johann")))
    figure = finished(saved).figures[0]
    assert (figure.member, figure.before.name, figure.after.name) == (1, "Ispitan", "Johann 2")


def test_an_adventures_rules_are_laid_over_the_bands(store, tmp_path):
    own = PIKES | {"rest": {"turns": 5}, "lair": {"w": 3}}
    ledger.write(store, "Dragons", lambda b, _: change_rules(b, own))
    (file := tmp_path / "today.toml").write_text("rest.turns = 3\nweapons.Pike.impact = 9")
    rules = warband_setup(store, "Dragons", rules=file).rules
    assert (rules.rest.turns, rules.lair.w, rules.weapons["pike"].impact) == (3, 3, 9)
    assert band(store).house_rules == own


def test_kit_from_an_adventures_own_rules_comes_home_with_its_rule(store, tmp_path):
    (file := tmp_path / "today.toml").write_text("traits.lucky.melee_dice = 1")
    setup = warband_setup(store, "Dragons", rules=file)
    saved = start_game(store, "g", setup, 1, warband="Dragons")
    saved.game.edit(Edit("ispitan", evolve(setup.party.figures[0], traits=("caster", "lucky"))))
    finished(saved)
    assert band(store).house_rules["traits"]["lucky"]["melee_dice"] == 1


def test_a_bands_rule_that_equals_the_bundled_one_overrules_the_scenario(store, tmp_path):
    (file := tmp_path / "own.toml").write_text("wandering.most_bands = 2")
    ledger.write(store, "Dragons", lambda b, _: change_rules(b, read_house_rules(file)))
    assert warband_setup(store, "Dragons", "barrow").rules.wandering.most_bands == 2


def to_the_advancement_dice(store):
    saved = start_game(
        store,
        "g",
        warband_setup(store, "Dragons", "cellars"),
        1,
        "careful",
        OwnDice.PARTY,
        "Dragons",
    )
    while not saved.game.summary.outcome:
        saved.game.auto()
    assert saved.save() is None
    return saved


def test_a_player_with_their_own_dice_rolls_for_advancement(store):
    to_the_advancement_dice(store)
    saved = resume_game(store, "g")
    assert (saved.game.pending.rule, band(store).adventures) == ("advancement", 0)
    while throw := saved.game.pending:
        saved.game.roll([6] * throw.count)
        saved.save()
    assert {roll.die for roll in saved.aftermath.events if roll.rule == "advancement"} == {6}
    assert resume_game(store, "g").game.pending is None


def test_a_player_with_their_own_dice_rolls_for_injury(store):
    setup = warband_setup(store, "Dragons")
    seed = next(
        seed
        for seed in range(50)
        if any(injury_dice(fate, setup.rules) for fate in play_crawl(setup, seed).summary.figures)
    )
    saved = start_game(store, "g", setup, seed, "careful", OwnDice.PARTY, "Dragons")
    while not saved.game.summary.outcome:
        saved.game.auto()
    while throw := saved.game.pending:
        saved.game.roll([6 if throw.rule == "injuries" else 2] * throw.count)
    saved.save()
    assert {d for lot in saved.aftermath.rolled if lot.rule == "injuries" for d in lot.dice} == {6}


def test_the_end_of_a_pipe_lets_the_engine_roll_the_rest_of_the_advancement(store):
    to_the_advancement_dice(store)
    result = skirmish("play", "--game", "g", typed="6 6 6")
    assert result.code == 0, result.err
    first, second, *_ = resume_game(store, "g").aftermath.figures
    assert "Ispitan" in result.out and [roll.die for roll in first.rolls] == [6, 6, 6]
    assert second.rolls and band(store).adventures == 1


def test_undo_is_offered_only_while_the_band_can_go_back_in(store):
    finished(saved := set_out(store))
    assert not saved.can_undo
    ledger.undo(store, "Dragons")
    assert resume_game(store, "g").can_undo
    finished(set_out(store, "later"))
    assert not resume_game(store, "g").can_undo
