"""Records as the messages that Slack's API and events give."""

from collections.abc import Iterator, Sequence

from chat.history import read
from chat.history.read import Entry
from chat.history.record import Attachment, Body, Kind
from chat.identity import people
from chat.messages import notices
from chat.messages.shortcodes import to_shortcode
from integrations.slack import ids, timestamps
from integrations.slack.controls import Json, given
from integrations.slack.from_body import content_of
from integrations.slack.from_html import to_mrkdwn
from integrations.slack.ids import Channel


def messages(channel: Channel, entries: Sequence[Entry], site: str) -> list[Json]:
    """The caller has checked that its reader may see this chat. `site` begins files' addresses."""
    ids.of_users({id_ for entry in entries for id_ in _people_in(entry)})  # in one query
    root_seqs = {root for entry in entries if (root := entry.record.body.thread)}
    roots = read.pick(channel.chat_id, root_seqs) if root_seqs else {}
    return [_message(channel, entry, roots, site) for entry in entries]


def sender(user_id: int) -> Json:
    person = people.by_id([user_id]).get(user_id)
    named = {"user": ids.of_user(user_id), "team": ids.TEAM}
    return named | bot_ids(user_id) if person and person["is_bot"] else named


def bot_ids(user_id: int) -> Json:
    return {"bot_id": ids.own_id("B", user_id), "app_id": ids.own_id("A", user_id)}


def file_of(attachment: Attachment, url: str) -> Json:
    return {
        "id": f"F{attachment.id.upper()}",
        "name": attachment.name,
        "title": attachment.name,
        "mimetype": attachment.content_type,
        "filetype": attachment.name.partition(".")[2].rpartition(".")[2].lower(),
        "size": attachment.size,
        **dict.fromkeys(("url_private", "url_private_download", "permalink"), url),
    }


def _message(channel: Channel, entry: Entry, roots: dict[int, Entry], site: str) -> Json:
    seq, record, (_quotes, thread) = entry
    body, ts = record.body, timestamps.of(entry)
    message: Json = {"type": "message", "ts": ts}
    if record.kind == Kind.TEXT:
        message |= content_of(body)
    elif record.kind == Kind.NOTICE:
        message["text"] = to_mrkdwn(notices.words(body), "markdown", {})
    else:
        message |= {"subtype": "tombstone", "text": "This message was deleted."}
    if record.author_id:
        message |= sender(record.author_id) | given(username=body.author_name)
    else:
        message |= {"subtype": "bot_message", "bot_id": ids.own_id("B", 0)}
        message["username"] = body.author_name or "Tidechat"
    if body.files:
        message.setdefault("subtype", "file_share")
        place = f"{site}/files/{channel.chat_id}/{seq}"
        message["files"] = [file_of(file, f"{place}/{file.id}") for file in body.files]
    if body.thread:
        message |= _reply(body, roots.get(body.thread))
    elif thread:
        message |= {
            "thread_ts": ts,
            "reply_count": thread.replies,
            "reply_users": [ids.of_user(user_id) for user_id in thread.author_ids],
            "latest_reply": timestamps.spell(thread.last_time, thread.last_seq),
            "subscribed": False,
        }
    reactions = [
        {"name": to_shortcode(emoji), "users": list(map(ids.of_user, users)), "count": len(users)}
        for emoji, users in body.reactions.items()
    ]
    editor = given(user=message.get("user"))
    return message | given(
        reactions=reactions,
        pinned_to=body.pinned and [channel.id],
        edited=body.edited_at and editor | {"ts": timestamps.spell(body.edited_at)},
    )


def _reply(body: Body, root: Entry | None) -> Json:
    return given(
        thread_ts=timestamps.of(root) if root else timestamps.spell(0, body.thread or 0),
        parent_user_id=root and root.record.author_id and ids.of_user(root.record.author_id),
        subtype=body.also_to_chat and "thread_broadcast",
    )


def _people_in(entry: Entry) -> Iterator[int]:
    yield from (entry.record.author_id, *entry.record.body.mentions)
    for user_ids in entry.record.body.reactions.values():
        yield from user_ids
