import gzip
import io
import json
import zipfile

import pytest
from django.core.files.storage import default_storage

from chat.accounts import erasure
from chat.files.store import path_of
from chat.history.consistency import first_fault
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.stored import moved_records
from chat.models import Block, Chat
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from retention import holds, measure
from retention.archive.write import Archive
from retention.models import SitePolicy
from tests.people import channel_of, direct_of
from tests.retention.chats import (
    as_json,
    choose,
    fill,
    notices,
    person,
    prune,
    retention,
    run,
    send_picture,
)
from tests.retention.strategies import DAY, age, count


def keep(caller, chat, seq, status=200):
    return caller.put(f"/chats/{chat}/messages/{seq}/keep", status=status)


def release(caller, chat, seq, status=200):
    return caller.delete(f"/chats/{chat}/messages/{seq}/keep", status)


def listed(caller, chat):
    return [message["seq"] for message in caller.get(f"/chats/{chat}/kept")["messages"]]


def shown(caller, chat):
    messages = caller.read(chat, "limit=200")["messages"]
    return [message["seq"] for message in messages if message["kind"] != "notice"]


def pruned(caller, chat, *args):
    """How many went, which the header and a dry run have both foretold."""
    foretold = retention(caller, chat)["would_remove"], prune("--dry-run")["removed"]
    removed = prune(*args)["removed"]
    assert foretold == (removed, removed)
    assert first_fault(chat) is None
    return removed


def kept_for_days(chat, author, *days):
    bodies = (Body(text="a decision", kept_by=author.id) for _ in days)
    times = (now_ms() - old * DAY * 1000 for old in days)
    load(chat, [Record(Kind.TEXT, time, author.id, next(bodies)) for time in times])


@pytest.fixture
def anna():
    return person(count(2), "anna")


@pytest.fixture
def boris():
    return person(count(2), "boris")


@pytest.fixture
def chat(anna, boris):
    """Anna's channel, of five messages. She has kept the first, which is Boris's picture."""
    chat = channel_of(anna, boris)
    send_picture(boris, chat, "the decision")
    keep(anna, chat, 1)
    return fill(chat, 4)


@pytest.fixture
def file(anna, chat):
    return anna.get(f"/chats/{chat}/messages/1")["files"][0]


@pytest.mark.usefixtures("any_redis")
def test_it_outlives_pruning_with_all_that_refers_to_it(anna, boris, chat, file):
    anna.put(f"/chats/{chat}/messages/1/pin")
    anna.say(chat, "a quote that goes", reply_to=1)
    anna.say(chat, "a quote", reply_to=1)
    anna.say(chat, "a reply", thread=1)

    assert pruned(anna, chat) == 5
    assert pruned(anna, chat) == 0

    assert (shown(boris, chat), listed(boris, chat)) == ([1, 7, 8], [1])
    message = boris.get(f"/chats/{chat}/messages/1")
    assert (message["kept"], message["kept_by"]) == (True, anna.user.name)
    assert (message["reply_count"], message["thread_summary"]["count"]) == (1, 1)
    assert boris.get(f"/chats/{chat}/pins")["messages"] == [message]
    assert boris.get(f"/chats/{chat}/threads/8")["root"] == message
    assert boris.get(f"/chats/{chat}/messages/7")["reply_to"]["text"] == "the decision"
    assert boris.get("/search?q=decision+is:kept")["messages"][0]["seq"] == 1
    assert boris.client.get(file["url"]).getvalue().startswith(b"\x89PNG")


def test_it_can_be_changed_and_deleted_after_it_has_left_the_list(anna, boris, chat, file):
    prune()
    path = f"/chats/{chat}/messages/1"
    boris.patch(path, {"text": "the decision, @anna"})
    anna.put(f"{path}/reactions/🎉")
    message = anna.get(path)
    assert (message["text"], message["reactions"]) == ("the decision, @anna", {"🎉": ["anna"]})
    assert first_fault(chat) is None

    boris.delete(path)

    anna.get(path, 404)
    assert not default_storage.exists(path_of(file["id"]))
    assert pruned(anna, chat) == 1
    assert moved_records(chat) == {}


def test_only_its_author_and_admins_remove_the_mark(anna, boris, chat):
    vera = person(username="vera")
    anna.post(f"/chats/{chat}/members", {"username": "vera"})
    assert "author and the channel's admins" in str(release(vera, chat, 1, 403))
    assert not release(boris, chat, 1)["kept"]
    assert keep(vera, chat, 1)["kept"]
    assert not release(anna, chat, 1)["kept"]
    assert listed(anna, chat) == []


