"""Any input is read or refused, and anything written reads back."""

from contextlib import suppress

import pytest
from attrs import evolve
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skirmish.errors import InputError
from skirmish.formats.export import WRITERS, write_roster
from skirmish.formats.files.strict import plain
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules, rules_from
from skirmish.model.profile import FigureClass, Profile, Roster
from skirmish.text.safety import one_line

EXAMPLES = 24
quick = settings(
    max_examples=EXAMPLES,
    suppress_health_check=list(HealthCheck),
)

RULES = bundled_rules()
PIECES = [
    *("Ada", "Name", "Rep", "AC", "Move", "Star", "Total", "Notes", "sword", "shield", "May"),
    *("2d6", "3x", "4", "5-8", "5(6)", "1e9", "²", "٣", "é"),
    *" ,;:|\t\n\"'*()[]{}\\=#&-_/`<\x1b",
]
scraps = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
texts = scraps.map(one_line)
names = texts.filter(bool)
profiles = st.builds(
    Profile,
    name=names,
    rep=st.integers(1, 7),
    figure_class=st.sampled_from(FigureClass),
    hardiness=st.integers(0, 6),
    weapons=st.lists(st.sampled_from(sorted(set(RULES.weapons) - {"lance"})), max_size=2).map(
        tuple
    ),
    traits=st.lists(st.sampled_from([*RULES.traits, "crew 2"]), max_size=2).map(tuple),
    star=st.booleans(),
    alignment=texts,
    cv=st.integers(1, 99),
    notes=texts,
)


@st.composite
def rosters(draw):
    figures = draw(st.lists(profiles, min_size=1, max_size=3, unique_by=lambda f: f.name.lower()))
    order = draw(st.lists(st.sampled_from([figure.name for figure in figures]), unique=True))
    columns = tuple(draw(st.dictionaries(names, names, max_size=2)).items())
    figures[0] = evolve(figures[0], columns=columns)
    return Roster(draw(names), tuple(figures), tuple(order), draw(texts))


@pytest.mark.parametrize("suffix", WRITERS)
@settings(quick, max_examples=EXAMPLES // 2)
@given(roster=rosters())
def test_any_roster_reads_back_equal(tmp_path, suffix, roster):
    write_roster(roster, path := tmp_path / f"out{suffix}")
    assert load_roster(path, RULES) == roster


@pytest.mark.parametrize(
    "start", ["", "Ada, Rep 4, ", "Roll,Name,Rep,CV,Notes\n", "|2d6|Name|Rep|\n", "Name  Rep\n"]
)
@quick
@given(lines=st.lists(scraps, max_size=5))
def test_any_text_is_read_or_refused(desk, start, lines):
    for read in (desk.roster, desk.army):
        with suppress(InputError):
            assert read(start + ",".join(lines)).name.isprintable()


@quick
@given(data=st.binary(max_size=60), start=st.sampled_from([b"", b"PK\x03\x04", b"\xff\xfe"]))
def test_any_bytes_are_read_or_refused(desk, data, start):
    with suppress(InputError):
        desk.roster(start + data)


KEYS = [(rule, key) for rule, section in plain(RULES).items() for key in section]
values = st.recursive(
    st.integers(-2, 30) | st.booleans() | st.floats() | scraps,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["roll", "result", "impact", "aliases"]), inner)
    ),
    max_leaves=4,
)


@quick
@given(place=st.sampled_from(KEYS), value=values)
def test_any_house_rule_is_taken_or_refused(place, value):
    with suppress(InputError):
        rules = rules_from({place[0]: {place[1]: value}})
        assert rules_from(plain(rules)) == rules
