"""What happens to a figure that is hurt: lost Rep, Hardiness, Crew, and cheating death."""

from attrs import evolve

from skirmish.model.decisions import Option, Question, Verb
from skirmish.model.events import CrewLost, HardinessTested, RepChanged, Spared, StatusChanged
from skirmish.model.profile import Profile
from skirmish.model.results import HardinessResult, Status, Wound
from skirmish.model.rulebook import CheatDeath
from skirmish.model.state import Figure
from skirmish.rules.combat.movement import stand_up
from skirmish.rules.effects.conditions import end_with
from skirmish.rules.effects.triggers import Happening, happens, lightened
from skirmish.rules.table import Table

_CHEAT_OR_DIE = (Option(Verb.CHEAT), Option(Verb.DIE))


def set_rep(table: Table, rule: str, figure: Figure, rep: int) -> None:
    """Rep stays between 1 and the figure's full Rep."""
    if not 1 <= rep <= figure.profile.rep:
        rep = 1 if rep < 1 else figure.profile.rep
    if rep != figure.rep:
        group = table.state.groups[figure.group]
        if rep > figure.rep or figure is group.led_by:
            group.led_by = None
        figure.rep = rep
        if table.events is not None:
            table.emit(RepChanged, rule, figure.id, rep)


def lose_rep(table: Table, rule: str, figure: Figure) -> None:
    set_rep(table, rule, figure, figure.rep - 1)


def graze(table: Table, rule: str, figure: Figure) -> None:
    """The lightest wound: a lost Rep."""
    if trait := figure.abilities.lighter_wounds:
        table.emit(Spared, "traits", figure.id, trait, "lost_rep")
    else:
        lose_rep(table, rule, figure)


def set_status(
    table: Table, rule: str, figure: Figure, status: Status, by: Figure | None = None
) -> None:
    """The fallen lie where they fell, for a Healer to find. The dead and the fled are gone."""
    group = table.state.groups[figure.group]
    rises = status is Status.READY
    if not rises:
        if figure.status is Status.READY:
            group.count_out(figure)
            if figure.square:
                table.vacate(figure.square)
            if table.state.fight and table.state.fight.contacts:
                table.state.fight.part(figure.id)
        if status is not Status.OUT:
            figure.square = None
    figure.status = status
    if table.events is not None:
        table.emit(StatusChanged, rule, figure.id, status, by.id if by else None)
    if rises:
        group.count_off()
        stand_up(table, rule, figure)
        return
    if table.depth:
        table.unsettled = True
    if figure.conditions:
        end_with(table, [figure], "falls")


def wound(
    table: Table, rule: str, figure: Figure, harm: Wound, by: Figure | None, means: str = ""
) -> None:
    """Put a figure out or kill it, unless its Hardiness, a power or its crew saves it."""
    if figure.status is not Status.READY:
        return
    left: Wound | None = harm
    # With no Rep left to lose, being put out cannot be made lighter.
    trait = figure.abilities.lighter_wounds
    if trait and (harm is Wound.KILLED or figure.rep > 1):
        table.emit(Spared, "traits", figure.id, trait, harm.value)
        left = _lighter(table, rule, figure, harm, 1)
    if left and figure.profile.hardiness:
        result = take_hardiness_test(table, figure, left)
        if result is HardinessResult.STARTLED:
            return
        left = _lighter(table, "hardiness", figure, left, result is HardinessResult.LIGHTER)
    if left and "would_fall" in table.heard:
        left = _lighter(table, rule, figure, left, lightened(table, figure, by, means))
    if not left:
        return
    crew_left = figure.abilities.crew - figure.crew_lost - 1
    if crew_left > 0:
        figure.crew_lost += 1
        table.emit(CrewLost, "crew", figure.id, crew_left)
        return
    fall(table, rule, figure, left, by, means)


def _lighter(table: Table, rule: str, figure: Figure, harm: Wound, steps: int) -> Wound | None:
    """Killed becomes out, out a Rep lost, and that nothing. Gives what is still to be suffered."""
    if figure.status is not Status.READY:
        return None
    steps -= harm is Wound.KILLED
    if steps == 1:
        lose_rep(table, rule, figure)
    return None if steps > 0 else Wound.OUT if steps == 0 else harm


def fall(
    table: Table, rule: str, figure: Figure, harm: Wound, by: Figure | None, means: str
) -> None:
    if "falls" in table.heard or "fells" in table.heard:
        felling: list[Happening] = [("fells", by, figure)] if by else []
        happens(table, *felling, ("falls", figure, by), means=means)
    figure.felled_by = by.id if by else None
    figure.times_felled += 1
    if harm is Wound.KILLED:
        die(table, rule, figure, by)
    else:
        set_status(table, rule, figure, Status.OUT, by)
    table.mode.fell(table, figure, by)


def take_hardiness_test(table: Table, figure: Figure, harm: Wound) -> HardinessResult:
    rules = table.rules.hardiness
    dice = rules.star_dice if figure.profile.star else rules.dice
    roll = table.pass_test("hardiness", figure, figure.profile.hardiness, dice)
    result = rules[roll.score]
    table.emit(HardinessTested, "hardiness", figure.id, roll, harm, result)
    return result


def having_cheated_death(profile: Profile, rules: CheatDeath) -> Profile | None:
    """What would be left of the figure. None if it may not."""
    if not profile.star or profile.rep < rules.lowest_rep:
        return None
    return evolve(profile, rep=max(1, profile.rep - rules.cost))


def die(table: Table, rule: str, figure: Figure, by: Figure | None = None) -> None:
    """A Star may cheat death: it leaves the crawl, and is the lesser for it for good."""
    if table.mode.saves_from_death(table, figure, by):
        return
    rules, status = table.rules.cheat_death, figure.status
    cheats = (
        having_cheated_death(figure.profile, rules) is not None
        and table.choose(Question.CHEAT_DEATH, figure.side, _CHEAT_OR_DIE, figure).verb
        is Verb.CHEAT
    )
    if figure.status is not status:
        return  # The player has ruled on it meanwhile.
    if cheats and (survivor := having_cheated_death(figure.profile, rules)):
        figure.cheated_death = True
        figure.profile = survivor
        set_status(table, "cheat_death", figure, Status.FLED, by)
        set_rep(table, "cheat_death", figure, figure.rep)
    else:
        figure.cheated_death = False
        set_status(table, rule, figure, Status.DEAD, by)
