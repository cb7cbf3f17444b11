import json

import pytest
from django.core.management import CommandError

from chat.factories import UserFactory
from chat.models import Chat, User
from tests.transfer.commands import import_telegram, messages_in, result_of, texts_in
from tests.transfer.exports import as_folder, as_zip, did, telegram_chat, wrote

ACCOUNT = {
    "personal_information": {"user_id": 1, "first_name": "Anna", "username": "@anna"},
    "chats": {
        "list": [
            {"type": "saved_messages", "id": 1, "messages": [wrote(1, "note")]},
            telegram_chat([], "personal_chat", 3, "Nobody"),
            telegram_chat([wrote(2, "hello", 2)], "personal_chat", 2, "Борис"),
            telegram_chat(
                [wrote(1, "news") | {"from_id": "channel9"}], "public_channel", 9, "News"
            ),
        ]
    },
    "left_chats": {"list": [telegram_chat([wrote(1, "old", 2)])]},
}


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_whole_account(tmp_path, sort_keys):
    content = json.dumps(ACCOUNT, sort_keys=sort_keys, ensure_ascii=False).encode("utf-8-sig")
    path = as_zip(tmp_path / "export.zip", {"DataExport/result.json": content})
    chats = result_of("import_telegram", path)["chats"]
    assert [(chat["kind"], chat["members"], texts_in(chat)) for chat in chats] == [
        ("saved", ["anna"], ["note"]),
        ("direct", ["anna", "борис"], ["hello"]),
        ("channel", ["anna"], ["news"]),
        ("channel", ["борис"], ["old"]),
    ]
    assert list(Chat.objects.filter(private=False).values_list("title", flat=True)) == ["News"]
    assert messages_in(chats[2])[0]["author"] is None
    assert User.objects.count() == 2


def test_somebody_who_was_removed_does_not_get_back_in(tmp_path):
    records = [
        did(1, "create_group"),
        wrote(2, "bye", 2),
        did(3, "remove_members", members=["Борис"]),
    ]
    (chat,) = import_telegram(tmp_path, telegram_chat(records))["chats"]
    member = Chat.objects.get(pk=chat["id"]).members.get()
    assert (member.user.username, member.role) == ("anna.example", "owner")


def test_a_private_channel_needs_an_owner(tmp_path):
    export = telegram_chat([wrote(1, "news") | {"from_id": 100}], "private_channel")
    assert "--owner" in import_telegram(tmp_path, export)["notes"][0]
    UserFactory(username="admin")
    assert import_telegram(tmp_path, export, "--owner", "admin")["chats"][0]["members"] == ["admin"]


def test_the_other_persons_copy_of_a_direct_chat_adds_no_duplicates(tmp_path):
    annas = telegram_chat([wrote(1, "a"), wrote(2, "b", 2)], "personal_chat", 2)
    boriss = telegram_chat([wrote(51, "a"), wrote(52, "b", 2)], "personal_chat", 1)
    (chat,) = import_telegram(tmp_path, annas)["chats"]
    assert import_telegram(tmp_path, boriss)["skipped"] == 2
    assert texts_in(chat) == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "content", "given", "cause"),
    [
        ("messages.html", b"<!DOCTYPE html>", "", "Telegram's HTML export"),
        ("messages.html", b"<!DOCTYPE html>", "messages.html", "Telegram's HTML export"),
        ("channels.json", [], "", "This is a Slack export"),
        ("result.json", {"about": ""}, "", "it has no `messages`"),
        ("result.json", b"", "", "is empty"),
        ("result.json", json.dumps(ACCOUNT).encode()[:-20], "result.json", "was cut short"),
        ("result.json", {}, "absent.json", "There is no file"),
    ],
)
def test_a_wrong_file_is_named_and_nothing_is_stored(tmp_path, name, content, given, cause):
    with pytest.raises(CommandError, match=cause):
        result_of("import_telegram", as_folder(tmp_path, {name: content}) / given)
    assert not User.objects.exists()
