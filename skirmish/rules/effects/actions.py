"""Actions: what a figure's traits let it do, at whom, and doing it."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from skirmish.model.abilities import Granted
from skirmish.model.decisions import Option, option_to_use
from skirmish.model.dungeon import INCHES
from skirmish.model.events import Cast, Drank, Used
from skirmish.model.facts import Hit, Roll
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Action, Effect, Purpose, branches_of
from skirmish.model.results import CastResult, Status
from skirmish.model.state import Figure, Group
from skirmish.rules.combat.shooting import has_hit, in_sight, margin, resistance, take_hit
from skirmish.rules.effects.effects import roll_hit
from skirmish.rules.effects.filters import holds
from skirmish.rules.effects.modifiers import dice_for
from skirmish.rules.effects.selectors import SELECTORS, around
from skirmish.rules.effects.triggers import perform, pick_words, run_triggers_in_a_fight
from skirmish.rules.effects.uses import show_power, spend, times_used
from skirmish.rules.figures.leaders import leader
from skirmish.rules.figures.purposes import ILL
from skirmish.rules.table import Table

_PEACEFUL = Purpose.MEND | Purpose.BOOST | Purpose.REVEAL | Purpose.PROFIT
_BRANCHING = frozenset(("test", "roll", "choose"))
_FOR_NOBODY = frozenset(("summon", "muster", "gold", "loot", "count", "reveal"))
_MEANS = {"casting": "spell", "shooting": "shot", None: ""}
_STATUSES = {"ready": (Status.READY,), "out": (Status.OUT,), "any": (Status.READY, Status.OUT)}


def granted(figure: Figure, name: str) -> Granted | None:
    """If it has that action, and a use of it left."""
    for each in usable(figure):
        if each.name == name:
            return each
    return None


def usable(figure: Figure) -> Sequence[Granted]:
    actions = figure.abilities.actions
    if not figure.used:
        return actions
    return [a for a in actions if times_used(figure, a.name) < a.action.get("uses", 1_000_000)]


def options_for(
    table: Table, figure: Figure, can: Granted, foes: Sequence[Figure] | None = None
) -> list[Option]:
    """Each target in reach, nearest first. `foes` are the only enemies to weigh."""
    target = can.action["target"]
    if target["side"] == "self":
        return [option_to_use[can.name, ""]] if may_aim(table, figure, can.action, figure) else []
    marks = [
        m for m in _in_reach(table, figure, can, foes) if may_aim(table, figure, can.action, m)
    ]
    if not target.get("group"):
        return [option_to_use[can.name, mark.id] for mark in marks]
    groups = dict.fromkeys(mark.group for mark in marks)
    options = [option_to_use[can.name, group] for group in groups]
    return [option for option in options if changes_anything(table, figure, option)]


def _in_reach(
    table: Table, figure: Figure, can: Granted, foes: Sequence[Figure] | None
) -> Iterator[Figure]:
    here, sees = figure.square, table.grid.board.sees
    if can.action["target"]["side"] == "friend":
        groups = table.sides.of[figure.side] if here else [table.state.groups[figure.group]]
        marks = [friend for group in groups for friend in group.figures]
    elif not here:
        return
    elif foes is not None:
        marks = list(foes)
    elif can.action["target"].get("status", "ready") == "ready":
        yield from in_sight(table, here, table.hostile[figure.side], can.reach)
        return
    else:
        marks = [foe for group in table.sides.against[figure.side] for foe in group.figures]
    for mark in marks:
        there = mark.square
        near = here and there and INCHES[there - here] <= can.reach and sees(here, there)
        if not here or there == here or near:
            yield mark


def may_aim(table: Table, figure: Figure, action: Action, mark: Figure) -> bool:
    target = action["target"]
    if mark.status not in _STATUSES[target.get("status", "ready")]:
        return False
    return "if" not in target or holds(table, Occasion(figure, [mark]), target["if"])


def subject_of(action: Action, mark: Figure) -> str:
    """What an option names, to aim an action at a figure."""
    target = action["target"]
    return "" if target["side"] == "self" else mark.group if target.get("group") else mark.id


def targets_of(table: Table, figure: Figure, name: str, subject: str) -> list[Figure]:
    """The one that it is aimed at comes first: for a group, its leader need not."""
    action = table.rules.actions[name]
    target, fight = action["target"], table.state.fight
    if target.get("group"):
        group = table.state.groups[subject or figure.group]
        if fight and "if" not in target and "status" not in target:
            return list(group.on_map)
        there = (each for each in group.figures if each.square or not fight)
        return [each for each in there if may_aim(table, figure, action, each)]
    mark = table.figures[subject] if subject else figure
    if "burst" not in target or not mark.square:
        return [mark]
    beside = [each for each in around(table, mark.square, target["burst"]) if each is not mark]
    return [mark, *beside] if subject else beside


def is_open(table: Table, figure: Figure, name: str, subject: str) -> bool:
    """Whether it still has its doer and its target, after any edit."""
    can = granted(figure, name)
    if not can or not (targets := targets_of(table, figure, name, subject)):
        return bool(can and not subject)
    return may_aim(table, figure, can.action, targets[0]) and bool(
        targets[0].square or not figure.square
    )


def changes_anything(table: Table, figure: Figure, option: Option) -> bool:
    """False if all would be wasted, as a cure is on the healthy."""
    return next(changes(table, figure, option), None) is not None


def changes(table: Table, figure: Figure, option: Option) -> Iterator[tuple[Effect, Figure]]:
    """Each effect that might change something, with each figure that it would be for."""
    targets = targets_of(table, figure, option.action, option.subject)
    action, mark = (
        table.rules.actions[option.action],
        _aimed_at(table, figure, option.action, option.subject),
    )
    now = Occasion(figure, [mark or figure], "", _MEANS[action.get("roll")], targets=targets)
    return _changes(table, now, action["do"])


def _changes(
    table: Table, now: Occasion, effects: Sequence[Effect]
) -> Iterator[tuple[Effect, Figure]]:
    assert now.figure
    for effect in effects:
        if "if" in effect and not holds(table, now, effect["if"]):
            continue
        figures = SELECTORS[effect["to"]](table, now) if "to" in effect else now.targets
        if not _BRANCHING.isdisjoint(effect):
            for branch in branches_of(effect):
                yield from _changes(table, evolve(now, targets=figures), branch)
        elif not _FOR_NOBODY.isdisjoint(effect):
            yield effect, now.figure
        else:
            for each in figures:
                if _matters(each, effect):
                    yield effect, each


def _matters(figure: Figure, effect: Effect) -> bool:
    can = figure.abilities
    if name := effect.get("gain"):
        return name not in can.held and name not in can.immune
    if name := effect.get("lose"):
        return name in can.held
    if effect.get("rep", 0) > 0:
        return figure.rep < figure.profile.rep and figure.status is Status.READY
    if effect.get("status") == "ready":
        return figure.status is Status.OUT
    return figure.status is Status.READY or effect.keys().isdisjoint(("hit", "rep", "push"))


def is_timely(table: Table, figure: Figure, option: Option) -> bool:
    """Its `use_when` holds, and it would change something."""
    action = table.rules.actions[option.action]
    if "use_when" in action:
        others = _aimed_at(table, figure, option.action, option.subject)
        if not holds(table, Occasion(figure, [others or figure]), action["use_when"]):
            return False
    return changes_anything(table, figure, option)


def _aimed_at(table: Table, figure: Figure, name: str, subject: str) -> Figure | None:
    """A group's leader stands for it."""
    if not subject:
        return None
    if table.rules.actions[name]["target"].get("group"):
        group = table.state.groups[subject]
        return leader(group) if group.ready else None
    return table.figures[subject]


