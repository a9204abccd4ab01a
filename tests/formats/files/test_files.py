import os
import subprocess
import sys

import pytest

from skirmish.errors import InputError
from skirmish.formats.files.reading import decode, parse_toml, read_bytes
from skirmish.formats.files.writing import check_writable, write_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_is_read_however_it_was_saved(encoding):
    assert decode("Zoë,6”\r\nBråm\r".encode(encoding)) == "Zoë,6”\nBråm\n"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_read_rightly_or_refused(encoding):
    assert decode("Zoë,6\r\nBråm\r".encode(encoding)) == "Zoë,6\nBråm\n"
    for text in ("Zoë,6”", "Иван,6"):
        with pytest.raises(InputError, match="save it as UTF-8"):
            decode(text.encode(encoding))


def test_bundled_files_are_read_without_the_slow_import():
    code = (
        "import sys; from skirmish.formats.scenarios import load_setup; load_setup('quest'); "
        "print('ftfy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a." * 40_000 + "a = 1", "32 parts"),
        ("x = 1\n[" + "'a' . \"b\"." * 20 + "c]", "line 2.*32 parts"),
        ("x = { " + "a." * 40 + "a = 1 }", "32 parts"),
        ("a = [" + "1," * 200_000 + "]", "250,000 characters"),
    ],
    ids=["key", "header", "inline", "long"],
)
def test_toml_that_would_be_slow_to_parse_is_refused(text, limit):
    with pytest.raises(InputError, match=limit):
        parse_toml(text)


def test_a_picture_is_not_text():
    with pytest.raises(InputError, match="not a plain text file"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0\x08\x06")


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("a = 1\nname = “Ash”\n", "line 2.*curly quotes"),
        ("dice = 2d6", "go in quotes"),
        ("star = True", "lower case"),
        ('party = "C:\\Users\\me"', "single quotes"),
        ("a = " + "[" * 5000, "too deep"),
    ],
    ids=["curly", "dice", "capital", "backslash", "deep"],
)
def test_bad_toml_says_how_to_mend_it(text, hint):
    with pytest.raises(InputError, match=hint):
        parse_toml(text)


def test_unreadable_files_name_the_cause(desk):
    causes = {
        desk.folder / "nowhere.csv": "no such file",
        desk.folder: "it is a folder",
        desk.save(b"x" * 5_000_001): "limit of 5 MB",
    }
    for path, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_bytes(path)


def test_writing_replaces_the_file_and_leaves_nothing_else(desk, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path_factory.mktemp("home")))
    path = desk.save("old")
    write_text(path, "Zoë\n")
    assert path.read_bytes() == b"Zo\xc3\xab\n"
    assert list(desk.folder.iterdir()) == [path]


def test_a_failed_write_leaves_the_old_file(desk, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = desk.save("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="no space left"):
        write_text(path, "new")
    assert path.read_text() == "old"
    assert list(desk.folder.iterdir()) == [path]


def test_unwritable_paths_are_refused_beforehand(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="it is a folder"):
        check_writable(tmp_path)
    with pytest.raises(InputError, match="there is no folder"):
        check_writable(tmp_path / "nowhere" / "log.jsonl")
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(InputError, match="permission denied"):
        check_writable(tmp_path / "log.jsonl")
