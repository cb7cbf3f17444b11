from hypothesis import given, settings
from hypothesis import strategies as st

from chat.history import read_marks
from chat.history.append import append
from chat.history.record import Body, Kind
from chat.history.trim import trim
from chat.messages import notices
from chat.storage import keys
from chat.storage.client import redis
from chat.unread import actions, read_all
from tests.people import channel_of
from tests.properties import seeded


def counts(caller, chat):
    summary = caller.get(f"/chats/{chat}")
    return summary["unread"], summary["mentions"]


def test_counts_follow_the_read_mark(anna, boris, chat, any_redis):
    for text in "one", "@boris two", "@channel three":
        anna.say(chat, text)
    assert (counts(anna, chat), counts(boris, chat)) == ((0, 0), (3, 2))

    for seq, left in (2, (1, 1)), (1, (1, 1)), (99, (0, 0)):
        boris.post(f"/chats/{chat}/read", {"seq": seq})
        assert counts(boris, chat) == left

    anna.say(chat, "four")
    assert counts(boris, chat) == (1, 0)


def test_what_is_pruned_deleted_or_only_a_notice_is_not_unread(anna, boris, chat, any_redis):
    for _ in range(4):
        anna.say(chat, "@boris")
    notices.post(chat, "unknown", {})
    trim(chat, 2)
    anna.delete(f"/chats/{chat}/messages/2")
    anna.patch(f"/chats/{chat}/messages/3", {"text": "never mind"})

    assert counts(boris, chat) == (2, 1)


def test_a_newcomer_starts_with_nothing_unread(anna, clara, chat, any_redis):
    anna.say(chat, "old news")
    anna.post(f"/chats/{chat}/members", {"username": "clara"})
    assert counts(clara, chat) == (0, 0)


def test_sending_leaves_unread_what_was_not_seen_and_adds_nothing(anna, boris, chat, any_redis):
    for text in "one", "@boris two":
        anna.say(chat, text)
    mine = boris.say(chat, "@channel mine")["seq"]
    assert (counts(boris, chat), boris.get(f"/chats/{chat}")["read_seq"]) == ((2, 1), 0)

    boris.post(f"/chats/{chat}/read", {"seq": 2})
    assert (counts(boris, chat), boris.get(f"/chats/{chat}")["read_seq"]) == ((0, 0), mine)


def test_a_send_with_nothing_unread_moves_the_mark(anna, boris, chat):
    boris.say(chat, "root")
    anna.say(chat, "only in the thread", thread=1)
    notices.post(chat, "unknown", {})
    seq = boris.say(chat, "next")["seq"]
    assert boris.get(f"/chats/{chat}")["read_seq"] == seq


def test_a_mention_is_not_hidden_by_many_of_other_people(anna, boris, chat):
    anna.say(chat, "@boris")
    append(chat, Body(text="@others", mentions=list(range(10**6, 10**6 + 1500))), author_id=anna.id)
    assert counts(boris, chat) == (2, 1)


def test_a_program_that_never_reads_takes_bounded_room(anna, boris, chat):
    for _ in range(1010):
        for author in anna, boris:
            append(chat, Body(text="x"), author_id=author.id)
    assert redis().zcard(keys.chat(chat).seen) == 2000


def test_marking_unread_goes_back_to_that_message_but_not_over_ones_own(
    anna, boris, chat, any_redis
):
    for person, text in (anna, "1"), (anna, "@boris 2"), (boris, "3"), (anna, "4"):
        person.say(chat, text)
    boris.post(f"/chats/{chat}/read", {"seq": 4})

    for seq, expected in (3, (2, 0)), (2, (2, 1)), (4, (2, 1)):
        boris.post(f"/chats/{chat}/unread", {"seq": seq})
        assert counts(boris, chat) == expected
    boris.post(f"/chats/{chat}/unread", {"seq": 99}, 404)


def test_marking_a_reply_unread_follows_its_thread_and_leaves_the_chat_read(anna, boris, chat):
    anna.say(chat, "root")
    reply = anna.say(chat, "reply", thread=1)["seq"]
    boris.post(f"/chats/{chat}/read", {"seq": reply})
    boris.post(f"/chats/{chat}/unread", {"seq": reply})

    summary = boris.get(f"/chats/{chat}")
    assert (summary["unread"], summary["unread_threads"]) == (0, 1)


def test_everything_is_marked_read_and_that_can_be_undone(anna, boris, chat, any_redis):
    other = channel_of(anna, boris)
    for where in chat, other:
        anna.say(where, "@boris")
    boris.say(chat, "root")
    anna.say(chat, "reply", thread=2)

    def unread():
        chats = {one["id"]: one for one in boris.get("/chats")["chats"]}
        return [(chats[id_]["unread"], chats[id_]["unread_threads"]) for id_ in (chat, other)]

    ticket = boris.post("/read-all")
    assert unread() == [(0, 0), (0, 0)]
    boris.say(chat, "mine, meanwhile")
    anna.say(other, "meanwhile")

    assert anna.post("/read-all/undo", ticket, 400)["error"]["code"] == "cannot_undo"
    for _ in range(2):
        boris.post("/read-all/undo", ticket)
        assert unread() == [(1, 1), (2, 0)]


STEPS = ["mine", "theirs", "theirs", "notice", "reply", "read", "seen", "unread", "trim", "undo"]


@settings(seeded, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 6)), max_size=25))
def test_the_count_is_of_what_was_not_seen(anna, boris, steps):
    chat = channel_of(anna, boris)
    first = last = append(chat, Body(text="root"), author_id=anna.id).seq
    theirs, texts, unseen = set(), {1}, set()
    for step, back in steps:
        seq = max(first, last - back)
        if step in {"mine", "theirs", "notice", "reply"}:
            body = Body(text="x", thread=1 if step == "reply" else None, mentions=[0])
            author = {"mine": anna.id, "notice": 0}.get(step, boris.id)
            kind = Kind.NOTICE if step == "notice" else Kind.TEXT
            last = append(chat, body, author_id=author, kind=kind).seq
            texts |= {last} if step in {"mine", "theirs"} else set()
            theirs |= {last} if step == "theirs" else set()
            unseen |= {last} & theirs
        elif step == "read":
            actions.mark_read(anna.actor, chat, seq)
            unseen = {one for one in unseen if one > seq}
        elif step == "seen":
            actions.mark_seen(anna.actor, [(chat, seq)])
            unseen -= {seq}
        elif step == "unread" and seq in texts:
            actions.mark_unread(anna.actor, chat, seq)
            unseen = {one for one in unseen if one < seq} | {seq} | {n for n in theirs if n > seq}
        elif step == "trim":
            first += trim(chat, seq)
            unseen = {one for one in unseen if one >= first}
        elif step == "undo":
            read_all.undo(anna.actor, read_all.read_all(anna.actor))
        state = read_marks.read_states(anna.id, [chat])[chat]
        assert (state.unread, state.mentions) == (len(unseen), len(unseen - {1}))
