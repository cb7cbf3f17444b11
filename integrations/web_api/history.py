"""conversations.history and conversations.replies."""

import math
import re
from functools import partial

from chat.errors import Invalid, NotFound
from chat.history import read
from chat.history.read import Entry
from chat.history.record import Kind
from chat.history.span import span
from chat.rooms import access
from integrations.slack import timestamps
from integrations.slack.controls import Json
from integrations.web_api.call import Call
from integrations.web_api.paging import MAX_LIMIT, cursor_of, limit_of, next_page
from integrations.web_api.registry import method


@method("conversations.history")
def history(call: Call) -> Json:
    """The newest first. As in Slack, with `oldest` alone the pages go forward from there."""
    forward = bool(seconds_in(call, "oldest")) and not seconds_in(call, "latest")
    entries, rest = _page(call, "main", limit_of(call), forward=forward)
    return {
        "messages": call.messages(entries[::-1]),
        "pin_count": len(read.pinned_seqs(call.chat_id)),
        "channel_actions_ts": None,
        "channel_actions_count": 0,
    } | rest


@method("conversations.replies")
def replies(call: Call) -> Json:
    """The root, and then its replies from the oldest."""
    root = timestamps.find_root(call.actor, call.chat_id, call.text("ts"))
    if root is None:
        raise NotFound("This chat has no message with that `ts`.", code="thread_not_found")
    first = [] if call.text("cursor") else list(read.pick(call.chat_id, [root]).values())
    entries, rest = _page(call, root, limit_of(call, MAX_LIMIT), forward=True)
    return {"messages": call.messages(first + entries)} | rest


def seconds_in(call: Call, name: str) -> float:
    given = call.text(name) or "0"
    if not re.fullmatch(r"[0-9]{1,11}(\.[0-9]*)?", given):
        raise Invalid(f"`{name}` is not a time in Unix seconds.", code=f"invalid_ts_{name}")
    return float(given)


def _page(call: Call, view: read.View, limit: int, *, forward: bool) -> tuple[list[Entry], Json]:
    after, before = _bound(call, "oldest", -1) or 0, _bound(call, "latest", 1)
    if cursor := cursor_of(call):
        after, before = (int(cursor), before) if forward else (after, int(cursor))
    # One more than is asked for shows whether there is another page.
    fetch = partial(read.page, call.chat_id, reader_id=call.actor.id, limit=limit + 1, view=view)
    window = partial(fetch, after=after if forward else None, before=before)
    page = access.checked(call.actor, call.chat_id, window, write=False)
    found = [entry for entry in page.entries if entry.seq > after]
    entries, has_more = found[:limit] if forward else found[-limit:], len(found) > limit
    last = entries[-1 if forward else 0].seq if has_more else None
    shown = [one for one in entries if one.record.kind != Kind.DELETED or one.replies.thread]
    return shown, {"has_more": has_more} | next_page(last)


def _bound(call: Call, name: str, outward: int) -> int | None:
    """The nearest seq that is left out. A `ts` that is no message's is taken as a time."""
    if not (seconds := seconds_in(call, name)):
        return None
    if entry := timestamps.find(call.actor, call.chat_id, call.text(name)):
        return entry.seq + outward * call.flag("inclusive")
    first_since = span(call.chat_id, math.ceil(seconds * 1000)).first_since
    return first_since if outward > 0 else first_since - 1
