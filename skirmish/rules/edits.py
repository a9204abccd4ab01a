"""The player's last word: changing a figure, moving one, adding a note, correcting the rules."""

from collections.abc import Sequence

from attrs import fields

from skirmish.dungeon.geometry.paths import outward
from skirmish.errors import InputError
from skirmish.model.chapters import Edit
from skirmish.model.events import Edited, Mustered, Noted, RulesChanged
from skirmish.model.limits import MAX_PARTY
from skirmish.model.profile import Profile
from skirmish.model.results import Force, Status
from skirmish.model.rulebook import Rulebook
from skirmish.model.state import ENEMY, Figure
from skirmish.rules.combat.actions import square_name
from skirmish.rules.combat.deployment import bring_up_reserves
from skirmish.rules.combat.fights import ambush, check_for_the_end
from skirmish.rules.combat.movement import leave_map, nearest_free, place
from skirmish.rules.effects.triggers import happens
from skirmish.rules.exploring.mapping import draw_entrance
from skirmish.rules.exploring.marching import march, where
from skirmish.rules.figures.abilities import unknown_kit
from skirmish.rules.figures.leaders import first_standing
from skirmish.rules.figures.mustering import enlist_numbered, entrants, new_band
from skirmish.rules.figures.wounds import set_rep, set_status
from skirmish.rules.table import Table


def check_edit(table: Table, edit: Edit) -> None:
    """Refuse an edit that the game could not go on from."""
    if edit.rules:
        listed = [row.result for army in table.setup.armies for row in army.table.rows]
        for profile in (*listed, *(figure.profile for figure in table.figures.values())):
            _check_known(profile, edit.rules)
        for name in {name for figure in table.figures.values() for name, _ in figure.conditions}:
            if name not in edit.rules.traits:
                raise InputError(f'somebody has "{name}", which those rules do not')
    _check_newcomers(table, edit.add)
    if edit.figure is None:
        return
    figure = table.figures[edit.figure]
    if figure.side == ENEMY and not _in_the_fight(table, figure):
        raise InputError(f"{figure.name} is not in this fight")
    if edit.profile:
        _check_known(edit.profile, table.rules)
    full = (edit.profile or figure.profile).rep
    if edit.rep is not None and not 1 <= edit.rep <= full:
        raise InputError(f"{figure.name} can play at Rep 1 to {full}")
    if edit.square is not None:
        _check_square(table, figure, edit.square)


def _check_newcomers(table: Table, profiles: Sequence[Profile]) -> None:
    if profiles and not (table.sides.of[ENEMY] or table.setup.refereed):
        raise InputError("enemies can only be added to a fight with the dungeon's own")
    if len(profiles) > MAX_PARTY:
        raise InputError(f"at most {MAX_PARTY} figures can be added at once")
    for profile in profiles:
        _check_known(profile, table.rules)


def _check_known(profile: Profile, rules: Rulebook) -> None:
    if missing := unknown_kit(profile, rules):
        raise InputError(f'{profile.name} has "{missing[0]}", which those rules do not')


def _in_the_fight(table: Table, figure: Figure) -> bool:
    return any(group.id == figure.group for group in table.fighting())


def _check_square(table: Table, figure: Figure, square: int) -> None:
    if table.setup.refereed:
        raise InputError("the figures are on your own table: move them there")
    if not table.state.fight:
        raise InputError("figures are only on the map in a fight")
    if figure.status is not Status.READY:
        raise InputError(f"{figure.name} is {figure.status}: only a ready figure can be placed")
    if square not in table.grid.area_at:
        raise InputError(f"{square_name(square)} is not a floor square that has been found")
    if table.standing.get(square, figure) is not figure:
        raise InputError(f"{table.standing[square].name} is standing on {square_name(square)}")
    if square not in outward(table.grid, list(table.standing)):
        raise InputError(f"{square_name(square)} cannot be walked to from this fight")


