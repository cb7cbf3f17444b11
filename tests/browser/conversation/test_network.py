import json

from playwright.sync_api import expect

from chat.history.append import append
from chat.history.record import Body
from chat.identity.actor import Actor
from chat.messages import actions
from chat.models import ChatMember

SENDING = "**/api/v1/chats/*/messages"


def test_after_five_hundred_missed_messages_all_are_there_in_order_once(
    open_chat, anna, boris, room
):
    room.fill(60)
    follower, reader = open_chat(anna, room), open_chat(boris, room, "?at=20")
    for window in follower, reader:
        window.page.context.set_offline(True)
    expect(follower.page.locator("#connection")).to_contain_text("Connection lost")
    for number in range(61, 561):
        append(room.id, Body(text=f"message {number}"), author_id=anna.pk)
    owner = Actor(anna.pk)
    for seq in 18, 558:
        actions.edit(owner, room.id, seq, "edited meanwhile")
        actions.delete(owner, room.id, seq + 1)
    for window in follower, reader:
        window.page.context.set_offline(False)

    expect(follower.page.locator("#connection")).to_be_hidden()
    for window, seq in (follower, 558), (reader, 18):
        expect(window.message(seq)).to_contain_text("edited meanwhile")
        expect(window.message(seq + 1)).to_contain_text("This message was deleted.")
        expect(window.message(seq + 2)).to_be_in_viewport()
    expect(reader.newest_button).to_have_text("499 new messages")  # One was deleted.
    seen = set()
    while 1 not in seen:
        seqs = follower.seqs()
        assert seqs == list(range(seqs[0], seqs[-1] + 1))
        seen.update(seqs)
        follower.scroll_by(-100_000)
    assert seen == set(range(1, 561))


def test_the_reply_and_the_event_make_one_bubble_in_either_order(open_chat, anna, boris, room):
    window = open_chat(anna, room, wired=True)
    window.wire.open = False
    window.send("reply first")
    expect(window.message(1)).to_be_visible()
    window.wait_for(lambda: window.wire.holds("reply first"))
    window.wire.release()

    replies = []
    window.page.route(SENDING, lambda route: replies.append((route, route.fetch())))
    window.send("event first")
    expect(window.message(2)).to_be_visible()
    assert window.seqs() == [1, 2]
    window.wait_for(lambda: replies)
    route, response = replies[0]
    route.fulfill(response=response)

    expect(window.message(room.say(boris, "after both"))).to_be_visible()
    assert window.seqs() == [1, 2, 3]


def test_the_outbox_survives_a_reload_and_sends_once_in_order(open_chat, anna, room):
    window = open_chat(anna, room, wired=True)
    window.wire.open = False

    def store_but_lose_the_reply(route):
        route.fetch()
        route.abort()

    window.page.route(SENDING, store_but_lose_the_reply, times=1)
    window.page.context.route(SENDING, lambda route: route.abort())
    window.send("one")
    expect(window.pending).to_contain_text("Not sent yet: The server cannot be reached")
    window.send("two")
    window.send("three")
    window.page.reload()
    expect(window.pending.last).to_contain_text("three")
    assert room.texts() == ["one"]

    window.page.context.unroute_all()
    expect(window.pending).to_have_count(0)
    assert room.texts() == ["one", "two", "three"]
    assert window.seqs() == [1, 2, 3]


def test_a_waiting_message_can_be_taken_back_or_goes_out_from_another_page(open_chat, anna, room):
    window = open_chat(anna, room)
    window.page.route(SENDING, lambda route: route.abort())
    window.send("second thoughts")
    window.page.get_by_role("button", name="Take back").click()
    expect(window.field).to_have_value("second thoughts")
    expect(window.pending).to_have_count(0)

    window.send("sure now")
    window.page.goto("/")
    window.page.unroute_all()
    window.wait_for(room.texts)
    assert room.texts() == ["sure now"]


def test_a_lost_event_is_made_up_for_by_the_next_one_or_by_a_resync(open_chat, anna, boris, room):
    window = open_chat(anna, room, wired=True)
    expect(window.message(room.say(boris, "original"))).to_be_visible()

    def edit_unheard(text):
        window.wire.open = False
        actions.edit(Actor(boris.pk), room.id, 1, text)
        window.wait_for(lambda: window.wire.holds(text))
        window.wire.lose()

    edit_unheard("before the gap")
    room.say(boris, "shows the gap")
    expect(window.messages).to_contain_text(["before the gap", "shows the gap"])

    edit_unheard("before the resync")
    window.page.route("**/messages?*", lambda route: route.fulfill(status=503), times=1)
    window.wire.socket.send(json.dumps([{"type": "from_the_future"}, {"type": "resync"}]))
    expect(window.message(1)).to_contain_text("before the resync")


def test_a_socket_that_falls_silent_is_replaced_and_a_busy_one_is_kept(
    open_chat, anna, boris, room
):
    window = open_chat(anna, room, wired=True, before=lambda page: page.clock.install())
    for number in range(6):
        window.page.clock.fast_forward(40_000)
        expect(window.message(room.say(boris, f"still here {number}"))).to_be_visible()
    assert window.wire.connections == 1

    window.wire.open = False
    seq = room.say(boris, "into the void")
    window.wait_for(lambda: window.wire.holds("into the void"))
    window.wire.lose()
    window.page.clock.fast_forward("48:00:00")
    expect(window.message(seq)).to_be_visible()
    assert window.wire.connections == 2


def test_a_member_who_is_removed_leaves_the_page(open_chat, boris, room):
    window = open_chat(boris, room)
    ChatMember.objects.get(chat=room.id, user=boris).delete()
    expect(window.page).to_have_url("/")


def test_a_tab_whose_login_has_ended_goes_to_the_login_page(open_chat, anna, room):
    window = open_chat(anna, room, wired=True)
    window.page.context.clear_cookies()
    window.wire.socket.close(code=4401)
    expect(window.page).to_have_url(f"/login?next=%2Fchats%2F{room.id}")
