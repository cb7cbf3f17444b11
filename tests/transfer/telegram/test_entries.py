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
    assert (report["messages"], report["users"]) == (3, 1)
