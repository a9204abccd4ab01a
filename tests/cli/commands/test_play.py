import json
import os
import sys

import pytest

from skirmish import load_setup, new_game, play_crawl
from skirmish.model.decisions import Question
from tests.commands import skirmish, skirmish_process


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def answers_until(kind, scenario="classic"):
    """A seed, and the `auto`s that bring its game to a question of this kind."""
    for seed in range(50):
        game, count = new_game(load_setup(scenario), seed), 0
        while game.pending and game.pending.kind is not kind:
            game.auto()
            count += 1
        if game.pending:
            return seed, "auto\n" * count
    raise AssertionError(f"no {kind} in 50 games")


def shortest_game_with_a_fight():
    summaries = (play_crawl(load_setup("barrow"), seed).summary for seed in range(40))
    return min(
        (s for s in summaries if s.fights and s.decisions > 4), key=lambda s: s.decisions
    ).seed


def log_of(*words, typed="", run=skirmish):
    result = run(*words, "--log", "log.jsonl", "--json", typed=typed)
    with open("log.jsonl", encoding="utf-8") as log:  # noqa: PTH123
        return result.json, [json.loads(line) for line in log]


def screens(out):
    return [screen.splitlines() for screen in out.split("── Turn ")[1:]]


def test_auto_all_is_the_crawl_of_that_seed():
    assert log_of("play", "classic", "--seed", 5, typed="auto all\n") == log_of(
        "crawl", "classic", "--seed", 5
    )


def test_resuming_in_a_new_process_at_every_decision_gives_the_same_log():
    start = ("barrow", "--seed", shortest_game_with_a_fight())
    summary = {"outcome": None}
    while not summary["outcome"]:
        summary, log = log_of("play", *start, "--game", "g", typed="auto\n", run=skirmish_process)
    assert (summary, log) == log_of("crawl", *start)


@pytest.mark.parametrize("turn", ["1\nundo\n1\n", "map\nparty\nwhy\nlog\noptions\nnonsense\n1\n"])
def test_undoing_or_looking_around_leaves_no_trace(turn):
    start = ("play", "cellars", "--seed", 3)
    plain = log_of(*start, typed="1\n" * 25 + "auto all\n")
    assert plain[0]["outcome"]
    assert log_of(*start, typed=turn * 25 + "auto all\n") == plain


def test_every_screen_fits_80_by_24():
    seed, _ = answers_until(Question.ORDERS)
    typed = "each\nlater\nauto\n" * 40
    out = skirmish("play", "classic", "--seed", seed, typed=typed).out
    assert "What does" in out
    for lines in screens(out)[:-1]:
        asked = next(n for n, line in enumerate(lines) if line.startswith("> "))
        assert asked < 24
    assert max(map(len, out.splitlines())) <= 80


def test_the_end_of_input_saves_and_says_how_to_go_on():
    result = skirmish("play", "--game", "friday night", "--seed", 1, typed="1\n")
    assert result.code == 0
    assert "skirmish play --game " in result.out
    resumed = skirmish("play", "--game", "Friday Night", "--json").json
    assert (resumed["outcome"], resumed["turns"] > 0, resumed["seed"]) == (None, True, 1)


@pytest.mark.parametrize(
    "other", [("--seed", 2), ("--party", "vesna-the-grey"), ("--army", "orcs"), ("cellars",)]
)
def test_a_saved_game_cannot_be_resumed_as_another(other):
    own = ("lair", "--seed", 1, "--party", "brass-dragons", "--army", "undead")
    skirmish("play", "--game", "g", *own)
    result = skirmish("play", "--game", "g", *other)
    assert result.code == 2
    assert "is a saved game whose" in result.err
    assert skirmish("play", "--game", "g", *own).code == 0


def test_a_new_name_that_is_close_to_a_saved_one_is_pointed_out():
    skirmish("play", "--game", "friday")
    assert 'the saved game "friday"' in skirmish("play", "--game", "firday").err


def test_a_band_is_warned_before_it_goes_in_over_its_head():
    assert "over its head" in skirmish("play", "--party", "-", typed="Name,Rep\nAda,2\n").err
    assert "over its head" not in skirmish("play", "--party", "brass-dragons").err


