import pytest

from skirmish.model.profile import FigureClass
from skirmish.rules.figures.abilities import abilities_of, formula_cv
from tests.scenes import STANDARD_RULES, figure

MOUNTED = FigureClass.MTD_MELEE


@pytest.mark.parametrize(
    ("profile", "cv"),
    [
        (figure(1, ac=0), 1),
        (figure(5, ac=6), 1),
        (figure(4, ac=2, hardiness=5), 6),
        (figure(4, "large", ac=2, hardiness=5), 8),
        (figure(4, ac=2, hardiness=5, figure_class=MOUNTED), 8),
        (figure(4, "large", ac=2, hardiness=5, figure_class=MOUNTED), 8),
        (figure(4, "caster", ac=2, hardiness=5), 8),
        (figure(4, ac=2, hardiness=5, weapons=["bow", "sling"]), 7),
        (figure(4, "crew 2", ac=2, hardiness=5), 12),
    ],
)
def test_the_cv_formula(profile, cv):
    assert formula_cv(profile, STANDARD_RULES) == cv


@pytest.mark.parametrize(
    ("profile", "arms", "shield"),
    [
        (figure(weapons=[]), ["unarmed"], False),
        (figure(weapons=["bow"]), ["dagger"], False),
        (figure(weapons=["lance"]), ["unarmed"], False),
        (figure(weapons=["lance"], figure_class=MOUNTED), ["lance"], False),
        (figure(4, "shield", weapons=["halberd"]), ["halberd"], False),
        (figure(4, "shield", weapons=["halberd", "sword"]), ["sword"], True),
    ],
)
def test_what_a_figure_has_in_its_hands(profile, arms, shield):
    abilities = abilities_of(profile, STANDARD_RULES)
    assert ([name for name, _ in abilities.arms], abilities.shield) == (arms, shield)


def test_each_trait_counts_once():
    assert abilities_of(figure(4, "magic armour", "magic armour", ac=2), STANDARD_RULES).ac == 4
