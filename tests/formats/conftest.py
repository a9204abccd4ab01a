import pytest

from skirmish.errors import InputError
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import bundled_rules


class Desk:
    """Saves some text as a file and reads it, keeping the warnings."""

    def __init__(self, folder):
        self.folder = folder
        self.warnings = []

    def save(self, content, name="band.txt"):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def roster(self, content, name="band.txt"):
        return load_roster(self.save(content, name), bundled_rules(), self.warnings.append)

    def figure(self, content):
        (figure,) = self.roster(content).figures
        return figure

    def army(self, content, name="horde.txt"):
        return load_army(self.save(content, name), bundled_rules(), self.warnings.append)

    def refusal(self, content, name="band.txt"):
        """The message that refuses a roster, without the folder's path."""
        with pytest.raises(InputError) as caught:
            self.roster(content, name)
        return str(caught.value).replace(str(self.folder / name), name)


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
