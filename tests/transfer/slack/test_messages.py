from chat.history import read
from chat.models import User
from tests.transfer.commands import import_slack, messages_in, texts_in
from tests.transfer.exports import said, ts


def test_a_message_keeps_all_it_had(tmp_path):
    reactions = [{"name": "+1", "users": ["U1", "U2"]}, {"name": "ours", "users": ["U2"]}]
    first = said(0, "*hi* <@U2> in <#C1>, <!here>", reactions=reactions, pinned_to=["C1"])
    reply = said(5, "yes", "U2", thread_ts=ts(0), edited={"user": "U2", "ts": ts(9)})
    (chat,) = import_slack(tmp_path, [reply, first | {"thread_ts": ts(0)}])["chats"]

    first, reply = messages_in(chat)
    assert (first["author"], first["sent_at"]) == ("anna", "2020-09-13T12:26:40.000+00:00")
    assert first["text"] == "**hi** @boris in #general, @channel"
    assert first["mentions"] == [User.objects.get(username="boris").pk]
    assert first["mentions_channel"] and first["html"].count('class="mention"') == 2
    assert first["reactions"] == {"👍": ["anna", "boris"], ":ours:": ["boris"]}
    assert (first["thread"], first["thread_summary"]["count"]) == (None, 1)
    assert (first["edited_at"], reply["reply_to"]) == (None, None)
    assert read.pinned_seqs(chat["id"]) == [1]
    assert (reply["thread"], reply["edited_at"]) == (1, "2020-09-13T12:26:49.000+00:00")


def test_a_thread_whose_first_message_is_missing_starts_at_its_first_reply(tmp_path):
    in_thread = {"thread_ts": ts(0)}
    first = [said(0, "This message was deleted.", subtype="tombstone"), said(1, "a", **in_thread)]
    later = [
        said(2, "b", subtype="thread_broadcast", **in_thread),
        said(3, "a reply to a reply", thread_ts=ts(2)),
    ]
    (chat,) = import_slack(tmp_path, first)["chats"]
    import_slack(tmp_path, first + later)

    places = [(one["thread"], one["also_to_chat"]) for one in messages_in(chat)]
    assert places == [(None, False), (1, True), (1, False)]


def test_integrations_and_guests(tmp_path):
    added = "added an integration: <https://a.slack.com/services/B1|github>"
    report = import_slack(
        tmp_path,
        [
            said(0, "<@U1> has joined the channel", subtype="channel_join"),
            said(1, added, subtype="bot_add", bot_id="B1"),
            {"ts": ts(2), "bot_id": "B1", "text": "", "attachments": [{"text": "1 new commit"}]},
            said(3, "hello", "W9", user_profile={"name": "guest", "real_name": "A Guest"}),
            said(4, "still shown", subtype="not_invented_yet"),
        ],
    )
    assert [
        (m["kind"], m["author"], m["author_name"], m["text"])
        for m in messages_in(report["chats"][0])
    ] == [
        ("notice", None, "", "Anna Example joined."),
        ("notice", None, "", "Anna Example added an integration: github"),
        ("text", None, "github", "> 1 new commit"),
        ("text", "guest", "A Guest", "hello"),
        ("text", "anna", "Anna Example", "still shown"),
    ]
    assert (report["users"], report["chats"][0]["members"]) == (3, ["anna", "boris"])


def test_what_is_skipped_is_counted_with_its_reason(tmp_path):
    bad = [None, {"text": "no time"}, said(1, "x") | {"ts": "NaN"}, said(2, ["a list"])]
    left_out = [said(3, ""), said(4, "gone", subtype="tombstone"), said(5, "x" * 100_001)]
    report = import_slack(tmp_path, [said(0, "a\0b"), said(0, "again"), *bad, *left_out])
    assert texts_in(report["chats"][0]) == ["a\N{REPLACEMENT CHARACTER}b"]
    assert report["skipped"] == 8
    assert {
        "no content",
        "deleted in Slack",
        "longer than 100,000 characters",
        "has the id of an earlier record",
        "unreadable record (`ts` is not a time)",
    } < report["skipped_reasons"].keys()


def test_a_linked_file_leaves_its_name_but_not_the_token(tmp_path):
    file = {
        "id": "F1",
        "name": "plan.pdf",
        "url_private": "https://files.slack.com/plan.pdf?t=secret",
        "permalink": "https://a.slack.com/files/F1",
    }
    report = import_slack(tmp_path, [said(0, "see", files=[file])])
    assert texts_in(report["chats"][0]) == ["see\n\n📎 [plan.pdf](https://a.slack.com/files/F1)"]
    assert report["files_left_reasons"] == {"only linked to (--download-files fetches them)": 1}


def test_a_notice_with_wrong_parameters_shows_its_text(tmp_path):
    exact = {"version": 1, "code": "imported_added", "params": {}, "text": "somebody came"}
    report = import_slack(tmp_path, [said(0, "", tidechat=exact)])
    assert texts_in(report["chats"][0]) == ["somebody came"]
