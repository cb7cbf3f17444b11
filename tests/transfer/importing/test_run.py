import pytest
from django.core.management import CommandError
from django.db import connections

from chat.history import read
from chat.history.span import span
from chat.models import Chat, ChatMember, User
from chat.storage import keys
from chat.storage.client import redis
from retention import holds
from tests.people import Caller, direct_of
from tests.transfer.commands import import_slack, messages_in, run, texts_in
from tests.transfer.exports import as_folder, said, slack_files, telegram_chat, ts, wrote
from transfer.importing import loader


def test_a_later_export_adds_only_what_is_new_to_a_chat_in_use(tmp_path):
    anna, boris = Caller("anna"), Caller("boris")
    mapped = ["--map", "U1=anna", "--map", "U2=boris"]
    (chat,) = import_slack(tmp_path, [said(1, "one"), said(2, "two")], *mapped)["chats"]
    assert boris.get(f"/chats/{chat['id']}")["unread"] == 0
    anna.delete(f"/chats/{chat['id']}/messages/2")
    anna.say(chat["id"], "said here")

    later = [said(0, "earlier"), said(1, "one"), said(2, "two"), said(3, "re", thread_ts=ts(1))]
    report = import_slack(tmp_path, later)
    assert (report["messages"], report["already_imported"], report["new_users"]) == (2, 2, 0)
    assert texts_in(chat) == ["one", "", "said here", "earlier", "re"]
    reply = messages_in(chat)[-1]
    assert (reply["thread"], reply["sent_at"][:19]) == (1, "2020-09-13T12:26:43")
    assert [each.get(f"/chats/{chat['id']}")["read_seq"] for each in (anna, boris)] == [5, 2]
    assert import_slack(tmp_path, later)["messages"] == 0


def test_a_reply_finds_its_original_though_somebody_writes_meanwhile(tmp_path, monkeypatch):
    anna = Caller("anna")
    build = loader.Loader._batch

    def interrupted(self, first_seq):
        if first_seq == 1:
            anna.say(Chat.objects.get().pk, "meanwhile")
        return build(self, first_seq)

    monkeypatch.setattr(loader.Loader, "_batch", interrupted)
    report = import_slack(
        tmp_path, [said(0, "q"), said(1, "a", thread_ts=ts(0))], "--map", "U1=anna"
    )
    messages = messages_in(report["chats"][0])
    assert messages[messages[2]["thread"] - 1]["text"] == "q"


def test_a_direct_chat_goes_into_the_one_that_exists(tmp_path):
    anna, boris = Caller("anna"), Caller("boris")
    chat_id = direct_of(anna, boris)
    files = {"dms": [{"id": "D1", "members": ["U1", "U2"]}], "D1/2020-09-13": [said(0, "old")]}
    import_slack(tmp_path, [], "--map", "anna=anna", "--map", "boris=boris", **files)
    assert boris.texts(chat_id) == ["old"]
    holds.lift(anna.actor, chat_id)
    assert holds.is_held(chat_id)
    holds.lift(boris.actor, chat_id)
    assert not holds.is_held(chat_id)


def test_a_prune_does_not_undo_it_and_a_rerun_does_not_undo_the_prune(tmp_path):
    anna = Caller("anna")
    messages = [said(second, "old") for second in range(1100)]
    report = import_slack(tmp_path, messages, "--map", "U1=anna")
    chat_id = report["chats"][0]["id"]
    assert any("start on hold" in note for note in report["notes"])
    run("prune_history", "--now")
    assert span(chat_id).first_stored == 1

    holds.lift(anna.actor, chat_id)
    run("prune_history", "--now")
    ChatMember.objects.filter(user__username="boris").delete()
    report = import_slack(tmp_path, messages)
    assert span(chat_id).first_stored > 100
    assert (report["messages"], report["chats"][0]["members"]) == (0, ["anna"])
    assert not holds.is_held(chat_id)

    anna.delete(f"/chats/{chat_id}")
    assert not redis().exists(keys.imported(chat_id))


def test_a_dry_run_tells_the_same_and_stores_nothing(tmp_path):
    messages = [said(0, "hi <@U2>"), said(1, "")]
    keys_before = set(redis().scan_iter())
    dry = import_slack(tmp_path, messages, "--dry-run")
    assert (User.objects.count(), Chat.objects.count()) == (0, 0)
    assert set(redis().scan_iter()) == keys_before
    real = import_slack(tmp_path, messages)
    for name in ("messages", "users", "new_users", "skipped_reasons"):
        assert dry[name] == real[name]
    assert dry["chats"] == [real["chats"][0] | {"id": None}]
    assert import_slack(tmp_path, messages, "--dry-run")["messages"] == 0


def test_the_summary_for_people(tmp_path):
    summary = run("import_slack", as_folder(tmp_path, slack_files([said(0, "a"), said(1, "")])))
    for part in ("general", "messages: 1", "1: no content", "on hold", "claim_links"):
        assert part in summary
    assert "single sign-on" not in summary


def test_the_summary_says_who_needs_no_claim_link(tmp_path, settings):
    settings.TIDECHAT_OIDC_ISSUER = "https://id.example.com"
    summary = run("import_slack", as_folder(tmp_path, slack_files([said(0, "a")])))
    assert "single sign-on need no link" in summary


def test_killed_half_way_it_resumes_without_duplicates(tmp_path, spawn):
    total = 30_000
    records = [wrote(n, f"m{n}", reply_to_message_id=n // 2) for n in range(1, total + 1)]
    as_folder(tmp_path, {"result.json": telegram_chat(records)})
    process = spawn("import_telegram", tmp_path)
    process.wait_for(lambda: any(span(chat.pk).last_seq for chat in Chat.objects.all()))
    process.kill_all()

    run("import_telegram", tmp_path)
    stored = [entry.record.body for entry in read.scan(Chat.objects.get().pk)]
    assert [(body.text, body.reply_to) for body in stored] == [
        (f"m{n}", n // 2 or None) for n in range(1, total + 1)
    ]


def test_two_imports_do_not_run_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr("transfer.importing.run._LOCK_WAIT_SECONDS", 0)
    other = connections.create_connection("default")
    try:
        other.cursor().execute("SELECT GET_LOCK(MD5(CONCAT(DATABASE(), ' import')), 5)")
        with pytest.raises(CommandError, match="Another import is running"):
            import_slack(tmp_path, [])
    finally:
        other.close()
