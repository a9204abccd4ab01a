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


def flags_of(kind):
    """Any one of its keys that is true or false."""
    return just_one(
        **{key: st.booleans() for key, of in kind.__annotations__.items() if of is bool}
    )


TRAIT = st.sampled_from(["good", "bad", "state", "dazzled"])
SMALL = st.integers(1, 3)
COUNTER = st.sampled_from(["n", "alarm"])
NAME = st.sampled_from(["Imp", "Hero"])
WHO = just_one(has=TRAIT, lacks=TRAIT, named=NAME, called=NAME) | flags_of(powers.Who)
FILTER = st.recursive(
    just_one(
        self=WHO,
        other=WHO,
        party=WHO,
        big_bad=one_of(powers.StatusName),
        testing=st.just("traps"),
        weakness=st.sampled_from(["hidden", "known"]),
        objective=st.sampled_from(["open", "met", "lost"]),
        **dict.fromkeys(("room", "round", "purse", "level", "turn"), SMALL),
    )
    | flags_of(powers.Filter)
    | table({"with": one_of(powers.Means)})
    | table({"counter": COUNTER, "at_most": SMALL}),
    lambda inner: just_one(any=some(inner), all=some(inner)) | table({"not": inner}),
    max_leaves=2,
)


def aimed(effects):
    return st.builds(dict.__or__, effects, table(to=one_of(powers.Selector)))


def choices(effects):
    return some(table({"label": st.just("{self}?"), "do": some(effects)}, who=WHO, costs=SMALL))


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
            trap=SMALL | st.just("rolled"),
            gold=st.just("d6"),
            give=st.just("potion"),
            reveal=st.sampled_from([True, "doors", "weakness"]),
            count=COUNTER,
            steal=st.just("d6"),
            loot=one_of(powers.Rarity),
            join=st.just({"called": "Child", "rep": 2}),
            **dict.fromkeys(("find", "later"), st.just("thing")),
            **dict.fromkeys(("ambush", "reinforce"), st.just(20)),
            **dict.fromkeys(("tell", "fail"), st.just("{} is late.")),
            **dict.fromkeys(("wanderers", "sentry", "run_down"), st.just(True)),
        )
        | table({"gain": TRAIT}, for_=SMALL | one_of(powers.Lasting))
    ),
    lambda inner: aimed(
        table(
            {"test": st.just("rep") | SMALL, "pass0": some(inner)},
            pass2=some(inner),
            extra_die=WHO,
            tally=COUNTER,
        )
        | table({"choose": choices(inner)})
        | table({"each": WHO | one_of(powers.Selector), "do": some(inner)})
        | table(
            {"challenge": st.just("easy"), "then": table(success=some(inner), failure=some(inner))}
        )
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
    tactic=table(moves=one_of(powers.Moves), hunts=one_of(powers.Prey), idles_on=SMALL),
)
STATE = table(forbids=some(one_of(powers.Deed)), modifiers=some(MODIFIER), triggers=some(TRIGGER))
RULES = table(
    {
        "traits": table({"good": POWER, "bad": POWER, "state": STATE}),
        "actions": table({"deed": ACTION}),
        "finds": table({"thing": table({"text": st.just("A thing."), "choose": choices(EFFECT)})}),
        "alarm": table(most=st.just(12)),
        "door": table(asked=st.just(True)),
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
