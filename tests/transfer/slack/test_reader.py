import json
import unicodedata

import pytest
from django.core.management import CommandError

from chat.models import Chat
from tests.transfer.commands import import_slack, result_of, texts_in
from tests.transfer.exports import as_folder, as_zip, said, slack_files, slack_user

NAME = "общий-йод"
FILES = slack_files([said(0, "привет"), said(1, "two")], NAME)


def renamed(spell):
    return {spell(name): content for name, content in FILES.items()}


def saved_on_windows(content):
    text = json.dumps(content, indent="\t", sort_keys=True, ensure_ascii=False)
    return text.replace("\n", "\r\n").encode("utf-8-sig")


AS_PEOPLE_HAVE_IT = {
    "as exported": FILES,
    "wrapped": renamed("Team export/{}".format)
    | {"__MACOSX/._channels.json": b"\0\5", f"Team export/{NAME}/._2020-09-13.json": b"\0\5"},
    "decomposed": renamed(lambda name: unicodedata.normalize("NFD", name)),
    "names read as CP437": renamed(lambda name: name.encode().decode("cp437")),
    "backslashes": renamed(lambda name: name.replace("/", "\\")),
    "saved again": {name: saved_on_windows(content) for name, content in FILES.items()},
    "empty days": FILES | {f"{NAME}/2020-09-11.json": b"", f"{NAME}/2020-09-12.json": []},
}


@pytest.mark.parametrize("write", [as_zip, as_folder])
@pytest.mark.parametrize("form", AS_PEOPLE_HAVE_IT)
def test_every_form_gives_the_same(tmp_path, write, form):
    report = result_of("import_slack", write(tmp_path / "export", AS_PEOPLE_HAVE_IT[form]))
    (chat,) = report["chats"]
    assert (chat["title"], texts_in(chat), report["skipped"]) == (NAME, ["привет", "two"], 0)


def test_every_kind_of_conversation(tmp_path):
    everyone = ["U1", "U2", "U3"]
    files = slack_files(
        [],
        users=[slack_user(f"U{n}", name) for n, name in enumerate(["anna", "boris", "cleo"], 1)],
        groups=[
            {"id": "G1", "name": "old", "members": ["U2"], "creator": "U2", "is_archived": True}
            | {"topic": {"value": ""}, "purpose": {"value": "R&amp;D with <@U1>"}}
        ],
        mpims=[{"id": "G2", "name": "mpdm-1", "members": everyone}],
        dms=[
            {"id": "D1", "members": ["U1", "U2"]},
            {"id": "D2", "members": ["U1", "U1"]},
            {"id": "D3", "members": ["U2", "U3"]},
        ],
    )
    files |= {f"{name}/2020-09-13.json": [said(0, name)] for name in ("old", "mpdm-1", "D1", "D2")}
    report = result_of("import_slack", as_zip(tmp_path / "export.zip", files))

    chats = [(Chat.objects.get(pk=each["id"]), each) for each in report["chats"]]
    assert [(chat.kind, chat.private, each["members"], texts_in(each)) for chat, each in chats] == [
        ("channel", False, ["anna", "boris"], []),
        ("channel", True, ["boris"], ["old"]),
        ("group", True, ["anna", "boris", "cleo"], ["mpdm-1"]),
        ("direct", True, ["anna", "boris"], ["D1"]),
        ("saved", True, ["anna"], ["D2"]),
    ]
    old = chats[1][0]
    assert (old.archived, old.topic, old.members.get().role) == (
        True,
        "R&D with Anna Example",
        "owner",
    )
    assert not any("no private channels" in note for note in report["notes"])


def test_it_says_what_the_export_lacks(tmp_path):
    report = import_slack(tmp_path, [], **{"unlisted/2020-09-13": [said(0, "a"), said(1, "b")]})
    assert report["skipped_reasons"] == {"in the folder unlisted, which no list of chats names": 2}
    assert "no private channels and no direct chats" in report["notes"][0]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"result.json": {}}, "This is a Telegram export"),
        ({"messages.html": b"<html>"}, "Telegram's HTML export"),
        ({"export.zip": b""}, "holds another archive, export.zip"),
        ({"a/channels.json": [], "b/channels.json": []}, "several exports"),
        (FILES | {"users.json": [{"name": "anna"}]}, "users.json is not as Slack writes it"),
        (FILES | {"users.json": {}}, "users.json should hold a JSON list"),
        (FILES | {"users.json": "[]".encode("utf-16")}, "users.json is not UTF-8"),
        (FILES | {f"{NAME}/2020-09-14.json": b'[{"ts": '}, "2020-09-14.json is not valid JSON"),
    ],
)
def test_a_wrong_file_is_named_for_what_it_is(tmp_path, files, cause):
    with pytest.raises(CommandError, match=cause):
        result_of("import_slack", as_zip(tmp_path / "export.zip", files))
