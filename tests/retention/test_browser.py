"""The person's flows, in Chromium."""

import re
from datetime import datetime
from zipfile import ZipFile
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from chat.accounts.setup import pending_setup_path
from chat.rooms.actions import saved_chat
from chat.rooms.membership import enrol
from retention import holds
from retention.models import SitePolicy
from tests.people import channel_of, direct_of
from tests.retention.chats import (
    choose,
    fill,
    person,
    prune,
    prune_hourly,
    retention,
    send_picture,
    stored,
)
from tests.retention.strategies import DAY, age, count

MESSAGES = "#timeline .message[data-seq]"


@pytest.fixture
def open_chat(open_page):
    prune_hourly()

    def open_chat(caller, chat):
        caller.post(f"/chats/{chat}/read", {"seq": stored(chat)})
        page = open_page(caller.user, f"/chats/{chat}")
        page.wait_for_selector("html[data-live=online]")
        return page

    return open_chat


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def test_a_setting_is_previewed_chat_by_chat_before_it_is_saved(open_page, axe):
    anna, boris = person(count(2000)), person(count(20), "boris")
    direct = fill(direct_of(anna, boris), 1500)
    fill(channel_of(anna, boris, title="<b>plans</b>"), 1300)
    page = open_page(anna.user, "/settings/history")
    preview = page.locator("#history-preview")

    page.get_by_role("radio", name="By count").check()
    page.get_by_label("Number of messages").fill("1.5")
    expect(preview).to_contain_text("Enter a whole number")
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    page.get_by_label("Number of messages").fill("1,200")
    expect(preview).to_contain_text("This change removes 400 messages.")
    expect(preview.get_by_role("row", name="boris")).to_contain_text("300")
    expect(preview.get_by_role("row", name="<b>plans</b>")).to_contain_text("100")
    axe(page)
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("400 messages")
    assert anna.get("/me/settings")["history"]["value"] == 2000
    press(page, "Save and remove")

    expect(page.locator("#toasts")).to_contain_text("Saved.")
    assert (prune("--now")["removed"], stored(direct)) == (400, 1201)


def test_an_age_is_shown_in_its_unit_and_a_setting_can_be_cleared(open_page):
    anna = person(age(36 * 3600))
    page = open_page(anna.user, "/settings/history")
    expect(page.get_by_role("textbox", name="Age")).to_have_value("36")

    page.get_by_label("Unit of the age").select_option(label="days")
    with page.expect_response("**/me/settings"):
        press(page, "Save")
    assert anna.get("/me/settings")["history"] == {"type": "age", "value": 36 * DAY}

    page.get_by_role("radio", name="The site's default").check()
    with page.expect_response("**/me/settings"):
        press(page, "Save")
    assert anna.get("/me/settings")["history"] is None


def test_the_header_follows_the_rule_and_an_override_is_set_there(open_chat, axe):
    anna, boris = person(age(DAY), "anna"), person(count(500))
    chat = fill(direct_of(anna, boris), 9)
    page = open_chat(boris, chat)
    header = page.locator("#retention-rule")
    expect(header).to_contain_text("Keeps the last 500 messages")
    expect(header).to_contain_text("your setting and anna's differ in type")

    header.click()
    press(page, "Change: Your setting for this chat")
    page.get_by_role("radio", name="By count").check()
    page.get_by_label("Number of messages").fill("4")
    expect(page.get_by_role("dialog").last).to_contain_text("This change removes 5 messages.")
    axe(page)
    press(page, "Save")

    expect(page.get_by_role("dialog").first).to_contain_text("The next prune removes 5 messages.")
    expect(page.locator("#timeline")).to_contain_text("This chat now keeps the last 4 messages")
    choose(anna, count(7))
    expect(header).to_contain_text("Keeps the last 7 messages")


def test_an_owner_is_warned_of_a_newcomers_rule_holds_the_channel_then_confirms(open_chat, axe):
    anna = person(age(3650 * DAY))
    chat = fill(channel_of(anna), 1100)
    page = open_chat(anna, chat)
    dialog = page.get_by_role("dialog").first

    enrol(chat, [person().id])
    expect(page.locator("#timeline")).to_contain_text("this change removes 100 messages")
    page.locator("#retention-rule.pending").click()
    expect(dialog.get_by_role("link", name="Export the history")).to_be_visible()
    axe(page)
    press(page, "Put on hold")
    expect(dialog).to_contain_text("its owner has put it on hold")
    press(page, "Lift the hold")
    expect(page.get_by_role("dialog").last).to_contain_text("This change removes 100 messages.")
    press(page, "Lift the hold")
    expect(dialog).to_contain_text("its hold has been lifted")
    expect(dialog).not_to_contain_text(re.compile("has put it on hold|On hold"))
    press(page, "Apply now")
    expect(page.get_by_role("dialog")).to_have_count(2)
    press(page, "Apply now")

    expect(dialog).to_contain_text("The next prune removes 100 messages.")
    assert prune()["removed"] == 100


