"""One chat's records as Slack's messages."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from chat.history import read
from chat.history.record import MENTION_EVERYONE, Attachment, Kind, Record
from chat.messages import notices
from chat.models.validators import EVERYONE
from transfer.slack import timestamps
from transfer.slack.from_markdown import to_mrkdwn
from transfer.slack.shapes import EXACT_VERSION, ExactMessage, Reaction
from transfer.slack.shortcodes import to_shortcode

Json = dict[str, Any]


class SlackUser(NamedTuple):
    id: str
    username: str


class _Answered(NamedTuple):
    ts: str
    # Slack's threads are flat: a reply to a reply hangs under the first message.
    thread_ts: str


def slack_messages(
    chat_id: int, channel_id: str, users: Mapping[int, SlackUser]
) -> Iterator[tuple[Record, Json]]:
    answered: dict[int, _Answered] = {}
    in_millisecond: Counter[int] = Counter()
    for seq, record, reply_count in read.scan(chat_id):
        ts = _unique_ts(record.sent_at, in_millisecond)
        if record.kind == Kind.DELETED:
            continue
        original = answered.get(record.body.reply_to or 0)
        message = _message(record, ts, original, users)
        if reply_count:
            answered[seq] = _Answered(ts, original.thread_ts if original else ts)
            message |= {} if original else {"thread_ts": ts, "reply_count": reply_count}
        if record.body.pinned:
            message["pinned_to"] = [channel_id]
        yield record, message


def file_id(attachment: Attachment) -> str:
    return f"F{attachment.id[:16].upper()}"


def _unique_ts(millisecond: int, used: Counter[int]) -> str:
    while used[millisecond] == 1000:
        millisecond += 1
    used[millisecond] += 1
    return timestamps.spell(millisecond * 1000 + used[millisecond] - 1)


def _message(
    record: Record, ts: str, original: _Answered | None, users: Mapping[int, SlackUser]
) -> Json:
    body = record.body
    text = notices.words(body) if record.kind == Kind.NOTICE else body.text
    mentioned = [users[user_id] for user_id in body.mentions if user_id in users]
    references = {user.username.casefold(): f"<@{user.id}>" for user in mentioned}
    exact = ExactMessage(
        version=EXACT_VERSION,
        text=text,
        author_name=body.author_name,
        extra=body.extra,
        code=body.code,
        params=body.params,
        reply_to=original.ts if original else None,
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
        "thread_ts": original and original.thread_ts,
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
        "text": to_mrkdwn(text, references | {EVERYONE: "<!channel>"}),
        **{name: value for name, value in optional.items() if value},
        "tidechat": exact,
    }
