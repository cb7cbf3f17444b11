import re

import pytest
from playwright.sync_api import expect

from chat.rooms.membership import enrol
from tests.browser.presses.table import button, item
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.desk.conftest import path, png, queue, write
from vk_pipeline import communities, replies
from vk_pipeline.desk import pictures

PHONE = {"width": 390, "height": 740}


@pytest.fixture
def desk(shop, open_page):
    def open_desk(agent, query="", **options):
        page = open_page(agent.user, f"/chats/{shop.chat_id}/desk{query}", **options)
        expect(page.locator("html")).to_have_attribute("data-live", "online")
        return page

    return open_desk


def rows(page):
    return page.locator(".queue li")


def answer_field(page):
    return page.get_by_role("textbox", name="Answer on VK")


def sent(shop):
    return [one["message"] for one in shop.vk.sent]


def test_two_agents_work_one_queue(shop, anna, boris, desk, pipeline, axe):
    pipeline.start()
    write(shop, 7, "Are you open on Sunday?", name="Vera Pavlova")
    write(shop, 8, "Where is my order?", name="Oleg Sidorov")
    pictures.keep(shop, 7, png())
    hers, his = desk(anna), desk(boris)
    for page in (hers, his):
        expect(rows(page)).to_contain_text(["Vera Pavlova", "Oleg Sidorov"])
        rows(page).first.click()
    button(hers, "Take").click()
    expect(rows(his).first).to_contain_text(f"Assigned to {anna.user.name}")

    answer_field(his).fill("No, sorry.")
    expect(hers.locator(".writers")).to_contain_text(f"{boris.user.name} is writing")
    answer_field(hers).fill("Yes, until six.")
    axe(hers)
    answer_field(hers).press("Control+Enter")
    expect(hers.get_by_role("dialog")).to_contain_text("is writing an answer too")
    button(hers, "Send anyway").click()
    expect(his.locator(".timeline")).to_contain_text("Sent to VK")

    button(his, "Send to VK").click()
    expect(his.get_by_role("dialog")).to_contain_text("since you began: “Yes, until six.”")
    expect(button(his, "Cancel")).to_be_focused()
    his.keyboard.press("Enter")
    expect(answer_field(his)).to_have_value("No, sorry.")
    expect(rows(his)).to_have_count(1)
    assert sent(shop) == ["Yes, until six."]

    button(hers, "Close").click()
    expect(his.locator(".customer")).to_contain_text("Closed")
    write(shop, 7, "And on Monday?")
    expect(rows(hers)).to_contain_text(["Where is my order?", "And on Monday?"])
    expect(hers.get_by_role("link", name="Desk: Shop")).to_contain_text("2")
    button(his, "More about this conversation").click()
    expect(his.get_by_role("menu")).to_contain_text("Are you open on Sunday?")
    item(his, "Assign…").click()
    his.get_by_role("option", name="@boris").click()
    expect(rows(hers).last).to_contain_text(f"Assigned to {boris.user.name}")


@pytest.mark.parametrize("view", ["/desk?peer=7", "?thread=1"])
def test_nothing_internal_goes_out_by_a_slip(shop, anna, open_page, pipeline, axe, view):
    pipeline.start()
    write(shop, 7)
    page = open_page(anna.user, f"/chats/{shop.chat_id}{view}", color_scheme="dark")
    note = page.get_by_role("textbox", name="Internal note")
    button(page, "Internal note").click()
    note.fill("A difficult one")
    axe(page)
    button(page, "Answer on VK").click()
    expect(answer_field(page)).to_have_value("")
    answer_field(page).press_sequentially("Hello,\nVera")
    page.reload()

    expect(button(page, "Internal note")).to_have_attribute("aria-pressed", "true")
    note.press("Enter")
    expect(page.locator(".message", has_text="A difficult one")).to_contain_text("Internal note")
    assert queue(anna, shop)[0]["state"] == "waiting"
    button(page, "Answer on VK").click()
    button(page, "Send to VK").click()
    expect(page.get_by_text("Sent to VK")).to_be_visible()
    assert sent(shop) == ["Hello,\nVera"]