def use(table: Table, figure: Figure, name: str, subject: str = "") -> None:
    """Take an action, from where the figure stands."""
    action, can = table.rules.actions[name], granted(figure, name)
    roll, mark = action.get("roll"), _aimed_at(table, figure, name, subject)
    means = _MEANS[roll]
    rule = action.get("rule", "spells" if roll == "casting" else "actions")
    targets = targets_of(table, figure, name, subject)
    now = Occasion(figure, [mark or figure], "", means, targets=targets, source=name, rule=rule)
    resists = mark and mark.status is Status.READY and action["target"]["side"] == "enemy"
    foe = mark if resists else None
    if can:
        show_power(table, figure, can.source)
    if can and can.limited:
        spend(table, figure, can.source, name if "uses" in action else "")
    attempt = _cast if roll == "casting" else _attempt
    if can and not roll and table.rules.traits[can.source].potion:
        attempt = _drink
    if (rest := attempt(table, now, figure, action, foe)) is not None:
        if targets or not action["target"].get("burst"):
            perform(table, now, rest)
        else:
            perform(table, now, [effect for effect in rest if "to" in effect])
    run_triggers_in_a_fight(table)


def _drink(
    table: Table, now: Occasion, figure: Figure, action: Action, foe: Figure | None
) -> Sequence[Effect] | None:
    table.emit(Drank, now.rule, figure.id, now.others[0].id)
    return action["do"]


