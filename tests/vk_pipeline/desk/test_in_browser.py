import re

import pytest
from playwright.sync_api import expect

from tests.browser.presses.table import button, item
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.desk.conftest import path, png, queue, write
from vk_pipeline import replies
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