def test_saved_answers_files_and_a_failure_on_a_phone(shop, anna, desk, axe):
    write(shop, 7, name="Vera Pavlova")
    page = desk(anna, viewport=PHONE)
    axe(page)
    rows(page).first.click()
    button(page, "Saved answers").click()
    button(page, "New saved answer").click()
    page.get_by_label("Title").fill("Hours")
    page.get_by_role("dialog").last.locator("textarea").fill("Until six, {name}.")
    button(page, "Save").click()
    expect(page.locator(".saved-answers")).to_contain_text("Hours")
    axe(page)
    page.get_by_role("searchbox", name="Find a saved answer").press_sequentially("hou\n")
    expect(answer_field(page)).to_have_value("Until six, Vera.")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": png()}
    page.locator(".answer-composer [name=picker]").set_input_files(file)
    expect(page.locator(".answer-composer .attachments img")).to_be_visible()
    button(page, "Send to VK").click()
    expect(page.locator(".message").last.get_by_alt_text("map.png")).to_be_visible()
    expect(page.locator(".customer")).to_contain_text("Answered")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    replies.settle(shop.chat_id, 2, "The customer has forbidden messages")
    expect(page.locator(".timeline")).to_contain_text("has forbidden messages")
    button(page, "Back to the queue").click()
    expect(rows(page)).to_contain_text(["Vera Pavlova"])


def test_a_manager_switches_sets_the_hours_and_sees_response_times(shop, anna, open_page, axe):
    shop.desk.delete()
    write(shop, 7, name="Vera Pavlova")
    write(shop, 8, name="Vera Pavlova")
    page = open_page(anna.user, f"/chats/{shop.chat_id}")
    expect(page.locator(".message:not(.continued)")).to_contain_text(["id7", "id8"])
    button(page, "Desk").click()
    button(page, "Switch to the desk").click()
    expect(rows(page)).to_contain_text(["Vera Pavlova"])

    button(page, "About this desk").click()
    item(page, "Hours and deadline").click()
    page.get_by_label("The desk has working hours").check()
    page.get_by_label("Sat", exact=True).check()
    page.get_by_label("Automatic answer").fill("We open at nine.")
    axe(page)
    button(page, "Save").click()
    wait_until(lambda: anna.get(f"/chats/{shop.chat_id}/vk/settings")["hours"])
    saved = anna.get(f"/chats/{shop.chat_id}/vk/settings")
    assert saved["hours"] == {"days": [1, 2, 3, 4, 5, 6], "start": "09:00", "end": "18:00"}
    assert saved["automatic_answer"] == "We open at nine."

    seq = anna.post(path(shop, 7, "answers"), {"text": "Yes"})["message"]["seq"]
    replies.settle(shop.chat_id, seq, "")
    button(page, "About this desk").click()
    item(page, "Response times").click()
    expect(page.locator(".response-times tr:has(.bar)")).to_have_text(re.compile(r"\d (sec|min)"))
    axe(page)

    page.goto(f"/chats/{shop.chat_id}")
    link = page.get_by_role("link", name="id8")
    expect(link).to_be_visible()
    axe(page)
    link.click()
    expect(page.locator(".customer a")).to_have_attribute("href", "https://vk.com/id8")


def holding_the_customer(page):
    """Returns the requests for a thread's customer, which get no reply."""
    held = []

    def hold(route):
        held.append(route)

    page.route("**/vk/conversations?thread=*", hold)
    return held


def test_the_desk_offers_the_answer_without_asking_for_the_customer_again(shop, anna, open_page):
    write(shop, 7)
    page = open_page(anna.user, None)
    holding_the_customer(page)
    page.goto(f"/chats/{shop.chat_id}/desk?peer=7")
    expect(answer_field(page)).to_be_focused()


def test_on_a_slow_connection_no_text_is_taken_before_its_reader_is_known(shop, anna, open_page):
    write(shop, 7)
    page = open_page(anna.user, None)
    held = holding_the_customer(page)
    page.goto(f"/chats/{shop.chat_id}?thread=1")
    wait_until(lambda: page.locator("[data-live=online]").count() and held)
    expect(page.locator("textarea[aria-controls=thread-completions]")).not_to_be_editable()
    page.route("**/vk/conversations?thread=*", lambda route: route.abort())
    held[0].abort()
    note = page.get_by_role("textbox", name="Internal note")
    expect(note).to_be_editable()
    page.unroute_all(behavior="ignoreErrors")
    write(shop, 7, "Anybody there?")
    expect(button(page, "Internal note")).to_have_attribute("aria-pressed", "true")
    expect(note).to_be_focused()


def test_an_answer_whose_reply_is_lost_leaves_the_draft_and_one_that_never_came_stays(
    shop, anna, desk
):
    write(shop, 7)
    page = desk(anna, "?peer=7")
    answer_field(page).fill("Until six.")
    page.route("**/answers", lambda route: route.abort(), times=1)
    button(page, "Send to VK").click()
    expect(page.locator(".answer-composer .alert")).to_contain_text("answers do not wait")
    expect(answer_field(page)).to_have_value("Until six.")

    page.route("**/answers", lambda route: (route.fetch(), route.abort()), times=1)
    button(page, "Send to VK").click()
    expect(answer_field(page)).to_have_value("")
    expect(button(page, "Send to VK")).to_be_enabled()
    expect(page.locator(".answer-composer .alert")).to_be_hidden()
    assert anna.texts(shop.chat_id) == ["Hello", "Until six."]


