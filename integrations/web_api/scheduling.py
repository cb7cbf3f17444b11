"""chat.scheduleMessage and its kin, on the schedule that people use."""

from chat.errors import Invalid, NotFound
from delayed import actions
from delayed.lookup import own_entries
from delayed.store.entry import ScheduleEntry
from delayed.store.ids import ID, chat_of, scheduled_ms
from integrations.slack import ids, outgoing
from integrations.slack.controls import Json
from integrations.slack.from_body import content_of
from integrations.slack.payload import moment
from integrations.web_api.call import Call
from integrations.web_api.history import seconds_in
from integrations.web_api.paging import cursor_of, limit_of, next_page
from integrations.web_api.posting import new_body
from integrations.web_api.registry import method

UNKNOWN = "invalid_scheduled_message_id"


@method("chat.scheduleMessage", time_unreadable="invalid_time")
def schedule(call: Call) -> Json:
    when = moment(call.text("post_at"))
    if when is None:
        raise Invalid("`post_at` is missing.", code="invalid_time")
    entry = actions.schedule_body(call.actor, call.chat_id, new_body(call, call.args), when)
    sender = outgoing.sender(call.actor.id) | outgoing.bot_ids(call.actor.id)
    return {
        "channel": call.channel.id,
        "scheduled_message_id": _id(entry),
        "post_at": entry.due_ms // 1000,
        "message": {"type": "message"} | content_of(entry.body) | sender,
    }


@method("chat.scheduledMessages.list", unknown_chat="invalid_channel")
def list_scheduled(call: Call) -> Json:
    oldest, latest = seconds_in(call, "oldest"), seconds_in(call, "latest") or float("inf")
    after, limit = cursor_of(call, ID.pattern), limit_of(call)
    own = own_entries(call.actor, call.chat_id if call.text("channel") else None)
    waiting = (one for one in own if not one.failure and oldest <= one.due_ms // 1000 <= latest)
    found = sorted((one for one in waiting if one.id > after), key=lambda one: one.id)
    listed = [
        {
            "id": _id(entry),
            "channel_id": ids.of_chat(entry.chat_id).id,
            "post_at": entry.due_ms // 1000,
            "date_created": scheduled_ms(entry.id) // 1000,
            "text": content_of(entry.body)["text"],
        }
        for entry in found[:limit]
    ]
    return {"scheduled_messages": listed} | next_page(
        found[limit - 1].id if len(found) > limit else None
    )


@method("chat.deleteScheduledMessage", unknown_delayed=UNKNOWN, already_sent=UNKNOWN)
def delete_scheduled(call: Call) -> Json:
    entry_id = call.text("scheduled_message_id").removeprefix("Q").replace("X", "-").lower()
    if chat_of(entry_id) != call.chat_id:
        raise NotFound("This chat has no scheduled message with that id.", code=UNKNOWN)
    actions.cancel(call.actor, entry_id)
    return {}


def _id(entry: ScheduleEntry) -> str:
    return "Q" + entry.id.upper().replace("-", "X")
