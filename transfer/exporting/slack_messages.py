"""One chat's records as Slack's messages."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from chat.history import read
from chat.history.record import MENTION_EVERYONE, Attachment, Body, Kind, Record
from chat.messages import notices
from chat.messages.shortcodes import to_shortcode
from integrations.markup.elements import paragraphs, quote
from integrations.slack.from_html import BROADCASTS, to_mrkdwn
from transfer.slack import timestamps
from transfer.slack.json_types import EXACT_VERSION, ExactMessage, Reaction

Json = dict[str, Any]


class SlackUser(NamedTuple):
    id: str
    username: str


class _Answered(NamedTuple):
    ts: str
    # A quote becomes a reply in a thread. A quote of a quote hangs under the first message.
    thread_ts: str


def slack_messages(
    chat_id: int, channel_id: str, users: Mapping[int, SlackUser]
) -> Iterator[tuple[Record, Json]]:
    answered: dict[int, _Answered] = {}
    roots: dict[int, str] = {}
    in_millisecond: Counter[int] = Counter()
    for seq, record, (quotes, thread) in read.scan(chat_id):
        ts = _unique_ts(record.sent_at, in_millisecond)
        if record.kind == Kind.DELETED:
            continue
        if record.body.forward:
            _quote_forwarded(record.body, read.Place(*record.body.forward))
        original = answered.get(record.body.reply_to or 0)
        # Where the root has gone, the first reply that is left takes its place.
        root_ts = (
            roots.setdefault(record.body.thread or seq, ts) if record.body.thread or thread else ts
        )
        message = _message(record, ts, original, None if root_ts == ts else root_ts, users)
        if quotes or thread or record.body.thread:
            message.setdefault("thread_ts", ts)
        if quotes:
            answered[seq] = _Answered(ts, message["thread_ts"])
        if (quotes or thread) and message["thread_ts"] == ts:
            message["reply_count"] = quotes + (thread.replies if thread else 0)
        if record.body.pinned:
            message["pinned_to"] = [channel_id]
        yield record, message


def file_id(attachment: Attachment) -> str:
    return f"F{attachment.id[:16].upper()}"


def _quote_forwarded(body: Body, place: read.Place) -> None:
    """Slack's format cannot refer to a message in another chat."""
    for _seq, original, _replies in read.pick_at([place]).values():
        if not body.text:
            body.typed = original.body.typed
        body.text = paragraphs([body.text, quote(original.body.text)])
        body.files = original.body.files


def _unique_ts(millisecond: int, used: Counter[int]) -> str:
    while used[millisecond] == 1000:
        millisecond += 1
    used[millisecond] += 1
    return timestamps.spell(millisecond * 1000 + used[millisecond] - 1)


def _message(
    record: Record,
    ts: str,
    original: _Answered | None,
    root_ts: str | None,
    users: Mapping[int, SlackUser],
) -> Json:
    body = record.body
    text = notices.words(body) if record.kind == Kind.NOTICE else body.text
    mentioned = [users[user_id] for user_id in body.mentions if user_id in users]
    references = {f"@{user.username.casefold()}": f"<@{user.id}>" for user in mentioned}
    exact = ExactMessage(
        version=EXACT_VERSION,
        text=text,
        author_name=body.author_name,
        extra=body.extra,
        typed=body.typed,
        code=body.code,
        params=body.params,
        reply_to=original.ts if original else None,
        thread=root_ts,
        also_to_chat=body.also_to_chat,
        mentions=[user.id for user in mentioned],
        mentions_channel=MENTION_EVERYONE in body.mentions,
        reactions=[
            Reaction(emoji, [users[user_id].id for user_id in user_ids if user_id in users])
            for emoji, user_ids in body.reactions.items()
        ],
    )
    author = users.get(record.author_id)
    sender = {"subtype": "bot_message", "username": body.author_name or "Tidechat"}
    optional = {
        "thread_ts": root_ts or (original and original.thread_ts),
        "subtype": root_ts and body.also_to_chat and author and "thread_broadcast",
        "edited": body.edited_at and {"ts": timestamps.spell(body.edited_at * 1000)},
        "reactions": [
            {"name": to_shortcode(each.name), "users": each.users, "count": len(each.users)}
            for each in exact.reactions
        ],
        "files": [
            {
                "id": file_id(file),
                "name": file.name,
                "mimetype": file.content_type,
                "size": file.size,
            }
            for file in body.files
        ],
    }
    return {
        "type": "message",
        "ts": ts,
        **({"user": author.id} if author else sender),
        "text": to_mrkdwn(text, body.format, BROADCASTS | references),
        **{name: value for name, value in optional.items() if value},
        "tidechat": exact,
    }
