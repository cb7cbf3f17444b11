import pytest
from playwright.sync_api import expect

from chat.accounts import erasure
from chat.models import UserSettings
from tests.browser.rooms.shell import details, dialog, expect_chat, press, row
from tests.chat.accounts.conftest import PASSWORD, with_password
from tests.people import Caller, channel_of, direct_of


@pytest.fixture
def alerts(boris, harbour):
    boris.post(f"/chats/{harbour}/webhooks", {"name": "alerts"})
    boris.post("/me/bots", {"username": "deploy"})
    boris.post(f"/chats/{harbour}/members", {"username": "deploy"})


@pytest.mark.usefixtures("alerts")
def test_deactivating_lists_what_stops_and_offers_to_hand_it_over(visit, axe, anna, harbour):
    page = visit(Caller(is_staff=True), "/settings/people/boris", reduced_motion="reduce")
    listed = page.locator("#dependents li")
    expect(listed).to_contain_text(["Bot @deploy", "Webhook “alerts” in #harbour", "API token"])
    press(page, "Deactivate")
    expect(listed).to_contain_text(["Stopped"] * 3)
    axe(page)
    page.get_by_label("Hand them over to").fill("anna")
    press(page, "Hand over")
    expect(page.locator("#toasts")).to_contain_text("“alerts” in #harbour: now belongs to @anna")
    expect(listed).to_have_count(1)
    assert not anna.get(f"/chats/{harbour}/webhooks")["webhooks"][0]["stopped"]


@pytest.mark.usefixtures("alerts")
def test_removing_warns_and_a_stopped_webhook_is_marked_and_taken_over(visit, anna, harbour):
    page = visit(anna, f"/chats/{harbour}")
    box = details(page, "Members")
    press(box, "Actions for Boris Lind")
    box.get_by_role("menuitem", name="Remove from this chat").click()
    question = dialog(page, "Remove Boris Lind?")
    expect(question.get_by_role("listitem")).to_have_text(["Bot @deploy", "Webhook “alerts”"])
    press(question, "Remove")
    press(box, "About")
    press(box, "Webhooks")
    webhook = dialog(page, "Webhooks").get_by_role("listitem")
    expect(webhook).to_contain_text("Stopped")
    press(webhook, "Take over")
    press(dialog(page, "Take over “alerts”?"), "Take over")
    expect(webhook).to_contain_text("Added by anna")
    expect(webhook).not_to_contain_text("Stopped")


@pytest.mark.usefixtures("alerts")
def test_deleting_ones_account_is_confirmed_and_the_next_login_starts_at_home(visit, anna, boris):
    with_password(anna)
    page = visit(with_password(boris), "/settings/security/delete")
    expect(page.locator("#dependents")).to_contain_text("Webhook “alerts”")
    page.get_by_label("Hand them over to").fill("anna")
    page.get_by_label("Current password").fill(PASSWORD)
    press(page, "Delete my account")
    expect(page.get_by_role("status")).to_have_text("Your account is deleted.")
    page.get_by_label("Username").fill("anna")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    page.wait_for_url("/")
    assert [bot["username"] for bot in anna.get("/me/bots")["bots"]] == ["deploy"]


def test_a_direct_chat_says_that_the_other_person_has_gone(visit, anna, boris):
    page = visit(anna, f"/chats/{direct_of(anna, boris)}")
    Caller(is_staff=True).patch("/site/users/boris", {"is_active": False})
    expect(page.locator("#chat-header")).to_contain_text("Deactivated")
    erasure.erase(boris.id)
    expect(page.get_by_text("The other person's account is deleted.")).to_be_visible()
    expect(page.locator("#composer-text")).to_be_hidden()


def test_the_last_member_is_told_so_and_owns_the_channel_on_coming_back(visit, anna):
    chat = channel_of(anna, title="tides")
    page = visit(anna, f"/chats/{chat}")
    press(details(page), "Leave")
    question = dialog(page, "Leave tides?")
    expect(question).to_contain_text("The next person to join becomes the owner.")
    press(question, "Leave")
    press(page, "Join tides")
    expect_chat(page, "tides")
    expect(details(page, "Members").get_by_role("listitem")).to_contain_text("Owner")


def test_a_bot_with_a_persons_name_is_marked_everywhere(visit, anna, boris, harbour):
    bot = Caller("helper", is_bot=True, display_name="Boris Lind")
    boris.post(f"/chats/{harbour}/members", {"username": "helper"})
    boris.say(harbour, "the person")
    bot.say(harbour, "the program")
    direct = direct_of(bot, anna)
    page = visit(anna, f"/chats/{harbour}")
    expect(page.locator("#timeline .message", has_text="the program")).to_contain_text("Bot")
    expect(page.locator("#timeline .message", has_text="the person")).not_to_contain_text("Bot")
    expect(row(page, direct)).to_contain_text("Bot")
    page.locator("#composer-text").press_sequentially("@help")
    expect(page.get_by_role("option", name="helper")).to_contain_text("Bot")
    page.locator("#composer-text").clear()
    page.keyboard.press("Control+k")
    expect(page.get_by_role("option", name="helper")).to_contain_text("Bot")
    page.keyboard.press("Escape")
    press(page, "New chat")
    expect(page.get_by_role("option", name="helper")).to_contain_text("Bot")


def test_the_other_persons_stored_zone_cannot_break_the_chat(visit, anna, boris):
    UserSettings.objects.create(user=boris.user, time_zone="Factory")
    page = visit(anna, f"/chats/{direct_of(anna, boris)}")
    expect_chat(page, "Boris Lind")
    expect(details(page)).to_contain_text("@boris")
