"""Check a crawl from its JSON log alone, as a reader with the rules page could.

Nothing here comes from the engine: the numbers are those of the standard rules, typed again.
"""

from collections import Counter

from attrs import Factory, define

AGAINST = dict.fromkeys(("banish", "slumber", "briars", "hush", "rust"), 2) | dict.fromkeys(
    ("thunderbolt", "rekindle", "flameblade", "stoneskin", "cleanse", "windwall"), 1
)
"""The dice of a spell that nobody resists, if they are not 3."""
BLOWS = {  # margin: with Impact over AC, and otherwise
    0: ("even", "even"),
    1: ("pushed", "pushed"),
    2: ("out", "pushed"),
    3: ("out", "out"),
    4: ("killed", "out"),
}


@define
class Known:
    """What earlier lines have told of the figures."""

    reps: dict[str, int] = Factory(dict)
    sides: dict[str, str] = Factory(dict)
    rivals: bool = False
    classic: bool = False
    calculating: dict[str, str] = Factory(dict)
    """The group of each monster with that habit."""
    down: set[str] = Factory(set)
    changed: set[str] = Factory(set)
    """Those with a house rule's condition, item or nature, which may move a test's target."""


def audit(lines):
    """Raise on the first line that is wrong. Returns how many there were of each event."""
    known, seen, turn = Known(), Counter(), 0
    for seq, line in enumerate(lines):
        try:
            assert line["seq"] == seq
            assert line["turn"] >= turn
            for roll in _rolls_in(line):
                _check_roll(roll)
            if check := _CHECKS.get(line["event"]):
                check(line, known)
        except AssertionError as fault:
            fault.add_note(str(line))
            raise
        turn = line["turn"]
        seen[line["event"]] += 1
    return seen


def _rolls_in(value):
    if isinstance(value, dict) and "score" in value:
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _rolls_in(part)


def _check_roll(roll):
    assert roll["target"] <= 5
    assert roll.get("shields", 0) in (0, roll["dice"].count(6))
    if roll["dice"]:
        assert set(roll["dice"]) <= {1, 2, 3, 4, 5, 6}
        passes = sum(die <= roll["target"] for die in roll["dice"])
        assert roll["score"] == max(passes, roll.get("minimum", 0))


def _check_pool(roll, rep):
    assert roll["target"] == 3
    assert len(roll["dice"]) == max(1, rep + sum(roll.get("modifiers", {}).values()))


def _margin(winner, loser):
    return max(0, winner["score"] - loser["score"] - loser.get("shields", 0))


def _entrants(line, known):
    known.classic |= line.get("scenario") == "classic"
    for figure in line["figures"]:
        assert figure["id"] not in known.reps
        known.reps[figure["id"]] = figure["rep"]
        known.sides[figure["id"]] = "enemy" if line["event"] == "mustered" else "party"
        if figure["traits"] and not known.classic:
            known.changed.add(figure["id"])
        if line["event"] == "mustered" and "calculating" in figure["traits"]:
            known.calculating[figure["id"]] = line["group"]


def _status_changed(line, known):
    (known.down.discard if line["status"] == "ready" else known.down.add)(line["figure"])


def _condition_changed(line, known):
    if line["condition"] not in ("dazzled", "defended"):
        known.changed.update(line["figures"])


def _looted(line, known):
    if line["item"] and not known.classic:
        known.changed.add(line["figure"])


def _party_formed(line, known):
    known.sides.update(dict.fromkeys(line["figures"], line["side"]))
    known.rivals = True


def _mustered(line, known):
    _entrants(line, known)
    values = [figure["cv"] for figure in line["figures"]]
    assert sum(values[:-1]) < line["budget"] <= sum(values)


def _rep_changed(line, known):
    assert line["rep"] >= 1
    known.reps[line["figure"]] = line["rep"]


def _table_rolled(line, _):
    dice = line["dice"]
    readings = [sum(dice)]
    if line["sides"] == 6 and len(dice) in (2, 3):
        # The log does not say whether these were a d66 or a d666, which are read as digits.
        readings.append(int("".join(map(str, dice))))
    assert line["total"] - line["modifier"] in readings


def _trap(line, known):
    own, trap = line["roll"], line["trap_roll"]
    for roll, skill in ((own, known.reps[line["figure"]]), (trap, line["level"])):
        assert len(roll["dice"]) == skill
        assert roll["target"] == min(skill, 5) or (roll is own and line["figure"] in known.changed)
    if own["score"] > trap["score"]:
        assert line["result"] == "disarmed"
    else:
        assert line["result"] == ("struck" if _margin(trap, own) else "unharmed")


