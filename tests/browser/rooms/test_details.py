from playwright.sync_api import expect

from tests.browser.rooms.shell import details, dialog, expect_chat, press, row
from tests.people import direct_of


def act_on(box, name, item):
    press(box, f"Actions for {name}")
    box.get_by_role("menuitem", name=item).click()


def test_editing_and_muting(visit, anna, boris, harbour):
    mine, theirs = visit(anna, f"/chats/{harbour}"), visit(boris, f"/chats/{harbour}")
    their_box, box = details(theirs), details(mine)
    press(box.locator("[data-part=about]"), "Edit")
    form = dialog(mine, "Edit the channel")
    form.get_by_label("Title").fill("marina")
    form.get_by_label("Topic").fill("Berths <b>and</b> fees")
    form.get_by_label("Public").check()
    press(form, "Save")

    for text in ["marina", "Berths <b>and</b> fees", "Public channel"]:
        expect(their_box).to_contain_text(text)
    expect(their_box.locator("[data-part=about] button")).to_have_count(0)
    expect(their_box.locator("[data-part=exits] button")).to_have_text(["Leave"])
    expect(their_box.get_by_role("button", name="Invite links")).to_be_hidden()

    their_box.get_by_label("Mute this chat").check()
    expect(row(theirs, harbour)).to_contain_text("Muted")
    assert not anna.get(f"/chats/{harbour}")["muted"]


def test_adding_promoting_and_removing(visit, anna, boris, clara, harbour):
    mine, hers = visit(anna, f"/chats/{harbour}"), visit(clara)
    box = details(mine, "Members")
    press(box, "Add people")
    mine.get_by_role("option", name="Clara Ösel").click()
    press(dialog(mine, "Add people"), "Add")
    row(hers, harbour).click()
    expect_chat(hers, "harbour")

    act_on(box, "Boris Lind", "Make an admin")
    expect(box.get_by_role("listitem").filter(has_text="Boris")).to_contain_text("Admin")
    box.get_by_label("Find a member").fill("osel")
    expect(box.get_by_role("listitem")).to_have_count(1)
    act_on(box, "Clara Ösel", "Remove from this chat")
    press(dialog(mine, "Remove Clara Ösel?"), "Remove")
    expect(hers.get_by_text("You are in no chat yet")).to_be_visible()

    expect(dialog(mine, "Remove Clara Ösel?")).to_be_hidden()
    box.get_by_label("Find a member").fill("")
    act_on(box, "Boris Lind", "Make the owner")
    press(mine, "Hand over")
    expect(box.get_by_role("listitem").filter(has_text="Boris")).to_contain_text("Owner")
    press(box, "About")
    expect(box.locator("[data-part=exits] button")).to_have_text(["Leave", "Archive"])


def test_an_invite_link_until_it_is_revoked(visit, anna, clara, harbour):
    mine = visit(anna, f"/chats/{harbour}", permissions=["clipboard-read", "clipboard-write"])
    box = details(mine, "Invite links")
    box.get_by_label("How long the link works").select_option("Until revoked")
    press(box, "Create a link")
    expect(box).to_contain_text("Made by Anna Berg. Never expires.")
    press(box, "Copy")
    expect(mine.locator("#toasts")).to_contain_text("Copied")
    url = mine.evaluate("navigator.clipboard.readText()")

    hers = visit(clara, url)
    expect(hers.get_by_text("Anna Berg invites you")).to_be_visible()
    press(hers, "Join the channel")
    expect_chat(hers, "harbour")
    press(details(hers), "Leave")
    press(dialog(hers, "Leave harbour?"), "Leave")
    expect(hers.get_by_text("You are in no chat yet")).to_be_visible()

    press(box, "Revoke")
    expect(box.get_by_role("listitem")).to_have_count(0)
    hers.goto(url)
    expect(hers.get_by_text("expired or was revoked")).to_be_visible()


def test_archiving_and_deleting(visit, anna, boris, harbour):
    mine, theirs = visit(anna, f"/chats/{harbour}"), visit(boris)
    box = details(mine)
    press(box, "Archive")
    press(dialog(mine, "Archive harbour?"), "Archive")
    expect(row(theirs, harbour)).to_be_hidden()
    press(box, "Unarchive")
    expect(row(theirs, harbour)).to_be_visible()

    press(box.locator("[data-part=exits]"), "Delete")
    press(mine, "Delete for everyone")
    expect(mine.get_by_text("You are in no chat yet")).to_be_visible()
    expect(row(theirs, harbour)).to_have_count(0)


def test_blocking(visit, anna, boris):
    chat = direct_of(anna, boris)
    mine, theirs = visit(anna, f"/chats/{chat}"), visit(boris, f"/chats/{chat}")
    box = details(mine)
    press(box, "Block")
    press(dialog(mine, "Block Boris Lind?"), "Block")
    expect(theirs.locator("#composer-text")).to_be_hidden()

    press(box, "Unblock")
    expect(theirs.locator("#composer-text")).to_be_editable()


def test_a_change_that_fails_says_so_and_is_not_shown_as_made(visit, anna, harbour):
    page = visit(anna, f"/chats/{harbour}")
    box = details(page)
    mute = box.get_by_label("Mute this chat")
    mute.wait_for()
    page.context.set_offline(True)
    mute.click()
    expect(box.locator("[data-part=problem]")).to_contain_text("cannot be reached")
    expect(mute).not_to_be_checked()