def test_without_its_mark_it_is_hidden_at_once_and_pruned_unless_held(anna, boris, chat, file):
    prune()
    holds.place(chat, holds.Hold.ADMIN)
    release(boris, chat, 1)
    assert shown(anna, chat) == [4, 5]
    keep(anna, chat, 1, 404)
    assert pruned(anna, chat) == 0
    assert default_storage.exists(path_of(file["id"]))

    Chat.objects.get(pk=chat).policy.delete()
    assert prune("--now")["removed"] == 1
    assert not default_storage.exists(path_of(file["id"]))


def test_only_a_message_with_content_of_its_own_can_be_kept(anna, chat):
    forward = anna.post(f"/chats/{chat}/messages/1/forward", {"chat_id": chat})["seq"]
    assert "Keep that instead" in str(keep(anna, chat, forward, 403))
    anna.delete(f"/chats/{chat}/messages/2")
    keep(anna, chat, 2, 404)
    keep(anna, chat, 99, 404)


def test_a_preview_leaves_kept_messages_out(anna, boris, chat):
    choose(boris, count(1))
    preview = anna.post(f"/chats/{chat}/retention/preview", as_json(count(1)))
    assert [preview[name] for name in ("messages", "would_remove", "spared")] == [5, 3, 1]


def test_an_age_passes_it_over_with_or_without_a_prune():
    anna = person(age(DAY))
    chat = channel_of(anna)
    fill(chat, ages=[9 * DAY])
    kept_for_days(chat, anna, 8)
    fill(chat, ages=[7 * DAY, 0])

    assert (shown(anna, chat), retention(anna, chat)["expired"]) == ([2, 4], 2)
    assert anna.get(f"/chats/{chat}/kept")["expires_at"] is None
    assert pruned(anna, chat) == 2
    assert shown(anna, chat) == [2, 4]


class TestCeiling:
    def test_by_count(self, anna, boris):
        SitePolicy(ceiling_count=6).save()
        chat = fill(channel_of(anna, boris), 6)
        keep(anna, chat, 1)
        keep(anna, chat, 3)
        assert pruned(anna, chat) == 2

        fill(chat, 1)
        assert pruned(anna, chat) == 2
        assert shown(anna, chat) == [3, 6, 7]

    def test_by_age_hides_at_once_and_for_good(self):
        SitePolicy(ceiling_days=30).save()
        anna = person(age(DAY))
        chat = channel_of(anna)
        kept_for_days(chat, anna, 40, 20)
        assert listed(anna, chat) == shown(anna, chat) == [2]
        assert anna.get(f"/chats/{chat}/kept")["expires_at"]

        person(is_staff=True).patch("/site/retention", {"ceiling_days": None})
        anna.get(f"/chats/{chat}/messages/1", 404)
        assert pruned(anna, chat) == 1
        assert listed(anna, chat) == [2]

    def test_a_lower_one_is_announced_and_waits_only_where_something_is_kept(self, days_pass):
        anna = person(age(DAY), is_staff=True)
        chat, other = channel_of(anna), fill(channel_of(anna), 1)
        kept_for_days(chat, anna, 40, 10)
        prune()

        assert anna.post("/site/retention/preview", {"ceiling_days": 30})["at_stake"] == 1
        anna.patch("/site/retention", {"ceiling_days": 30})
        (notice,) = notices(anna, chat)
        assert "keeps: 30 days. As it stands, this change removes 1 message." in notice["text"]
        assert notices(anna, other) == []
        assert (pruned(anna, chat), listed(anna, chat)) == (0, [1, 2])

        days_pass(8)
        assert (pruned(anna, chat), listed(anna, chat)) == (1, [2])

    def test_a_rule_stored_by_an_earlier_release_gets_it_when_something_is_kept(self, anna):
        SitePolicy(ceiling_days=30).save()
        chat = fill(channel_of(anna), 1)
        redis().hdel(keys.chat(chat).meta, "kept_max_age")
        keep(anna, chat, 1)
        assert anna.read(chat)["kept_max_age"] == 30 * DAY