def test_both_people_lift_an_imported_chats_hold(open_chat):
    anna, boris = person(username="anna"), person()
    chat = direct_of(anna, boris)
    holds.hold_imported(fill(chat, 3))
    page = open_chat(boris, chat)
    page.locator("#retention-rule").click()

    anna.delete(f"/chats/{chat}/retention/hold")
    expect(page.get_by_role("dialog")).to_contain_text("anna has agreed, and is waiting for you.")
    press(page, "Lift the hold")
    press(page.get_by_role("dialog", name="Lift the hold?"), "Lift the hold")

    expect(page.get_by_role("dialog").first).to_contain_text("Export the history")
    assert not retention(anna, chat)["held"]


def test_a_prune_takes_messages_off_an_open_screen_and_the_top_says_why(open_chat):
    anna = person(count(5))
    chat = fill(channel_of(anna), 300)
    page = open_chat(anna, chat)
    expect(page.get_by_text("message 290", exact=True)).to_be_attached()

    prune()

    expect(page.locator(MESSAGES)).to_have_count(5)
    page.locator("#timeline").hover()
    page.mouse.wheel(0, -5000)
    expect(page.get_by_text("the rule that this chat keeps the last 5 messages")).to_be_visible()
    expect(page.locator("#timeline .spinner:visible")).to_have_count(0)


def test_a_disappearing_message_leaves_an_open_tab_without_a_prune(open_chat):
    anna, boris = person(age(4)), person(age(4))
    chat = direct_of(anna, boris)
    page = open_chat(boris, chat)

    anna.say(chat, "now you see it")

    expect(page.locator(MESSAGES)).to_contain_text("now you see it")
    expect(page.locator(MESSAGES)).to_have_count(0)
    expect(page.locator("#history-top")).to_contain_text("keeps messages for 4 seconds")
    assert stored(chat) == 1


@pytest.mark.parametrize(("answer", "automatic"), [("members' settings", True), ("All of", False)])
def test_the_first_start_asks_how_history_is_kept(open_page, answer, automatic):
    page = open_page(path=pending_setup_path())
    expect(page.get_by_role("group")).to_contain_text("1,000 messages")

    page.locator("[name=username]").fill("root")
    for field in page.locator("[type=password]").all():
        field.fill("a long and unusual phrase")
    page.get_by_role("radio", name=answer).check()
    press(page, "Create the administrator")

    page.wait_for_selector("#sidebar")
    assert SitePolicy.objects.get().automatic is automatic


def test_the_header_says_what_really_happens_while_nothing_prunes_by_itself(open_chat, axe):
    SitePolicy.objects.update(automatic=False)
    anna = person()
    page = open_chat(anna, fill(channel_of(anna), 1030))
    header = page.locator("#retention-rule")

    expect(header.locator(".truncate")).to_have_text(
        ["Keeps everything", "If pruned by hand: keeps the last 1,000 messages"]
    )
    header.click()

    expect(page.get_by_role("dialog")).to_contain_text("so this chat keeps everything.")
    expect(page.get_by_role("dialog")).to_contain_text("A prune now would remove 30 messages.")
    axe(page)


def test_ticking_hourly_pruning_in_admin_is_previewed_and_warned_of(open_chat, open_page, axe):
    SitePolicy.objects.update(automatic=False)
    anna = person(count(5))
    chat = fill(channel_of(anna, title="plans"), 30)
    reader = open_chat(anna, chat)
    root = person(is_staff=True, is_superuser=True)
    page = open_page(root.user, "/admin/retention/sitepolicy/")

    page.get_by_label("Prune every hour").check()
    press(page, "Save")
    expect(page.locator("#content")).to_contain_text("this change removes 25 messages")
    expect(page.get_by_role("row", name="plans")).to_contain_text("keeps the last 5 messages")
    assert not SitePolicy.current().automatic
    axe(page)
    press(page, "Save, and tell the chats")

    expect(reader.locator("#timeline")).to_contain_text("Hourly pruning has been switched on.")
    expect(reader.locator("#retention-rule.pending")).to_contain_text("keeps the last 5 messages")
    assert prune("--scheduled")["removed"] == 0
    reader.locator("#retention-rule").click()
    expect(reader.get_by_role("dialog")).to_contain_text(
        "Hourly pruning has not begun in this chat"
    )


def test_a_warning_raises_a_badge_gives_the_readers_date_and_exports_the_files(open_page):
    prune_hourly()
    anna, boris = person(count(50)), person(count(1))
    boris.patch("/me/settings", {"time_zone": "Pacific/Kiritimati"})
    chat = channel_of(anna, boris)
    send_picture(boris, chat)
    boris.say(chat, "stays")
    page = open_page(boris.user, "/search", locale="en-GB")
    page.wait_for_selector("html[data-live=online]")
    row = page.locator(f"#sidebar a[href='/chats/{chat}']")

    choose(anna, count(1))
    expect(row.locator("[data-count=unread]")).to_have_text("1")
    row.click()

    due = datetime.fromisoformat(retention(anna, chat)["pending"]["effective_at"])
    local = due.astimezone(ZoneInfo("Pacific/Kiritimati"))
    notice = page.locator("#timeline [data-kind=notice]")
    expect(notice).to_contain_text(f"From {local.day} {local:%B %Y} at {local:%H:%M} this chat")
    with page.expect_download() as download:
        notice.get_by_role("link", name="Export the history").click()
    assert any(name.endswith("/noise.png") for name in ZipFile(download.value.path()).namelist())


