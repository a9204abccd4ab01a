"""The groups of a fight, sorted out by side."""

from skirmish.model.state import Group, State


class Sides:
    def __init__(self, state: State) -> None:
        self.groups = [state.groups[group] for group in state.fight.groups] if state.fight else []
        """The party is first."""
        self.of: dict[str, list[Group]] = {side: [] for side in state.enemies}
        self.against: dict[str, list[Group]] = {side: [] for side in state.enemies}
        for group in self.groups:
            self.of[group.side].append(group)
            for side in state.enemies[group.side]:
                self.against[side].append(group)
        theirs = self.against.get(state.active, [])
        self.camps = [group for group in self.groups if group not in theirs], theirs
        """The party and its allies, and their enemies."""
