from hypothesis import given
from hypothesis import strategies as st

from skirmish.rules.combat.pairing import pair_off

CONTACTS = st.dictionaries(
    st.sampled_from("ABCDEF"), st.lists(st.sampled_from("stuvwx"), min_size=1, unique=True)
)


def most_pairs(choices, taken=frozenset()):
    """By trying every way."""
    if not choices:
        return 0
    first, *rest = choices
    with_first = (1 + most_pairs(rest, taken | {foe}) for foe in first if foe not in taken)
    return max([most_pairs(rest, taken), *with_first])


def test_a_figure_gives_up_its_first_choice_to_make_another_pair():
    assert sorted(pair_off({"A": ["s", "t"], "B": ["s"]}, 3)) == [(["A"], ["t"]), (["B"], ["s"])]


@given(CONTACTS)
def test_there_are_as_many_melees_as_there_could_be_pairs(contacts):
    assert len(pair_off(contacts, 3)) == most_pairs(list(contacts.values()))


@given(CONTACTS)
def test_each_melee_is_one_against_at_most_three_who_touch_it(contacts):
    bouts = pair_off(contacts, 3)
    fighting = [figure for bout in bouts for side in bout for figure in side]
    assert len(fighting) == len(set(fighting))
    for active, others in bouts:
        assert sorted([len(active), len(others)]) in ([1, 1], [1, 2], [1, 3])
        assert all(foe in contacts[figure] for figure in active for foe in others)


@given(CONTACTS)
def test_a_figure_waits_only_if_every_enemy_beside_it_has_three(contacts):
    facing = {}
    for active, others in pair_off(contacts, 3):
        facing |= dict.fromkeys(active, len(others)) | dict.fromkeys(others, len(active))
    for figure, foes in contacts.items():
        for foe in foes:
            assert figure in facing or facing[foe] == 3
            assert foe in facing or facing[figure] == 3
