import pytest
from django.core.management import CommandError

from chat.models import Chat
from tests.people import Caller, channel_of
from tests.transfer.commands import import_slack, import_telegram, messages_in
from tests.transfer.exports import said, telegram_chat, wrote

SECRET = {"groups": [{"id": "G1", "name": "secret", "members": ["U1"]}]}


def said_in(chat_id):
    return [each["text"] for each in messages_in(chat_id) if each["kind"] == "text"]


@pytest.fixture
def general():
    owner = Caller("owner")
    chat_id = channel_of(owner)
    Chat.objects.filter(pk=chat_id).update(title="General")
    owner.say(chat_id, "ours")
    return chat_id


@pytest.mark.parametrize("options", [["--dry-run"], []])
def test_a_title_that_exists_gives_a_warning(tmp_path, general, options):
    notes = import_slack(tmp_path, [said(0, "theirs")], *options)["notes"]
    assert f"“General” already exists (chat {general})" in notes[0]
    assert f"--into general={general}" in notes[0]
    assert said_in(general) == ["ours"]


@pytest.mark.parametrize("argument", ["general", "#General", "{id}", "C1={id}", "general=general"])
def test_into_adds_history_and_members_to_a_channel(tmp_path, general, argument):
    into = ["--into", argument.format(id=general)]
    report = import_slack(tmp_path, [said(0, "theirs")], *into, **SECRET)
    assert (report["chats"][0]["id"], report["chats"][0]["members"]) == (
        general,
        ["owner", "anna", "boris"],
    )
    assert not any("already exists" in note for note in report["notes"])
    assert Chat.objects.get(pk=general).members.get(role="owner").user.username == "owner"

    import_slack(tmp_path, [said(0, "theirs"), said(1, "later")])
    assert said_in(general) == ["ours", "theirs", "later"]


def test_an_exports_only_channel_needs_no_name(tmp_path, general):
    chat = telegram_chat([wrote(1, "theirs")], "public_supergroup")
    import_telegram(tmp_path, chat, "--into", general)
    assert said_in(general) == ["ours", "theirs"]


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("absent", "no channel “absent” here"),
        ("absent=general", "the export has no channel called “absent”"),
        ("secret=general", "“secret” is private, and anybody can read “General”"),
    ],
)
def test_a_mistake_is_named_before_anything_is_stored(tmp_path, general, argument, cause):
    with pytest.raises(CommandError, match=cause):
        import_slack(tmp_path, [said(0, "theirs")], "--into", argument, **SECRET)
    assert Chat.objects.filter(kind="channel").count() == 1


def test_the_warnings_advice_works_after_an_import(tmp_path, general):
    (twin,) = import_slack(tmp_path, [said(0, "theirs")])["chats"]
    with pytest.raises(CommandError, match=f"Give one id: {general}, {twin['id']}"):
        import_slack(tmp_path, [], "--into", "general")
    with pytest.raises(CommandError, match=f"already been imported as chat {twin['id']}"):
        import_slack(tmp_path, [], "--into", general)
    Caller(is_staff=True).delete(f"/chats/{twin['id']}/retention/hold")
    Chat.objects.get(pk=twin["id"]).delete()
    import_slack(tmp_path, [said(0, "theirs")], "--into", general)
    assert said_in(general) == ["ours", "theirs"]