def test_a_dry_run_saves_nothing():
    skirmish("play", "--game", "g", "--seed", 1, typed="1\n")
    before = skirmish("play", "--game", "g", "--json").json
    assert skirmish("play", "--game", "g", "--dry-run", "--json", typed="auto all\n").json[
        "outcome"
    ]
    assert skirmish("play", "--game", "g", "--json").json == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("99", "no option 99"),
        ("²", "not possible now"),
        ("entre", 'Did you mean "enter"'),
        ("auto everything", "fight"),
        ("order nobody", "Unknown figure"),
        ("order", "order NAME"),
        ("set johann rep 9", "7"),
        ("set johan repp 3", 'Did you mean "rep"'),
        ("set johann weapons crosbow", '"crossbow"'),
        ("set g rep 3", "could be"),
        ("place johann 1,1", "only on the map in a fight"),
        ("undo", "nothing to undo"),
        ("rules missing.toml", "issing.toml"),
    ],
)
def test_a_mistake_says_what_is_possible_and_changes_nothing(line, message):
    untouched = log_of("play", "--seed", 1)
    assert message in " ".join(skirmish("play", "--game", "g", "--seed", 1, typed=line).out.split())
    assert log_of("play", "--game", "g") == untouched


def test_the_players_last_word_is_logged():
    typed = "order sir, beatrice\nset jean rep 6\nset Johann ac=6\nnote [b]cold\x1b[31m here\n"
    summary, log = log_of("play", "classic", "--seed", 1, typed=typed)
    by_event = {line["event"]: line for line in log}
    assert by_event["reordered"]["figures"][:2] == ["sir-charles-atain", "beatrice"]
    assert by_event["noted"]["text"] == "[b]cold here"
    figures = {figure["name"]: figure for figure in summary["figures"]}
    assert (figures["Jean-Paul"]["rep"], figures["Johann"]["ac"]) == (6, 6)


def test_corrected_house_rules_replace_the_old_ones(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("[rest]\nturns = 9\n")
    skirmish("play", "--game", "g", "--rules", house)
    house.write_text("[wills]\nrange = 6\n")
    _, log = log_of("play", "--game", "g", "--rules", house)
    assert log[-1]["changed"] == ["rest", "wills"]
    assert "rest takes 3 turns" in skirmish("play", "--game", "g", typed="why rest").out


def test_an_attack_shows_its_odds_and_a_move_takes_a_square():
    seed, typed = answers_until(Question.ORDERS)
    out = skirmish(
        "play", "classic", "--seed", seed, typed=typed + "each\n" + "later\n" * 6 + "move 0,0\n"
    ).out
    assert "% to " in out
    assert "0,0 cannot be reached. Try " in out


def test_own_dice_are_asked_for_and_used():
    seed, typed = answers_until(Question.LOCKED_DOOR)
    skirmish("play", "--game", "g", "--seed", seed, typed=typed)
    result = skirmish("play", "--game", "g", "--own-dice", typed="pick\n1 2 3\n6,6\nlog\n")
    assert "roll 2d6 for Gottfried" in result.out
    assert "this roll takes 2" in result.out
    assert "Gottfried rolls 6, 6" in result.out


def test_the_guided_fight_gives_its_lessons_and_saves_nothing():
    out = " ".join(skirmish("learn", typed="1\n" * 60).out.split())
    for lesson in ("Welcome!", "A fight opens with", "Each turn both sides", "That was the whole"):
        assert lesson in out
    assert "The crawl is over" in out
    assert "lesson" not in skirmish("games").out


@pytest.mark.skipif(os.name == "nt", reason="Windows has no pseudo-terminals")
def test_a_real_terminal_has_completion_and_history():
    import pexpect
    import pyte

    glass = pyte.Screen(80, 24)
    wire = pyte.Stream(glass)
    child = pexpect.spawn(
        sys.executable,
        ["-m", "skirmish", "play", "--game", "g", "--seed", "1"],
        dimensions=(24, 80),
        env=os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"},
        encoding="utf-8",
    )

    def wait_for(words, typed=""):
        """Until the screen has these words, and its cursor's line is the prompt with `typed`."""
        while words not in "\n".join(glass.display) or (
            glass.display[glass.cursor.y].rstrip() != f"> {typed}".rstrip()
        ):
            wire.feed(child.read_nonblocking(10_000, timeout=60))

    wait_for("1 Go in")
    child.send("ent\t")
    wait_for("1 Go in", typed="enter")
    child.send("\r")
    wait_for("── Turn 2")
    child.send("undo\r")
    wait_for("Undone")
    child.send("\x1b[A\x1b[A")
    wait_for("Undone", typed="enter")
    # Between prompts the terminal itself would swallow the Ctrl-D, so wait for a new one.
    glass.erase_in_display(2)
    child.send("\r")
    wait_for("── Turn 2")
    child.sendeof()
    child.expect("To go on:", timeout=60)
    child.expect(pexpect.EOF, timeout=60)
    child.close()
    assert child.exitstatus == 0
    assert skirmish("play", "--game", "g", "--json").json["turns"] == 2
