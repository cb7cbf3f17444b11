import json

import pytest
from django.core.management import CommandError

from chat.history import read
from tests.transfer.commands import import_telegram, messages_in, texts_in
from tests.transfer.exports import as_folder, did, png, telegram_chat, wrote


def imported(folder, *messages):
    report = import_telegram(folder, telegram_chat(list(messages)))
    return report, messages_in(report["chats"][0])


def test_a_message_keeps_all_it_had(tmp_path):
    reaction = {"emoji": "❤", "count": 3, "recent": [{"from": "Борис", "from_id": "user2"}]}
    mention = {"type": "mention_name", "text": "Боря", "user_id": 2}
    report, (first, reply, _notice) = imported(
        tmp_path,
        wrote(1, ["hi ", mention], reactions=[reaction], edited_unixtime="1600000100"),
        wrote(2, "yes", 2, reply_to_message_id=1, forwarded_from="A *Paper*"),
        did(3, "pin_message", message_id=1),
    )
    assert (first["author"], first["sent_at"]) == ("anna.example", "2020-09-13T12:26:41.000+00:00")
    assert (first["text"], first["mentions"]) == ("hi @борис", [reply["author_id"]])
    assert (first["reactions"], first["edited_at"]) == (
        {"❤": ["борис"]},
        "2020-09-13T12:28:20.000+00:00",
    )
    assert list(report["details_lost"].values()) == [2]
    assert read.pinned_seqs(report["chats"][0]["id"]) == [1]
    assert reply["reply_to"]["seq"] == 1
    assert "<em>A *Paper*</em>" in reply["html"].replace("\N{WORD JOINER}", "")


def test_service_records_become_notices(tmp_path):
    _, messages = imported(
        tmp_path,
        did(-5, "create_group", title="*Team*"),
        did(1, "invite_members", members=["Борис", None]),
        did(2, "remove_members", members=["Anna Example"]),
        did(3, "edit_group_photo"),
    )
    assert {message["kind"] for message in messages} == {"notice"}
    assert [message["text"] for message in messages] == [
        r"Anna Example created “\*Team\*”.",
        "Anna Example added Борис, Deleted Account.",
        "Anna Example left.",
        "Anna Example: edit group photo",
    ]


def test_files_come_along_from_the_exports_own_folders_only(tmp_path):
    as_folder(tmp_path, {"export/photos/one.png": png(), "export/secret.txt": b"no"})
    report, (photo, *others) = imported(
        tmp_path / "export",
        wrote(1, "", photo="photos/one.png"),
        wrote(2, "", file="photos/../secret.txt"),
        wrote(3, "", file="(File not included.)", media_type="voice_message"),
        wrote(4, "", file="stickers/a.webp", sticker_emoji="🤭"),
    )
    assert [(file["name"], file["width"]) for file in photo["files"]] == [("one.png", 40)]
    assert [(each["text"], each["files"]) for each in others] == [
        ("📎 secret.txt", []),
        ("📎 voice message", []),
        ("🤭", []),
    ]
    assert (report["files"], report["files_left"]) == (1, 3)


def test_polls_places_and_contacts_are_kept_as_text(tmp_path):
    _, messages = imported(
        tmp_path,
        wrote(1, "", poll={"question": "Tea?", "answers": [{"text": "yes", "voters": 2}]}),
        wrote(2, "", location_information={"latitude": 1.5, "longitude": 2.5}, place_name="Pier"),
        wrote(3, "", contact_information={"first_name": "Cleo", "phone_number": "123"}),
    )
    assert [message["text"] for message in messages] == [
        "📊 **Tea?**\n- yes (2)",
        "📍 [Pier](https://www.openstreetmap.org/?mlat=1.5&mlon=2.5)",
        "👤 Cleo 123",
    ]


