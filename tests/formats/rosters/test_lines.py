import pytest

from skirmish.model.profile import Profile

WAT = Profile(
    "Wat", 5, hardiness=1, weapons=("axe",), ac=4, move=6, traits=("shield",), star=True, cv=3
)


@pytest.mark.parametrize(
    "line",
    [
        "Wat (Star), Rep 5, Hardiness 1, AC4, Move 6, axe, shield",
        '- Wat* - REP 5, hard 1, ac 4, Move 6", axe & shield',
        "1. **Wat**: Star; Rep: 5; Hard: 1; AC: 4; Move: 6”; Weapons: axe; Traits: shield",
        "Wat Rep 5 Hard 1 AC 4 Move 6 axe and shield, Star.",
        "• Wat (Rep 5*, Hard 1, AC 4, Move 6in) – axe, shield",
        "Name: Wat, Star, Quality 5, Hard 1, Body Armour 4, Move 6, axe w/ shield",
        "Wat (Star, shield) | Rep 5 | Hard 1 | AC 4 | Move 6 | axe",
        "Wat\xa0(Star),\xa0Rep\xa05,\xa0Hardiness\xa01,\xa0AC\xa04,\xa0Move\xa06,\xa0axe,\xa0shield",
        "Wat*\tRep 5\tHard 1\tAC 4\tMove 6\taxe\tshield",
    ],
)
def test_a_line_reads_the_same_however_it_is_punctuated(desk, line):
    assert (desk.figure(line), desk.warnings) == (WAT, [])


def test_a_list_with_a_title_an_order_and_a_total(desk):
    roster = desk.roster(
        "# Ferry Guard\n\nMarching order: Mog, Slinger\n2 x Slinger - Rep 4, sling\n"
        "Mog (the Elder): Rep4, 2HW, Align RM, hates rats, Painted: no\nMog, Rep 3\nTotal: 4 CV"
    )
    elder = roster.figures[2]
    assert (roster.name, desk.warnings) == ("Ferry Guard", [])
    assert roster.marching_order == ("Mog", "Slinger 1", "Slinger 2")
    assert (elder.name, elder.weapons) == ("Mog (the Elder)", ("two-handed weapon",))
    assert (elder.alignment, elder.notes) == ("RM", "hates rats")
    assert elder.columns == (("Painted", "no"),)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Bo, Rep five, axe", 'rep: "five" is not a whole number'),
        ("Bo, AC 2, axe", '"rep" is missing'),
        ("Bo, axe", '"rep" is missing'),
        ("Bo, Rep 4, Rep 5", '"4 and 5" is not a whole number'),
    ],
)
def test_a_figure_without_one_clear_rep_is_refused(desk, line, complaint):
    assert complaint in desk.refusal(f"Ada, Rep 4\n{line}")


def test_a_weapon_that_is_not_understood_is_not_lost_in_silence(desk):
    assert desk.figure("Ada, Rep 4, katana").notes == "katana"
    assert "the figure has no weapon" in desk.warnings[0]