def apply_edit(table: Table, edit: Edit) -> None:
    """Make an edit. Once no step is half played, `after_edits` must follow."""
    if edit.note is not None:
        table.emit(Noted, "figures", edit.note)
    if edit.ask:
        table.state.groups[edit.ask[0]].ask_from = edit.ask[1]
    if edit.rules:
        old = table.rules
        table.amend(edit.rules)
        rules = [rule.name for rule in fields(Rulebook)]
        changed = [rule for rule in rules if getattr(old, rule) != getattr(edit.rules, rule)]
        table.emit(RulesChanged, "figures", tuple(changed))
    if edit.figure is not None:
        _change_figure(table, table.figures[edit.figure], edit)
    if edit.add and (table.state.fight or table.setup.refereed):
        put_on_the_table(table, edit.add)


def step_inside(table: Table) -> None:
    """A fight, a trap or an ending needs a place, even if none has been explored."""
    state = table.state
    if not state.dungeon.areas:
        march(table, "exploration", state.party, draw_entrance(table).id, state.dungeon.links[0])
        state.sites[0].visited = True


def put_on_the_table(table: Table, profiles: Sequence[Profile], budget: int = 0) -> None:
    """They join the enemy in the fight, beside its leader. On a real table they may begin one."""
    state, fight = table.state, table.state.fight
    step_inside(table)
    band = first_standing(table.sides.of[ENEMY]) if fight else new_band(table)
    beside = next((figure.square for figure in band.on_map), None) or where(state).square
    figures = enlist_numbered(table, band, profiles)
    budget = budget or sum(profile.cv for profile in profiles)
    table.emit(Mustered, "figures", band.id, Force.ADDED, budget, entrants(figures))
    if fight:
        fight.morale[ENEMY].figures += [figure.id for figure in figures]
        happens(
            table, *(("fight_begins", each, None) for each in figures * fight.opened), late=True
        )
    else:
        band.has_loot, state.exploring, state.seeking = True, False, 0
        ambush(table, band, beside)
        assert state.fight
        state.fight.by_hand = True
    for figure in figures:
        if not figure.square and (square := nearest_free(table, beside)):
            place(table, "placing", figure, square)


def after_edits(table: Table) -> None:
    """They may have ended the fight, or brought on a crisis."""
    if table.state.fight and table.setup.refereed:
        bring_up_reserves(table, table.state.party)
    if table.state.fight:
        check_for_the_end(table, table.state.fight, table.state.party.side)


def _change_figure(table: Table, figure: Figure, edit: Edit) -> None:
    before, profile = figure.profile, edit.profile or figure.profile
    table.emit(Edited, "figures", figure.id, describe_edit(edit, before), profile)
    figure.profile = profile
    if profile.name != before.name:
        figure.name = profile.name
    table.refresh(figure)
    set_rep(table, "figures", figure, edit.rep or figure.rep + profile.rep - before.rep)
    if edit.status not in (None, figure.status):
        assert edit.status
        figure.crew_lost, figure.beyond_help = 0, False
        if figure.square is not None and nearest_free(table, figure.square) is None:
            leave_map(table, figure)
        set_status(table, "figures", figure, edit.status)
    # When a step is begun again, its edits may find no fight, or their square taken.
    if edit.square is not None and figure.status is Status.READY and _in_the_fight(table, figure):
        free = edit.square if edit.square == figure.square else nearest_free(table, edit.square)
        if free is not None:
            place(table, "figures", figure, free)


def describe_edit(edit: Edit, before: Profile) -> str:
    changes = []
    for field in fields(Profile) if edit.profile else ():
        value = getattr(edit.profile, field.name)
        if value != getattr(before, field.name):
            shown = (", ".join(map(str, value)) or "none") if isinstance(value, tuple) else value
            changes.append(f"{field.name.removeprefix('figure_')} {shown}")
    if edit.rep is not None:
        changes.append(f"playing at Rep {edit.rep}")
    if edit.status:
        changes.append(edit.status)
    if edit.square is not None:
        changes.append(f"placed on {square_name(edit.square)}")
    return "; ".join(changes) or "no change"
