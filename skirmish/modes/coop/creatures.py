"""Making entries for the tables: bands and champions, mustered to their CV from an army list."""

from collections.abc import Iterator
from itertools import cycle

from attrs import evolve, frozen

from skirmish.dice.roller import Roller
from skirmish.dice.tables import RollTable
from skirmish.model.profile import Profile
from skirmish.model.rulebook import Rulebook
from skirmish.modes.coop.settings import LURKING, Habit, Limits
from skirmish.modes.coop.state import Meeting, MeetingKind
from skirmish.rules.figures.abilities import formula_cv

_TRIES = 20
_TITLES = {
    MeetingKind.CHAMPION: "champion",
    MeetingKind.BOSS: "chief",
    MeetingKind.TWIN: "twin",
    MeetingKind.ENEMY: "nemesis",
}


@frozen
class Breeder:
    dicer: Roller
    army: RollTable[Profile]
    rules: Rulebook
    limits: Limits

    def band(self, cv: int) -> Meeting:
        """Figures of one kind."""
        return _entry(MeetingKind.BAND, self._as_many_as_fit(cv) or (self._rolled(cv),))

    def champion(self, cv: int, kind: MeetingKind = MeetingKind.CHAMPION) -> Meeting:
        """One figure, raised as far as it can be. A bodyguard makes up what is left."""
        common = self._rolled(cv)
        champion = evolve(self.raised(common, cv), name=f"{common.name} {_TITLES[kind]}")
        return _entry(kind, (champion, *self._as_many_as_fit(cv - champion.cv)))

    def enemy(self, cv: int) -> Meeting:
        return with_habit(self.champion(cv, MeetingKind.ENEMY), Habit.HATEFUL)

    def lurker(self, cv: int) -> Meeting:
        return evolve(_with_trait(self.band(cv), LURKING), kind=MeetingKind.LURKER)

    def raised(self, profile: Profile, cv: int) -> Profile:
        """Its CV rises as the formula's does, to no more than `cv`."""
        best, printed = profile, profile.cv - formula_cv(profile, self.rules)
        for better in self._promotions(profile):
            worth = printed + formula_cv(better, self.rules)
            if worth > cv:
                break
            best = evolve(better, cv=worth)
        return best

    def _promotions(self, profile: Profile) -> Iterator[Profile]:
        most = self.limits
        steps = cycle((("rep", 1, most.rep), ("hardiness", 1, most.hardiness), ("ac", 2, most.ac)))
        while profile.rep < most.rep or profile.hardiness < most.hardiness or profile.ac < most.ac:
            stat, step, limit = next(steps)
            if (now := getattr(profile, stat)) < limit:
                profile = evolve(profile, **{stat: min(limit, now + step)})
                yield profile

    def _as_many_as_fit(self, cv: int) -> tuple[Profile, ...]:
        profile = self._rolled(cv)
        return (profile,) * (cv // profile.cv)

    def _rolled(self, cv: int) -> Profile:
        """A figure that is too dear is rolled again; and at last the cheapest is taken."""
        for _ in range(_TRIES):
            if (profile := self.dicer.roll_on(self.army, "figure")).cv <= cv:
                return profile
        return min((row.result for row in self.army.rows), key=lambda profile: profile.cv)


def _entry(kind: MeetingKind, figures: tuple[Profile, ...]) -> Meeting:
    return Meeting(kind, figures, sum(figure.cv for figure in figures))


def _with_trait(entry: Meeting, trait: str) -> Meeting:
    figures = (evolve(figure, traits=(*figure.traits, trait)) for figure in entry.figures)
    return evolve(entry, figures=tuple(figures))


def with_habit(entry: Meeting, habit: Habit) -> Meeting:
    return evolve(_with_trait(entry, habit.value), habit=habit)