def test_prose_is_not_a_roster(desk):
    assert "there are no figures" in desk.refusal("Dear diary,\ntoday we fought.")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("3 x Rep 3 Guards, spear, AC 4", "3x Guards, Rep 3, AC 4, spear"),
        ("Three Rep 3 Guards armed with spears", "3x Guards, Rep 3, spear"),
        ("Four Goblins Rep 3, spear", "4x Goblins, Rep 3, spear"),
        ("A dozen Rats Rep 1, fangs", "12x Rats, Rep 1, fangs"),
        ("Six x Goblin Rep 2 spear", "6x Goblin, Rep 2, spear"),
        ("Guards (3): Rep 3, spear", "3x Guards, Rep 3, spear"),
        ("Guards Rep 3 x3, spear", "3x Guards, Rep 3, spear"),
        ("2x Rep4 Dwarves (axe, shield) AC6", "2x Dwarves, Rep 4, AC 6, axe, shield"),
        ("Orla: Rep 4, mace, caster SS: 3 cv 4", "Orla, Rep 4, mace, caster, SS 3, CV 4"),
        ("Bram: Rep 4, axe, shield SS 2 (3)cv 2", "Bram, Rep 4, axe, shield, SS 3, CV 2"),
        ("Bo Rep 5 Mounted Melee spear and shield", "Bo, Rep 5, Mtd Melee, spear, shield"),
        ("Hob Rep 3 Missile with bow and dagger", "Hob, Rep 3, Missile, bow, dagger"),
        ("Hob, Rep 4, mounted, missile, bow", "Hob, Rep 4, Mtd Missile, bow"),
        ("Ogre Rep 5, two hand weapon", "Ogre, Rep 5, 2hw"),
        ("Ogre Rep 5, two hand weapons", "Ogre, Rep 5, hand weapon, hand weapon"),
        ("Hob, Rep 4, 2H sword and two knives", "Hob, Rep 4, 2hw, dagger, dagger"),
        ("Wat is a Rep 5 warrior with a sword.", "Wat, Rep 5, sword, warrior"),
        ("Wat (Rep 5 Star) sword, shield", "Wat*, Rep 5, sword, shield"),
        ("Wat. Rep 5. Sword and shield. Hates rats.", "Wat, Rep 5, sword, shield, Hates rats"),
        ("Wat Rep5/AC4/sword (Elite)", "Wat, Rep 5, AC 4, sword, elite"),
        ("**Orla:** Rep 5, *Caster*, staff", "Orla, Rep 5, staff, caster"),
        ("Orla the Red with a staff, Rep 5", "Orla the Red, Rep 5, staff"),
    ],
)
def test_a_sentence_reads_as_the_clean_line_does(desk, typed, clean):
    assert desk.roster(typed).figures == desk.roster(clean).figures


@pytest.mark.parametrize(
    ("line", "traits"),
    [
        ("Caster: Rep 4, staff", ("caster",)),
        ("Healer: Rep 3, mace, AC 2. Attributes: Healing.", ("healer",)),
        ("Healer: Rep 3, mace, healer", ("healer",)),
        ("Skeleton warrior, Rep 3, sword", ()),
        ("Hob, Rep 3, sword, large shield", ()),
        ("Hob, Rep 3, sword, afraid of fire and undead", ()),
    ],
)
def test_only_a_whole_name_or_phrase_gives_a_trait(desk, line, traits):
    assert desk.figure(line).traits == traits


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("Grimble the Thief, Rep 4, dagger", '"Thief" is taken as part of the name'),
        ("Goblins 4, Rep 4, dagger", '"4" is taken as part of the name'),
        ("Seven of Nine, Rep 4, dagger", '"Seven" is taken as part of the name'),
        ("Two Shoes, Rep 4, dagger", "is read as 2 figures"),
        ("Hob, Rep 4+1, sword", 'no rule reads "1"'),
        ("Hob, Rep 4, sword, magic sword", 'no rule reads "sword"'),
        ("Hob, Rep 4, sword, heavy armour", 'no rule reads "armour"'),
        ("Hob, Rep 4, sword, good at healing", 'no rule reads "healing"'),
        ("Hob, Rep 4, sword, HP: 3", 'your own column, so no rule reads "3"'),
        ("Hob, Rep 4, sword, Offhand: shield", 'no rule reads "shield"'),
        ("Hob, Rep 4, sword. Attributes: Rage", '"Rage" is no weapon or trait'),
        ("Guards Rep 3 spear x3", "one figure is given all these"),
        ("Goblins with spears\nHob, Rep 4, axe", "is taken as the title"),
    ],
)
def test_a_number_or_a_rules_word_that_is_left_over_is_told(desk, line, word):
    desk.roster(line)
    (told,) = desk.warnings
    assert word in told