def test_an_open_tab_follows_the_end_of_a_grace_period(open_chat, settings):
    anna = person(count(50))
    chat = fill(channel_of(anna), ages=[40 * DAY, 40 * DAY, 0])
    page = open_chat(anna, chat)
    expect(page.get_by_text("message 1", exact=True)).to_be_visible()
    settings.TIDECHAT_RETENTION_GRACE_DAYS = 3 / DAY

    choose(anna, age(30 * DAY))

    expect(page.locator("#retention-rule:not(.pending)")).to_contain_text("for 30 days")
    expect(page.get_by_text("message 1", exact=True)).to_have_count(0)
    expect(page.get_by_text("message 3", exact=True)).to_be_visible()


def test_loosening_a_disappearing_chat_removes_nothing(open_chat):
    anna = person(age(DAY))
    page = open_chat(anna, fill(direct_of(anna, person(age(DAY))), ages=[2 * DAY] * 33 + [0]))
    page.locator("#retention-rule").click()

    press(page, "Change: Your setting for this chat")
    page.get_by_role("radio", name="By age").check()

    expect(page.get_by_role("dialog").last).to_contain_text("keeps messages for 30 days")
    expect(page.get_by_role("dialog").last).to_contain_text("This change removes nothing.")
    expect(page.get_by_role("dialog").filter(has_text=" 33 ")).to_have_count(0)


def test_saved_messages_under_a_ceiling_do_not_promise_for_ever(open_chat):
    SitePolicy.objects.update(ceiling_days=30)
    anna = person()
    page = open_chat(anna, saved_chat(anna.id).pk)
    page.locator("#retention-rule").click()

    press(page, "Change: Your setting for this chat")

    expect(page.get_by_role("radio", checked=True)).to_have_accessible_name(
        re.compile("As much as this site allows.*keeps messages for 30 days")
    )


@pytest.mark.parametrize("locale", ["en-US", "ru-RU"])
def test_the_rule_is_in_words_on_a_phone(open_page, axe, locale):
    prune_hourly()
    anna = person(count(500))
    narrow = {"viewport": {"width": 390, "height": 800}, "locale": locale}
    page = open_page(anna.user, f"/chats/{channel_of(anna)}", **narrow)

    words = page.locator("#retention-rule .truncate").first

    expect(words).to_contain_text("500")
    expect(words).to_be_in_viewport(ratio=1)
    assert words.evaluate("words => words.scrollWidth <= words.clientWidth")
    axe(page)


@pytest.mark.parametrize("step", ["leave", "remove"])
def test_leaving_or_removing_says_what_the_chat_would_lose(open_chat, step):
    owner, keeper = person(count(5)), person(count(100), "keeper")
    chat = fill(channel_of(owner, keeper), 30)
    page = open_chat(keeper if step == "leave" else owner, chat)
    press(page, "Chat details")

    if step == "leave":
        press(page, "Leave")
    else:
        press(page, "Members")
        press(page, "Actions for keeper")
        page.get_by_role("menuitem", name="Remove from this chat").click()

    expect(page.get_by_role("dialog").last).to_contain_text("This change removes 25 messages.")


def test_adding_somebody_whose_setting_costs_messages_asks_first(open_chat):
    owner, _newcomer = person(age(3650 * DAY)), person(count(5), "newcomer")
    chat = fill(channel_of(owner), 1030)
    page = open_chat(owner, chat)
    for name in ("Chat details", "Members", "Add people"):
        press(page, name)
    page.get_by_role("combobox").fill("newcomer,")
    question = page.get_by_role("dialog", name="Add them all the same?")

    press(page, "Add")
    expect(question).to_contain_text("This change removes 30 messages.")
    press(question, "Cancel")
    expect(page.get_by_role("alert")).to_contain_text("Nobody has been added.")
    assert retention(owner, chat)["pending"] is None
    press(page, "Add")
    press(question, "Add them")

    expect(page.locator("#timeline")).to_contain_text("this change removes 30 messages")


def test_a_rule_that_could_not_be_read_is_asked_for_again(open_page):
    anna = person(count(2000))
    chat = channel_of(anna)
    page = open_page(anna.user, None)
    rule = "**/chats/*/retention"
    page.route(rule, lambda route: route.fulfill(status=503))
    page.goto(f"/chats/{chat}")
    page.wait_for_selector("html[data-live=online]")
    page.wait_for_timeout(1500)  # Until what follows connecting has been refused too.

    page.unroute(rule)
    expect(page.locator("#retention-rule")).to_contain_text("Keeps", timeout=15_000)