def _attempt(
    table: Table, now: Occasion, figure: Figure, action: Action, foe: Figure | None
) -> Sequence[Effect] | None:
    """Gives the effects that are still to be had; None if it fails."""
    roll = against = None
    if "roll" in action:
        dice = dice_for(
            table, "shooting", figure, figure.abilities.shooting_dice, now.others, "shot"
        )
        roll = table.pool(now.rule, figure, dice)
        against = _resisted(table, now, figure, action, foe)
    works = not (roll and against) or bool(margin(roll, against))
    if table.events is not None:
        ids = tuple(target.id for target in now.targets)
        say = pick_words(table, action.get("say")) if works else ""
        table.emit(Used, now.rule, figure.id, now.source, ids, roll, against, works, say)
    if works and roll and foe:
        has_hit(table, figure, now.targets, now.means)
    return action["do"] if works else None


def cast_result(roll: Roll, against: Roll) -> CastResult:
    if roll.score == against.score:
        return CastResult.NOTHING
    return CastResult.WORKS if roll.score > against.score else CastResult.DRAINED


def _cast(
    table: Table, now: Occasion, caster: Figure, action: Action, foe: Figure | None
) -> Sequence[Effect] | None:
    usual = caster.abilities.casting_dice
    if caster.casting_lost:
        usual += (("drained", -caster.casting_lost),)
    roll = table.pool(
        now.rule, caster, dice_for(table, "casting", caster, usual, now.others, "spell")
    )
    against = _resisted(table, now, caster, action, foe)
    result, rest = cast_result(roll, against), action["do"]
    if caster.abilities.spells:
        caster.spells_cast += 1
        table.refresh(caster)
    caster.casting_lost += result is CastResult.DRAINED
    works = result is CastResult.WORKS
    hit: Hit | None = None
    if works and foe and [foe] == now.targets and rest and rest[0].keys() == {"hit"}:
        # A plain bolt's damage is told with its casting.
        hit, rest = roll_hit(table, now, rest[0]["hit"], foe), rest[1:]
    if table.events is not None:
        resister, ids = foe and "against" not in action and foe.id, tuple(t.id for t in now.targets)
        say = pick_words(table, action.get("say")) if works else ""
        facts = (roll, against, result, hit, ids, say)
        table.emit(Cast, now.rule, caster.id, now.source, resister or None, *facts)
    if works and foe:
        has_hit(table, caster, now.targets, now.means)
    if hit and foe:
        take_hit(table, now.rule, foe, hit, caster, "spell")
    return rest if works else None


def _resisted(
    table: Table, now: Occasion, figure: Figure, action: Action, foe: Figure | None
) -> Roll:
    """With nobody to resist it, a spell meets the rulebook's fixed pool."""
    if foe and "against" not in action:
        shield = now.means == "shot" and foe.abilities.shield
        return resistance(table, now.rule, foe, figure, now.means, shield)
    dice = action.get("against", table.rules.spells.defend_dice)
    return table.roll(now.rule, None, dice, table.rules.dice.success)


def between_fights(table: Table, party: Group) -> list[Option]:
    """The cures that the party could give, and its other peaceful actions that need no roll."""
    return list(
        dict.fromkeys(
            option
            for figure in party.ready
            if figure.abilities.actions and figure.abilities.able
            for can in usable(figure)
            if can.purpose & _PEACEFUL and "roll" not in can.action and not can.purpose & ILL
            for option in options_for(table, figure, can)
            if changes_anything(table, figure, option)
        )
    )


def of_the_room(table: Table, feature: str) -> list[Option]:
    actions = table.rules.actions.items()
    return [option_to_use[name, ""] for name, each in actions if each.get("feature") == feature]


def user_of(table: Table, name: str) -> Figure | None:
    """Between fights: the leader for a room's feature, and otherwise the first who can."""
    party = table.state.party
    if "feature" in table.rules.actions[name]:
        return leader(party) if party.ready else None
    return next((figure for figure in party.ready if granted(figure, name)), None)
