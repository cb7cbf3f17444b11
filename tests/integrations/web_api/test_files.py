import pytest
from django.core.files.storage import default_storage
from django.test import Client

from chat.files import store
from chat.files.sweep import sweep
from tests.integrations.bots import Bot

pytestmark = pytest.mark.usefixtures("any_redis")


def upload(bot):
    asked = bot.slack("files.getUploadURLExternal", filename="report.csv", length=3)
    for status in (200, 404):
        assert Client().post(asked["upload_url"], b"a,b", "text/csv").status_code == status
    return [{"id": asked["file_id"]}]


def test_a_file_is_shared_once_by_its_uploader_and_goes_with_its_message(anna, bot, room, channel):
    share = {"files": upload(bot), "channel_id": channel}
    assert Bot().error("files.completeUploadExternal", files=share["files"]) == "file_not_found"
    (file,) = bot.slack("files.completeUploadExternal", **share, initial_comment="*Q3*")["files"]
    assert bot.error("files.completeUploadExternal", **share) == "file_not_found"
    assert file["id"] == share["files"][0]["id"] and anna.texts(room) == ["**Q3**"]
    assert bot.client.get(file["url_private"]).getvalue() == b"a,b"

    bot.slack("chat.delete", channel=channel, ts=bot.history(channel)[0]["ts"])
    assert not default_storage.exists(store.path_of(file["id"][1:].lower()))


def test_only_what_was_never_shared_is_swept(bot, channel, monkeypatch):
    monkeypatch.setattr(store, "UNSENT_SECONDS", 0)
    upload(bot)
    shared = bot.slack("files.completeUploadExternal", files=upload(bot), channel_id=channel)
    assert sweep() == 1
    assert bot.client.get(shared["files"][0]["url_private"]).getvalue() == b"a,b"


def test_a_file_over_the_limit_is_refused_before_it_is_sent(bot):
    asked = {"filename": "a", "length": store.max_upload_bytes() + 1}
    assert bot.error("files.getUploadURLExternal", **asked) == "file_upload_size_restricted"