class TestDisappearingDirectChat:
    @pytest.fixture
    def chat(self, anna, boris):
        choose(anna, age(DAY))
        choose(boris, age(DAY))
        chat = direct_of(anna, boris)
        boris.say(chat, "between us")
        return chat

    def test_the_other_person_can_only_ask(self, anna, boris, chat):
        for _ in range(2):
            assert keep(anna, chat, 1, 202)["keep_asked"]
        assert listed(anna, chat) == []
        (notice,) = notices(boris, chat)
        assert f'href="/chats/{chat}?at=1"' in notice["html"]

        message = keep(boris, chat, 1)
        assert (message["kept_by"], message["keep_asked"]) == (anna.user.name, False)
        release(anna, chat, 1, 403)

    @pytest.mark.parametrize("who", ["anna", "boris"])
    def test_a_request_is_withdrawn_or_declined(self, anna, chat, who, request):
        keep(anna, chat, 1, 202)
        assert not release(request.getfixturevalue(who), chat, 1)["keep_asked"]
        declined = [one for one in notices(anna, chat) if "declined to have it kept" in one["html"]]
        assert len(declined) == (who == "boris")

    def test_an_author_who_is_blocked_can_still_take_consent_back(self, anna, boris, chat):
        keep(boris, chat, 1)
        Block.objects.create(blocker=anna.user, blocked=boris.user)
        assert not release(boris, chat, 1)["kept"]

    def test_a_chat_that_keeps_by_count_needs_no_consent(self, anna, chat):
        choose(anna, count(50))
        assert keep(anna, chat, 1)["kept"]


class TestArchives:
    def restore(self, directory):
        return json.loads(run("restore_history", "--json", directory))["chats"][0]

    def test_a_restore_takes_it_back_into_the_list_as_it_is_now(self, anna, boris, chat, tmp_path):
        keep(anna, chat, 3)
        pruned(anna, chat, "--archive-to", tmp_path)
        boris.patch(f"/chats/{chat}/messages/1", {"text": "revised"})

        assert self.restore(tmp_path)["restored"] == 1

        assert anna.texts(chat)[:3] == ["revised", "message 2", "message 3"]
        assert (listed(anna, chat), moved_records(chat), first_fault(chat)) == ([1, 3], {}, None)

    def test_what_is_deleted_later_is_in_no_archive(self, anna, boris, chat, tmp_path):
        prune("--archive-to", tmp_path)
        boris.delete(f"/chats/{chat}/messages/1")
        prune("--archive-to", tmp_path)
        archived = b"".join(gzip.decompress(one.read_bytes()) for one in tmp_path.glob("*.gz"))
        assert b"message 2" in archived
        assert b"decision" not in archived

    def test_it_is_archived_when_it_goes(self, anna, boris, chat, file, tmp_path):
        prune("--archive-to", tmp_path)
        release(boris, chat, 1)
        assert pruned(anna, chat, "--archive-to", tmp_path) == 1

        outcome = self.restore(tmp_path)

        assert (outcome["restored"], outcome["files"], outcome["gaps"]) == (3, 1, [])
        assert anna.texts(chat, "view=main")[:2] == ["the decision", "message 2"]
        assert anna.client.get(file["url"]).getvalue()
        assert first_fault(chat) is None

    def test_losing_the_mark_during_a_prune_does_not_get_it_past_the_archive(
        self, boris, chat, tmp_path, monkeypatch
    ):
        save, pending = Archive.save, [1]

        def save_and_release(*args):
            save(*args)
            while pending:
                release(boris, chat, pending.pop())

        monkeypatch.setattr(Archive, "save", save_and_release)
        assert prune("--archive-to", tmp_path)["removed"] == 3
        self.restore(tmp_path)
        assert boris.texts(chat)[0] == "the decision"


def test_one_that_is_kept_while_a_prune_runs_stays(anna, chat, monkeypatch):
    first_kept = measure.first_kept
    monkeypatch.setattr(
        measure, "first_kept", lambda *args: (first_kept(*args), keep(anna, chat, 2))[0]
    )
    assert prune()["removed"] == 1
    assert shown(anna, chat) == [1, 2, 4, 5]


def test_exports_have_it(anna, chat):
    prune()
    exported = anna.client.get(f"/api/v1/chats/{chat}/export?format=zip").getvalue()
    with zipfile.ZipFile(io.BytesIO(exported)) as files:
        first = json.loads(files.read("history.json"))["messages"][0]
        assert (first["text"], first["kept"]) == ("the decision", True)
        assert any(name.endswith("noise.png") for name in files.namelist())
    rows = anna.client.get(f"/api/v1/chats/{chat}/export?format=csv").getvalue().splitlines()
    assert rows[1].endswith(b",yes")


def test_it_outlasts_accounts_but_not_its_chat(anna, boris, chat, file):
    prune()
    erasure.erase(boris.id)
    assert listed(anna, chat) == [1]

    Chat.objects.get(pk=chat).delete()
    run("sweep_files")

    assert not redis().exists(*keys.owned_by_chat(chat))
    assert not default_storage.exists(path_of(file["id"]))