def test_text_in_quotes_is_taken_as_it_stands(desk):
    figure = desk.figure('"Two Swords", Rep 4, axe, Notes: "AC 6 by day"')
    assert (figure.name, figure.notes, desk.warnings) == ("Two Swords", "AC 6 by day", [])


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("Leader: Wat, Rep 5", 'taken to be "Leader", and not "Wat"'),
        ("Captain - Wat Rep 5 sword", 'and not "Wat"'),
        ("Sergeant, Wat Tyler, Rep 5, sword", 'and not "Wat Tyler"'),
        ("Healer: Orla, Rep 4, mace", 'and not "Orla"'),
        ("Grunts: 3 Guards, Rep 3, spear", 'and not "3 Guards"'),
        ("Wat, Bo, Hob: Rep 5, sword", 'and not "Bo"'),
        ("Rep 5: Leader: Wat, sword", '"Wat" is no weapon'),
        ("Leader (Wat), Rep 5, sword", 'all of "Leader (Wat)"'),
        ("Leader = Wat, Rep 5, sword", 'all of "Leader = Wat"'),
        ("Leader/Wat, Rep 5, sword", 'all of "Leader/Wat"'),
        ("Led by Wat, Rep 5, sword", 'all of "Led by Wat"'),
        ("Our hero is Wat, Rep 5, sword", 'all of "Our hero is Wat"'),
        ("Wat and Bo, Rep 5, sword", 'all of "Wat and Bo"'),
        ("Wat & Bo, Rep 5, sword", 'all of "Wat & Bo"'),
        ("a) Wat, Rep 5, sword", 'all of "a) Wat"'),
        ("II. Wat, Rep 5, sword", 'all of "II. Wat"'),
        ("o Wat, Rep 5, sword", 'all of "o Wat"'),
        ("[x] Wat, Rep 5, sword", 'all of "[x] Wat"'),
        ("Several Guards, Rep 3, spear", '"Several"'),
        ("Guards [3], Rep 3, spear", '"3"'),
        ("(3x) Guards, Rep 3, spear", '"3x"'),
        ("Guards - 3 figures, Rep 3, spear", '"3"'),
        ("Guards, Rep 3 each, 3 spears", "one figure is given"),
        ("Guards, Rep 3, spear, three of them", '"three"'),
        ("Wat, Rep 5, sword, chain mail", '"mail"'),
        ("Wat, Rep 5, sword, on horseback", '"horseback"'),
        ("Wat, Rep 5, sword, katana", '"katana"'),
        ("Orla, hedge wizard, Rep 4, staff", '"wizard"'),
        ("Orla, elf wizard, Rep 4, staff", '"elf" is read as the kin'),
        ("Wat, Rep 4-5, sword", '"5"'),
        ("Party: Wat, Rep 5, sword\nBo, Rep 4, axe", "taken as the title"),
        ("Casters:\nBo, Rep 4, staff", "taken as the title"),
        ("Wat, Rep 5, axe\nArchers:\nBo, Rep 4, bow", '"Archers:" has no Rep'),
    ],
)
def test_a_line_that_may_mean_something_else_names_the_doubt(desk, line, doubt):
    desk.roster(line)
    assert doubt in " ".join(desk.warnings)


@pytest.mark.parametrize("mark", ["◦", "▪", "→", "➤", "✓", "###"])
def test_a_bullet_is_no_part_of_the_name(desk, mark):
    assert (desk.figure(f"{mark} Wat, Rep 5, axe").name, desk.warnings) == ("Wat", [])


@pytest.mark.parametrize(
    ("row", "doubt"), [("4-6 Vermin: Rat", 'and not "Rat"'), ("4-6 → Rat", 'all of "→ Rat"')]
)
def test_an_army_row_names_its_doubt_too(desk, row, doubt):
    desk.army(f"1-3 Orc, Rep 4, axe\n{row}, Rep 2, fangs")
    assert doubt in desk.warnings[0]


def test_doubts_past_those_that_are_shown_are_owned_to(desk):
    desk.roster("Wat, Rep 5, axe, katana\n" * 30)
    assert "more doubts" in desk.warnings[-1]


@pytest.mark.parametrize(("filler", "limit"), [("a ", "20,000 words"), ("**", "10,000 Markdown")])
def test_text_that_would_be_slow_to_read_is_refused(desk, filler, limit):
    assert limit in desk.refusal(f"Wat, Rep 5, {filler * 1000}\n" * 30)
