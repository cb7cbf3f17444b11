import pytest
from playwright.sync_api import expect

from tests.browser.rooms.shell import PHONE, details, dialog, press, row, wait_until_live
from tests.chat.accounts.conftest import PASSWORD
from tests.people import Caller, channel_of


@pytest.fixture
def admin():
    return Caller("root", is_staff=True, is_superuser=True)


def test_a_guest_is_invited_marked_and_offered_nothing_more(open_page, visit, admin, anna, harbour):
    channel_of(anna, title="finance", is_default=True)
    office = open_page(admin.user, "/settings/people")
    press(office, "Invite a guest")
    form = dialog(office, "Invite a guest")
    form.get_by_label("#harbour (private)").check()
    form.get_by_label("Last day").fill("2100-05-01")
    press(form, "Invite the guest")

    guest = open_page(path=office.get_by_label("Invitation link").input_value())
    guest.get_by_label("Username").fill("gleb")
    guest.get_by_label("Password").fill(PASSWORD)
    press(guest, "Sign up")
    row(wait_until_live(guest), harbour).wait_for()
    expect(guest.locator("body")).not_to_contain_text("finance")
    for name in ("New channel", "Browse channels", "Create a channel"):
        expect(guest.get_by_role("button", name=name)).to_have_count(0)
    row(guest, harbour).click()
    guest.locator("#composer-text").fill("hello")
    guest.keyboard.press("Enter")
    members = details(guest, "Members")
    expect(members).to_contain_text("Anna Berg")
    expect(members.get_by_role("button", name="Add people")).to_be_hidden()

    member = visit(anna, f"/chats/{harbour}")
    expect(member.locator("#timeline .message-meta .badge")).to_have_text("Guest")
    member.locator("#timeline .message-author").click()
    expect(dialog(member, "gleb").locator(".badge")).to_have_text("Guest")
    office.reload()
    expect(office.locator("#people")).to_contain_text("Guest until May 1, 2100")


def test_offboarding_shows_whom_things_go_to(open_page, admin, anna, boris, clara, harbour):
    anna.post(f"/chats/{harbour}/members", {"username": "clara"})
    page = open_page(admin.user, "/settings/people/anna")
    page.get_by_role("link", name="Offboard…").click()
    channel = page.locator("#plan li", has_text="#harbour")
    expect(channel).to_contain_text("Goes to @boris")
    page.get_by_label("Hand over to").select_option("clara")
    expect(channel).to_contain_text("Goes to @clara")
    press(page, "Offboard")
    expect(page.locator("#outcomes")).to_contain_text("now belongs to @clara")
    anna.get("/me", 401)
    assert clara.get(f"/chats/{harbour}")["role"] == "owner"


def test_the_pages_fit_a_phone_and_pass_axe(open_page, axe, admin, anna, boris, harbour):
    anna.post("/me/bots", {"username": "deploy"})
    anna.post("/me/tokens", {"name": "ci", "bot": "deploy"})
    anna.post("/delayed", {"chat_id": harbour, "text": "later", "send_at": "in 2 hours"})
    admin.patch("/site/users/boris", {"guest": True, "guest_until": "2100-05-01T00:00:00Z"})
    page = open_page(admin.user, None, reduced_motion="reduce", **PHONE)
    for path in ("anna/offboard", "boris", "boris/guest"):
        page.goto(f"/settings/people/{path}")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            axe(page)