def test_times_without_a_zone_and_out_of_order(tmp_path):
    def old(number, date):
        return {"id": number, "date": date, "from": None, "from_id": 7, "text": "x"}

    records = [old(9, "2020-07-01T12:00:00"), old(4, "2020-01-01T12:00:00"), old(5, "1/2/20"), 7]
    report = import_telegram(tmp_path, telegram_chat(records), "--time-zone", "Europe/Berlin")
    messages = messages_in(report["chats"][0])
    assert [message["sent_at"][:16] for message in messages] == [
        "2020-07-01T10:00",
        "2020-01-01T11:00",
    ]
    assert (messages[0]["author_name"], report["skipped"]) == ("Deleted Account", 2)
    assert "read as Europe/Berlin" in report["notes"][0]


def test_entities_alone_are_enough(tmp_path):
    record = wrote(1, None, text_entities=[{"type": "bold", "text": "hi"}])
    assert texts_in(import_telegram(tmp_path, telegram_chat([record]))["chats"][0]) == ["**hi**"]


def test_an_export_with_no_readable_date_fails_and_says_so(tmp_path):
    with pytest.raises(CommandError, match="its date is not written as"):
        imported(tmp_path, wrote(1, "x", date="01/02/2020", date_unixtime=None))


def test_an_id_is_the_same_however_it_is_spelled(tmp_path):
    report, _ = imported(
        tmp_path, *(wrote(n, "x", from_id=id_) for n, id_ in enumerate([7, 7.0, "user7"]))
    )
    _, messages = imported(tmp_path, wrote(5, "x"), did(6, "pin_message", message_id="5"))
    assert messages[-2]["pinned"]
    assert (report["messages"], report["users"]) == (3, 1)


def test_control_characters_as_telegram_desktop_writes_them(tmp_path):
    content = json.dumps(telegram_chat([wrote(1, "a\x1b[0m\0 C:\\x1B")]))
    report = import_telegram(tmp_path, content.replace("\\u00", "\\x").replace("1b", "1B").encode())
    assert texts_in(report["chats"][0]) == ["a\x1b[0m\N{REPLACEMENT CHARACTER} C:\\x1B"]


def test_a_to_do_list_and_what_became_of_it(tmp_path):
    tasks = [{"id": 1, "text": "tea"}, {"id": 2, "text": [{"type": "bold", "text": "milk"}]}]
    _, messages = imported(
        tmp_path,
        wrote(1, "", todo_list={"title": "Shop", "others_can_append": True, "answers": tasks}),
        did(2, "todo_append_tasks", items=[{"id": 3, "text": ["jam"]}]),
        did(3, "todo_completions", completed=[1, 3], incompleted=[]),
    )
    assert [message["text"] for message in messages] == [
        "📋 **Shop**\n1. tea\n2. **milk**",
        "Anna Example: added tasks: 3. jam",
        "Anna Example: marked tasks as done: 1, 3",
    ]


def test_a_forums_topic_becomes_a_thread(tmp_path):
    _, messages = imported(
        tmp_path,
        did(5, "topic_created", title="Releases"),
        wrote(6, "in it", 2, reply_to_message_id=5),
        wrote(7, "in General"),
        wrote(8, "an answer", reply_to_message_id=6),
        did(9, "topic_edit", new_title="Ships"),
    )
    assert [(each["text"], each["thread"]) for each in messages] == [
        ("💬 **Releases**", None),
        ("in it", 1),
        ("in General", None),
        ("an answer", 1),
        ("Anna Example: renamed a topic to Ships", None),
    ]
    assert (messages[1]["reply_to"], messages[3]["reply_to"]["seq"]) == (None, 2)


def test_an_animation_comes_along(tmp_path):
    as_folder(tmp_path, {"animations/cat.mp4": b"moving"})
    _, (message,) = imported(tmp_path, wrote(1, "", file="animations/cat.mp4"))
    assert [file["name"] for file in message["files"]] == ["cat.mp4"]


def test_what_only_telegram_can_show_is_counted_with_that_reason(tmp_path):
    report, _ = imported(
        tmp_path,
        wrote(1, "", invoice_information='{"title": "Tea"}'),
        wrote(2, "look", paid_stars_amount=5),
        {"id": 3, "type": "unsupported"},
    )
    assert report["skipped_reasons"] == {
        "an invoice, which only Telegram can show": 1,
        "of a kind that Telegram Desktop could not export": 1,
    }
    assert report["details_lost"] == {"paid media, which only Telegram can show": 1}
