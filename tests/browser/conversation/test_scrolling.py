import re
from io import BytesIO

import pytest
from playwright.sync_api import expect

from chat.files.store import store
from chat.history.append import append
from chat.history.record import Body
from chat.identity.actor import Actor
from chat.messages import actions
from chat.unread.actions import mark_read
from tests.browser.conversation.window import png

# Scrolls to one end again and again, as a reader would, and reports what each load did.
WALK = """async (upwards) => {
    const box = document.getElementById("timeline");
    const rows = () => [...box.querySelectorAll(".message")];
    const edge = () => rows().at(upwards ? 0 : -1);
    const frame = () => new Promise(requestAnimationFrame);
    const done = () => upwards ? !document.getElementById("history-top").hidden
                               : document.getElementById("newest").hidden;
    const seen = new Set();
    let [moved, most, inOrder] = [0, 0, true];
    for (;;) {
        const seqs = rows().map(row => Number(row.dataset.seq));
        seqs.forEach(seq => seen.add(seq));
        inOrder &&= seqs.every((seq, index) => seq === seqs[0] + index);
        most = Math.max(most, seqs.length);
        if (done()) return { moved, most, inOrder, seen: seen.size };
        box.scrollTop = upwards ? 0 : box.scrollHeight;
        const row = edge();
        const top = () => row.querySelector(".message-content").getBoundingClientRect().top;
        const before = top();
        while (edge() === row && !done()) await frame();
        moved = Math.max(moved, Math.abs(top() - before));
    }
}"""


def walk(window, *, upwards, total):
    report = window.page.evaluate(WALK, upwards)
    assert report["inOrder"]
    assert report["seen"] == total
    assert report["moved"] <= 1
    assert report["most"] <= 300


def test_scrolling_back_through_ten_thousand_messages_never_jumps(open_chat, anna, room):
    room.fill(10_000)
    window = open_chat(anna, room)
    expect(window.message(10_000)).to_be_in_viewport()
    walk(window, upwards=True, total=10_000)
    window.scroll_by(-100_000)
    expect(window.page.get_by_text("This is the very beginning")).to_be_in_viewport()

    window.newest_button.click()
    expect(window.message(10_000)).to_be_in_viewport()


def test_a_permalink_opens_at_its_message_and_loads_forward(open_chat, anna, room):
    room.fill(900)
    window = open_chat(anna, room, "?at=20")
    expect(window.message(20)).to_be_in_viewport(ratio=1)
    expect(window.message(20)).to_be_focused()
    walk(window, upwards=False, total=900)


def test_a_chat_opens_at_the_first_unread_and_marks_only_what_is_seen(open_chat, anna, room):
    room.fill(700, read=False)
    mark_read(Actor(anna.pk), room.id, 203)
    window = open_chat(anna, room)
    expect(window.page.locator(".divider.unread")).to_be_in_viewport()
    expect(window.page.locator(".divider.unread + .message")).to_have_attribute("data-seq", "204")
    window.wait_for(lambda: room.standing(anna).read_seq > 203)
    assert room.standing(anna).read_seq < 240

    window.page.get_by_role("button", name=re.compile(r"4\d\d new messages")).click()
    window.wait_for(lambda: room.standing(anna).unread == 0)


def test_a_reader_further_up_is_not_moved_but_told(open_chat, anna, boris, room):
    room.fill(50)
    window = open_chat(anna, room)
    window.scroll_by(-60)
    expect(window.message(room.say(boris, "followed"))).to_be_in_viewport(ratio=1)

    window.scroll_by(-500)
    reading = window.first_in_view()
    top = window.text_top(reading)
    actions.edit(Actor(anna.pk), room.id, 1, "taller\n\n" * 9)
    actions.react(Actor(boris.pk), room.id, reading - 1, "👍", on=True)
    seq = room.say(boris, "not followed")
    window.field.fill("a\nlonger\ndraft")
    expect(window.newest_button).to_have_text("1 new message")
    assert window.text_top(reading) == pytest.approx(top, abs=1)
    assert room.standing(anna).unread == 1

    window.newest_button.click()
    expect(window.message(seq)).to_be_in_viewport(ratio=1)
    expect(window.page.locator(".divider.unread + .message")).to_contain_text("not followed")
    expect(window.newest_button).to_be_hidden()


def test_images_that_load_late_move_nothing(open_chat, anna, room):
    picture = store(room.id, "tide.png", BytesIO(png(900, 500)))
    room.fill(30, body=lambda seq: Body(text=f"picture {seq}", files=[picture]))
    waiting = []

    def hold(page):
        page.route(re.compile("thumbnail"), lambda route, _request: waiting.append(route))

    window = open_chat(anna, room, "?at=15", before=hold)
    window.wait_for(lambda: len(waiting) >= 4)
    tops = [window.text_top(seq) for seq in (1, 14, 15, 16)]

    window.page.unroute_all(behavior="ignoreErrors")
    image = window.message(14).locator("img")
    expect(image).to_have_js_property("naturalWidth", picture.width)
    assert [window.text_top(seq) for seq in (1, 14, 15, 16)] == pytest.approx(tops, abs=1)


def test_a_burst_of_two_thousand_loses_nothing(open_chat, anna, boris, room):
    room.fill(60)
    follower, reader = open_chat(anna, room), open_chat(boris, room, "?at=20")
    top = reader.text_top(20)
    for number in range(2000):
        append(room.id, Body(text=f"burst {number}"), author_id=anna.pk)

    expect(follower.message(2060)).to_be_in_viewport()
    expect(reader.newest_button).to_have_text("2,000 new messages")
    assert reader.text_top(20) == pytest.approx(top, abs=1)
    assert len(reader.seqs()) <= 300
    walk(follower, upwards=True, total=2060)


def test_sending_from_far_back_returns_to_the_newest(open_chat, anna, room):
    room.fill(400)
    window = open_chat(anna, room, "?at=5")
    window.send("back to the present")
    expect(window.message(401)).to_be_in_viewport()
    expect(window.pending).to_have_count(0)
