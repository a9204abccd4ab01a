"""Powers made at random are refused clearly, or play to an end under the invariants."""

from typing import get_args

from attrs import evolve
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from skirmish.errors import InputError
from skirmish.formats.scenarios import load_setup
from skirmish.model import powers
from skirmish.model.profile import Profile, Roster
from skirmish.render.commentary import commentary
from skirmish.render.story import tell
from skirmish.starting import new_game, players_for
from tests import invariants
from tests.scenes import army_of


def one_of(literal):
    return st.sampled_from(get_args(literal))


def table(required=None, **optional):
    keyed = {key.rstrip("_"): each for key, each in optional.items()}
    return st.fixed_dictionaries(required or {}, optional=keyed)


def some(items, most=2):
    return st.lists(items, min_size=1, max_size=most)


def just_one(**keys):
    return st.one_of([table({key: each}) for key, each in keys.items()])


TRAIT = st.sampled_from(["good", "bad", "state", "dazzled"])
SMALL = st.integers(1, 3)
WHO = just_one(has=TRAIT, lacks=TRAIT, hurt=st.booleans(), outnumbered=st.booleans())
FILTER = st.recursive(
    just_one(self=WHO, other=WHO, first_round=st.booleans(), won=st.booleans(), room=SMALL)
    | table({"with": one_of(powers.Means)})
    | table({"counter": st.just("n"), "at_most": SMALL}),
    lambda inner: table({"not": inner}) | table({"any": some(inner)}),
    max_leaves=2,
)


def aimed(effects):
    return st.builds(dict.__or__, effects, table(to=one_of(powers.Selector)))


EFFECT = st.recursive(
    aimed(
        just_one(
            rep=st.integers(-2, 2),
            hit=st.integers(0, 7),
            status=st.sampled_from(["ready", "out", "dead", "fled"]),
            lose=TRAIT,
            summon=st.just("Imp"),
            muster=st.just(1),
            push=SMALL,
            trap=SMALL,
            gold=st.just("d6"),
            give=st.just("potion"),
            reveal=st.just(True),
            count=st.just("n"),
        )
        | table({"gain": TRAIT}, for_=SMALL | one_of(powers.Lasting))
    ),
    lambda inner: aimed(
        table({"test": st.just("rep") | SMALL, "pass0": some(inner)}, pass2=some(inner))
        | table({"choose": some(table({"label": st.just("{self}?"), "do": some(inner)}))})
        | table(
            {
                "roll": st.just("d6"),
                "rows": some(table({"roll": st.just("1-6"), "do": some(inner)}), 1),
            }
        )
    ),
    max_leaves=3,
)
SAY = st.just("{self} and {other} at {target} {0}")
TRIGGER = table(
    {"on": one_of(powers.Moment), "do": some(EFFECT)}, if_=FILTER, once=st.booleans(), say=SAY
) | st.just({"on": "would_fall", "do": [{"lighten": True}], "once": True})
MODIFIER = st.builds(
    dict.__or__,
    table({"stat": one_of(powers.Stat)}, if_=FILTER, of=st.just("other")),
    just_one(add=st.integers(-2, 2), set=SMALL),
)
TARGET = st.builds(
    dict.__or__,
    table(
        {"side": st.sampled_from(["enemy", "friend", "self"])},
        within=st.integers(1, 12),
        status=st.just("out"),
    ),
    st.sampled_from([{}, {"burst": 1}, {"group": True}]),
)
ACTION = table(
    {"target": TARGET, "do": some(EFFECT)},
    roll=st.sampled_from(["casting", "shooting"]),
    uses=SMALL,
    use_when=FILTER,
    say=SAY,
)
POWER = table(
    {"triggers": some(TRIGGER, 3)},
    modifiers=some(MODIFIER),
    grants=st.just(["deed"]),
    charges=SMALL,
)
STATE = table(forbids=some(one_of(powers.Deed)), modifiers=some(MODIFIER), triggers=some(TRIGGER))
RULES = table(
    {
        "traits": table({"good": POWER, "bad": POWER, "state": STATE}),
        "actions": table({"deed": ACTION}),
    }
)
CHECKS = [check for check in invariants.CHECKS if check is not invariants.the_game_is_in_time]
"""Nothing stops an author from making two sides that cannot hurt each other."""


def setup_with(rules, triggers):
    hero = Profile("Hero", 5, weapons=("sword",), traits=("good",), cv=3, star=True, hardiness=2)
    party = Roster("Three", (hero, evolve(hero, name="Bow", weapons=("bow",), star=False)))
    imp = {"name": "Imp", "rep": 3, "weapons": ["sword"], "traits": ["bad"], "cv": 2}
    setup = load_setup(
        "classic", party=party, rules=rules | {"figures": {"imp": imp}}, settings=["turn_limit=40"]
    )
    army = army_of(setup.rules.figures["imp"])
    return evolve(setup, armies=(army,), scenario=evolve(setup.scenario, triggers=tuple(triggers)))


@settings(
    max_examples=20,
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)
@given(
    RULES, st.lists(TRIGGER, max_size=2), st.integers(0, 99), st.sampled_from(["careful", "random"])
)
def test_any_powers_play_to_an_end_and_survive_save_resume_and_undo(rules, triggers, seed, bot):
    try:
        setup = setup_with(rules, triggers)
        players = players_for(bot, seed)
        events = invariants.play_checked(setup, seed, players, CHECKS, resuming=bot == "careful")
        assert events[-1].event == "crawl_ended"
        assert tell(setup, events) and commentary(events)
        by_hand(setup, seed)
    except InputError as refusal:
        assert "which is the limit" in str(refusal)


def by_hand(setup, seed):
    game = new_game(setup, seed)
    for _ in range(8):
        if not (asked := game.pending):
            return
        game.answer(asked.options[0].answer(*asked.options[0].choices[:1]))
        after = list(game.events)
        game.undo()
        assert game.pending == asked
        game.redo()
        assert list(game.events) == after
