import io
import json
import zipfile

from chat.files.store import store
from chat.history.append import append
from chat.history.record import Body
from tests.people import Caller, channel_of


def test_it_holds_all_of_ones_own_and_nothing_of_others():
    anna, boris = Caller("anna", email="anna@example.com"), Caller("boris")
    kept, left = channel_of(anna, boris), channel_of(boris, anna, private=True)
    boris.say(left, "words of another")
    anna.say(left, "my answer", reply_to=1)
    anna.put(f"/chats/{left}/messages/1/reactions/🎉")
    anna.delete(f"/chats/{left}/members/anna")
    append(
        kept, Body(files=[store(kept, "../../notes.txt", io.BytesIO(b"mine"))]), author_id=anna.id
    )
    anna.post("/delayed", {"chat_id": kept, "text": "later", "send_at": "tomorrow 08:00"})
    anna.put("/me/blocks/boris")

    archive = zipfile.ZipFile(io.BytesIO(anna.client.get("/api/v1/me/export").getvalue()))
    account = json.loads(archive.read("account.json"))
    upload, reaction, answer = json.loads(archive.read("history.json"))
    assert (account["profile"]["email"], account["blocked"]) == ("anna@example.com", ["boris"])
    assert [chat["id"] for chat in account["chats"]] == [kept]
    assert account["scheduled"][0]["text"] == "later"
    assert (reaction["emoji"], answer["text"]) == ("🎉", "my answer")
    (path,) = upload["files"]
    assert (archive.read(path), path.count("/")) == (b"mine", 2)
    everything = b"".join(archive.read(name) for name in archive.namelist())
    assert b"words of another" not in everything and b"password" not in everything