def test_a_file_that_is_added_after_a_lost_reply_is_not_dropped(shop, anna, open_page):
    write(shop, 7)
    page = open_page(anna.user, None)
    page.route_web_socket("**/events", lambda socket: None)
    page.goto(f"/chats/{shop.chat_id}/desk?peer=7")
    answer_field(page).fill("Here it is.")
    page.route("**/answers", lambda route: (route.fetch(), route.abort()), times=1)
    button(page, "Send to VK").click()
    expect(page.locator(".answer-composer .alert")).to_contain_text("cannot be reached")
    file = {"name": "map.png", "mimeType": "image/png", "buffer": png()}
    page.locator(".answer-composer [name=picker]").set_input_files(file)
    expect(page.locator(".answer-composer .attachments img")).to_be_visible()
    button(page, "Send to VK").click()
    expect(page.locator(".answer-composer .alert")).to_contain_text("An earlier version")
    expect(page.locator(".answer-composer .attachments img")).to_be_visible()


def test_the_channel_shows_who_still_waits_whatever_the_notes(shop, anna, open_page):
    first = write(shop, 7)
    anna.say(shop.chat_id, "Who knows?", thread=first)
    page = open_page(anna.user, f"/chats/{shop.chat_id}")
    expect(page.locator("html")).to_have_attribute("data-live", "online")
    sign = page.locator(".message").get_by_text("Waiting", exact=True)
    expect(sign).to_be_visible()
    anna.post(path(shop, 7, "answers"), {"text": "Yes"})
    expect(sign).to_be_hidden()
    write(shop, 7)
    expect(sign).to_be_visible()


def test_the_queue_tells_namesakes_apart_and_says_that_the_link_is_paused(shop, anna, desk, axe):
    for peer_id, name in [(7, "Vera Pavlova"), (8, "Vera Pavlova"), (9, "Oleg Sidorov")]:
        write(shop, peer_id, name=name)
    page = desk(anna)
    expect(rows(page)).to_contain_text(["id7", "id8", "Oleg"])
    expect(rows(page).last).not_to_contain_text("id9")
    communities.pause(shop, "VK error 5")
    expect(page.locator(".queue").get_by_role("status")).to_contain_text("link to VK is paused")
    axe(page)


def test_what_is_scheduled_or_deleted_says_whether_the_customer_sees_it(shop, anna, desk):
    write(shop, 7)
    sent_seq = anna.post(path(shop, 7, "answers"), {"text": "Until six."})["message"]["seq"]
    replies.settle(shop.chat_id, sent_seq, "")
    anna.post(path(shop, 7, "answers"), {"text": "Did it come?", "send_at": "in 2 hours"})
    note = {"chat_id": shop.chat_id, "thread": 1, "text": "Ask again", "send_at": "in 3 hours"}
    anna.post("/delayed", note)
    page = desk(anna, "?peer=7")
    expect(answer_field(page)).to_be_visible()
    page.get_by_text("2 scheduled messages").click()
    expect(page.locator(".scheduled-heading")).to_contain_text(["Answer on VK", "Internal note"])
    page.get_by_text("2 scheduled messages").click()

    page.locator(".message", has_text="Until six.").hover()
    button(page, "More actions").click()
    item(page, "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("It stays on VK")


def test_a_desk_that_one_is_let_into_while_offline_comes_into_the_sidebar(shop, clara, open_page):
    page = open_page(clara.user, "/")
    expect(page.locator("html")).to_have_attribute("data-live", "online")
    page.context.set_offline(True)
    expect(page.locator("html")).to_have_attribute("data-live", "offline")
    enrol(shop.chat_id, [clara.id])
    page.context.set_offline(False)
    expect(page.get_by_role("link", name="Desk: Shop")).to_be_visible()


def test_on_a_phone_no_heading_runs_into_the_text(shop, anna, open_page):
    peer_id = 123_456_789
    write(shop, peer_id, name="Анастасия Преображенская")
    seq = anna.post(path(shop, peer_id, "answers"), {"text": "Да"})["message"]["seq"]
    reason = "VK error 901: Can't send messages for users without permission"
    replies.settle(shop.chat_id, seq, reason)
    page = open_page(anna.user, f"/chats/{shop.chat_id}?thread=1", viewport=PHONE, locale="ru-RU")
    expect(page.get_by_text(reason)).to_be_visible()
    heights = page.locator(".message-meta > :visible").evaluate_all(
        "parts => parts.map((part) => part.offsetHeight)"
    )
    assert max(heights) < 30
