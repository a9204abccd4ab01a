"""A pack is added, played and removed in the browser."""

from playwright.sync_api import expect

from tests.packs import write_pack, zipped


def test_a_pack_is_added_played_and_removed(server, new_tab, tmp_path, size):
    path = zipped(write_pack(tmp_path, manifest='text = "<b>Thorns</b>"'))
    page = new_tab(f"{server.link}#/packs", size)
    page.get_by_label("A pack or a file").set_input_files(path)
    page.get_by_role("button", name="Add it").click()
    expect(page.locator(".pack")).to_contain_text("<b>Thorns</b>", timeout=60_000)
    page.get_by_role("link", name="Thicket").click()
    expect(page.get_by_label("Who goes in?")).to_contain_text("As usual: Pruners")
    page.get_by_role("button", name="Go in").click()
    expect(page.locator(".slip")).to_be_visible()
    page.goto(f"{server.link}#/packs")
    page.get_by_role("button", name="Remove hedge").click()
    page.get_by_role("button", name="Remove it").click()
    expect(page.get_by_text("You have none so far.")).to_be_visible()
