"""Every release must open what earlier ones saved. docs/backup.md says how to add a release."""

import os
import tomllib
from pathlib import Path

import httpx
from django.conf import settings

from chat.factories import UserFactory
from tests.delayed.schedule import upload
from tests.people import Caller, channel_of, direct_of

RELEASES = Path(__file__).with_name("releases")


def save_this_release(command):
    anna, boris = Caller("anna", display_name="Анна 🌊"), Caller("boris")
    anna.patch(
        "/me/settings", {"time_zone": "Europe/Berlin", "history": {"type": "count", "value": 50}}
    )
    chat = channel_of(anna, boris, title="harbour", private=True)
    direct_of(anna, boris)
    anna.say(chat, "frist")
    anna.patch(f"/chats/{chat}/messages/1", {"text": "first"})
    boris.put(f"/chats/{chat}/messages/1/reactions/👍")
    anna.put(f"/chats/{chat}/messages/1/pin")
    boris.say(chat, "@anna привет", reply_to=1, files=[upload(boris, chat)["id"]])
    boris.delete(f"/chats/{chat}/messages/{boris.say(chat, 'oops')['seq']}")
    later = {"text": "later", "repeat": "FREQ=YEARLY"}
    anna.post("/delayed", later | {"chat_id": chat, "send_at": "in 300 days"})
    UserFactory(username="deleted", id=9000).delete()
    project = tomllib.loads((settings.BASE_DIR / "pyproject.toml").read_text())["project"]
    path = RELEASES / f"{project['version']}.zip"
    path.unlink(missing_ok=True)
    command("backup", path)


def test_the_backup_of_each_release_opens(new_install, command, settings):
    if os.environ.get("TIDECHAT_TEST_SAVE_RELEASE"):
        settings.SECRET_KEY = "set by hand, and so left out of the backup"
        save_this_release(command)
    archives = sorted(RELEASES.glob("*.zip"))
    assert archives
    for archive in archives:
        install = new_install()
        install.python("from ops.stores import schema; schema.rebuild_at([])")
        install.manage("restore", archive)
        check(install)


def check(install):
    headers = {"Authorization": f"Bearer {install.manage('create_token', 'anna').out.strip()}"}
    with httpx.Client(
        base_url=install.web().url, headers=headers, trust_env=False, timeout=60
    ) as web:

        def get(path):
            return web.get(f"/api/v1{path}").raise_for_status().json()

        assert get("/me/settings")["history"] == {"type": "count", "value": 50}
        (chat,) = (one["id"] for one in get("/chats")["chats"] if one["title"] == "harbour")
        history = get(f"/chats/{chat}/messages")["messages"]
        first, reply, deleted = (one for one in history if one["kind"] != "notice")
        assert (first["text"], first["author_name"], first["pinned"]) == ("first", "Анна 🌊", True)
        assert first["reactions"] == {"👍": ["boris"]} and first["edited_at"]
        assert (reply["text"], reply["reply_to"]["text"]) == ("@anna привет", "first")
        assert web.get(reply["files"][0]["url"]).content == b"the contents"
        assert deleted["kind"] == "deleted"
        assert [one["text"] for one in get("/delayed")["delayed"]] == ["later"]
        sent = web.post(f"/api/v1/chats/{chat}/messages", json={"text": "next"}).json()
        assert sent["seq"] == history[-1]["seq"] + 1
        newcomer = {"username": "carla", "password": "a long new password"}
        assert web.post("/api/v1/users", json=newcomer).json()["id"] > 9000
