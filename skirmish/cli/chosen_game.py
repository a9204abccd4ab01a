"""The game that a command line asks for."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from attrs import asdict, fields_dict, frozen

from skirmish.cli.console import warn
from skirmish.errors import InputError
from skirmish.formats.scenarios import load_setup
from skirmish.model.setup import Setup


@frozen(kw_only=True)
class ChosenGame:
    """The arguments that `crawl`, `play` and `simulate` share, as they were typed."""

    scenario: str | None = None
    party: str | None = None
    warband: str | None = None
    army: str | None = None
    rules: str | None = None
    pack: list[str] | None = None
    """These are laid down as the flag is read."""
    generator: str | None = None
    map: str | None = None
    stocking: str | None = None
    settings: list[str] | None = None

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        """From all of a command's arguments, by name."""
        return cls(**{name: arguments.get(name) for name in fields_dict(cls)})

    def setup(self, store_path: Path | None = None) -> Setup:
        scenario = "lair" if self.scenario is None else self.scenario
        rest: dict[str, Any] = {
            "army": self.army,
            "rules": self.rules,
            "generator": self.generator,
            "map": self.map,
            "stocking": self.stocking,
            "settings": self.settings or (),
            "warn": warn,
        }
        if self.warband is None:
            return load_setup(scenario, party=self.party, **rest)
        if self.party is not None:
            raise InputError("give --party or --warband, not both")
        # The store is only loaded by those who use it.
        from skirmish.saves.games import warband_setup
        from skirmish.store import open_store

        return warband_setup(open_store(store_path), self.warband, scenario, **rest)

    def flags(self) -> dict[str, object]:
        """For `command_line`, to ask for the same game again."""
        flags = asdict(self, filter=lambda field, _: field.name != "scenario")
        flags["set"] = flags.pop("settings")
        return flags