def _harm(hit):
    die, through = hit["damage_die"], hit["impact"] - hit["ac"]
    if through <= 0:
        assert die is None
        return "turned"
    return "killed" if die == 1 else "out" if die <= through + 1 else "lost_rep"


def _shot(line, known):
    if line["figure"]:
        _check_pool(line["roll"], known.reps[line["figure"]])
    _check_pool(line["target_roll"], known.reps[line["target"]])
    if _margin(line["roll"], line["target_roll"]):
        assert line["result"] == _harm(line)
    else:
        assert (line["result"], line["damage_die"]) == ("miss", None)


def _cast(line, known):
    _check_pool(line["roll"], known.reps[line["figure"]])
    _check_pool(line["target_roll"], known.reps.get(line["target"], AGAINST.get(line["spell"], 3)))
    lead = line["roll"]["score"] - line["target_roll"]["score"]
    assert line["result"] == ("works" if lead > 0 else "drained" if lead else "nothing")
    assert bool(line["hit"]) == (line["spell"] == "damage" and lead > 0)
    if line["hit"]:
        assert line["hit"]["result"] == _harm(line["hit"])


def _blow(winner, loser):
    pierced, otherwise = BLOWS[min(4, _margin(winner["roll"], loser["roll"]))]
    return pierced if winner["impact"] > loser["ac"] else otherwise


def _check_fighter(fighter, against, known):
    _check_pool(fighter["roll"], known.reps[fighter["figure"]])
    modifiers = fighter["roll"].get("modifiers", {})
    if "dazzled" in modifiers:
        assert len(fighter["roll"]["dice"]) == 1
    else:
        assert ("armour" in modifiers) == all(fighter["ac"] >= foe["impact"] for foe in against)
        assert ("outnumbered" in modifiers) == (len(against) > 1)


def _melee(line, known):
    assert 1 <= len(line["opponents"]) <= 3
    _check_fighter(line, line["opponents"], known)
    for opponent in line["opponents"]:
        _check_fighter(opponent, [line], known)
        expected = "even"
        for verb, winner, loser in (("wins", line, opponent), ("loses", opponent, line)):
            side = known.sides[winner["figure"]]
            if (blow := _blow(winner, loser)) != "even" and side != line["cannot_win"]:
                expected = f"{verb}_{blow}"
        assert opponent["result"] == expected


def _hardiness(line, _):
    assert line["result"] == ("stands", "lighter", "startled")[min(2, line["roll"]["score"])]


def _wills(line, known):
    for side, roll in line["rolls"].items():
        if roll["dice"]:
            _check_pool(roll, known.reps[line["leaders"][side]])
    best = max(roll["score"] for roll in line["rolls"].values())
    winners = [side for side, roll in line["rolls"].items() if roll["score"] == best]
    assert line["winner"] == (winners[0] if len(winners) == 1 else None)


def _charged(line, _):
    scores = {side: roll["score"] for side, roll in line["rolls"].items()}
    lead = 2 * scores[line["side"]] - sum(scores.values())
    assert line["result"] == ("unopposed" if lead > 0 else "falters" if lead else "under_fire")


def _activation(line, known):
    dice = line["dice"]
    # Among rivals a tie is rolled again, for the order alone.
    doubles = len(set(dice.values())) == 1 and not known.rivals
    quick = {group for figure, group in known.calculating.items() if figure not in known.down}
    order = [dice[group["side"]] + 4 * (group["group"] in quick) for group in line["groups"]]
    assert order == sorted(order, reverse=True)
    for group in line["groups"]:
        assert group["acts"] == (not doubles and group["leader_rep"] >= dice[group["side"]])


def _pef_sought(line, _):
    assert line["here"] == (line["die"] <= line["number"])


_CHECKS = {
    "crawl_started": _entrants,
    "joined": _entrants,
    "condition_changed": _condition_changed,
    "looted": _looted,
    "party_formed": _party_formed,
    "mustered": _mustered,
    "rep_changed": _rep_changed,
    "status_changed": _status_changed,
    "table_rolled": _table_rolled,
    "trap": _trap,
    "shot": _shot,
    "cast": _cast,
    "melee": _melee,
    "hardiness": _hardiness,
    "wills": _wills,
    "charged": _charged,
    "activation": _activation,
    "pef_sought": _pef_sought,
}
