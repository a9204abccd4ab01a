import stat
from zipfile import ZipInfo

import pytest

from skirmish import InputError, load_setup
from tests.packs import write_pack, zipped


def a_link():
    entry = ZipInfo("rules/more.toml")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize("top", ["", "hedge-main/"])
def test_a_zip_plays_as_its_folder_does(tmp_path, top):
    folder = write_pack(tmp_path)
    litter = [(f"__MACOSX/{top}._pack.toml", b"\0\5"), (f"{top}rules/._powers.toml", b"\0\5")]
    from_zip = load_setup("thicket", packs=[zipped(folder, top, litter)])
    assert from_zip == load_setup("thicket", packs=folder)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ([("../up.toml", "")], "outside the pack"),
        ([("rules\\..\\..\\up.toml", "")], "outside the pack"),
        ([("/up.toml", "")], "outside the pack"),
        ([("C:/up.toml", "")], "outside the pack"),
        ([(a_link(), "../pack.toml")], "is a link"),
        ([("big.txt", bytes(20_000_001))], "over 20 MB"),
        ([(f"{n}.txt", "") for n in range(1000)], "over 1,000 files"),
        ([("pack.toml/inside", "")], "a zip that can be unpacked"),
    ],
)
def test_a_zip_past_the_limits_is_refused(tmp_path, extra, cause):
    with pytest.raises(InputError, match=f"hedge.zip: .*{cause}"):
        load_setup(packs=[zipped(write_pack(tmp_path), extra=extra)])


def test_a_folder_with_a_link_is_refused(tmp_path):
    folder = write_pack(tmp_path)
    (folder / "rules" / "more.toml").symlink_to(folder / "pack.toml")
    with pytest.raises(InputError, match="is a link"):
        load_setup(packs=[folder])


@pytest.mark.parametrize("key", ["party", "army", "map", "generator", "stocking"])
def test_a_scenario_cannot_name_a_file_outside_its_pack(tmp_path, key):
    folder = write_pack(tmp_path, changes={"scenarios/out.toml": f'{key} = "../../other.toml"'})
    with pytest.raises(InputError, match="outside the pack"):
        load_setup("out", packs=[folder])


def test_a_fault_in_a_zip_names_the_zip_and_the_file(tmp_path):
    path = zipped(write_pack(tmp_path, changes={"rules/more.toml": "[traits.x]\ngrant = []"}))
    with pytest.raises(InputError) as caught:
        load_setup(packs=[path])
    assert str(caught.value).startswith(f"{path / 'rules' / 'more.toml'}: traits.x: unknown key")
