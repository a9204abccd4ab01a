import pytest

from skirmish.text.english import a, common, crowd, listed, number, ordinal, plural


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("wolf", "wolves"),
        ("ratman", "ratmen"),
        ("bandit crossbowman", "bandit crossbowmen"),
        ("goblin shaman", "goblin shamans"),
        ("bandit leech", "bandit leeches"),
        ("harpy", "harpies"),
        ("monkey", "monkeys"),
        ("orc chief", "orc chiefs"),
        ("man-at-arms", "men-at-arms"),
        ("knight of the Rose", "knights of the Rose"),
        ("orc (bow)", "orcs (bow)"),
        ("lizardfolk", "lizardfolk"),
        ("spearmen", "spearmen"),
        ("goblins", "goblins"),
        ("success", "successes"),
    ],
)
def test_plurals(one, many):
    assert plural(one) == many


def test_articles_go_by_sound():
    nouns = ["orc", "unicorn", "undead knight", "honour guard", "one-eyed ogre", "troll"]
    assert [a(noun).split()[0] for noun in nouns] == ["an", "a", "an", "an", "a", "a"]


def test_kinds_lose_their_capitals_but_names_keep_them():
    assert common("Chaos Knight of Khorne") == "chaos knight of Khorne"
    assert common("Grishnak the Foul") == "Grishnak the Foul"


def test_numbers():
    assert [number(n) for n in (7, 20, 39, 100)] == ["seven", "twenty", "thirty-nine", "100"]
    ordinals = ["second", "twentieth", "twenty-first", "111th", "122nd"]
    assert [ordinal(n) for n in (2, 20, 21, 111, 122)] == ordinals


def test_long_lists_end_in_a_count():
    assert listed(list("ABCDE"), most=3) == "A, B and three others"
    assert crowd(["Ogre", "Wolf", "Wolf"]) == "two wolves and an ogre"
    assert crowd(["Ogre", "Wolf", "Wolf", "Bat"], most=2) == "two wolves and two others"
