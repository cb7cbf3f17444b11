"""Messages and reminders that go only if nobody has answered by their time."""

from collections.abc import Sequence

from msgspec.structs import replace

from chat.history.answers import Question, verdicts
from chat.history.record import Body
from chat.history.span import span
from chat.identity.actor import Actor
from chat.messages import reading
from chat.models import Chat
from chat.rooms import access
from delayed.stale_reminders import reminded_of
from delayed.store.entry import Failure, ScheduleEntry

STOPPED = (Failure.ANSWERED, Failure.ANSWER_UNKNOWN)


def question_for(actor: Actor, chat_id: int, body: Body) -> Question:
    """What would count as an answer, from now on, to the entry with this body."""
    reminded, thread = reminded_of(body), body.thread
    if reminded:
        chat_id = reminded.chat_id
        thread = reading.entry(actor, *reminded).record.body.thread
    kind = access.membership(actor, chat_id).chat.kind
    anywhere = Question(chat_id, actor.id, span(chat_id).last_seq)
    if kind == Chat.Kind.DIRECT:
        return anywhere
    # In a channel, other talk goes on beside a question without answering it.
    if reminded and (thread or kind == Chat.Kind.CHANNEL):
        return replace(anywhere, thread=thread or reminded.seq, quoted=reminded.seq)
    return replace(anywhere, thread=thread or 0)


def obstacles(entries: Sequence[ScheduleEntry]) -> dict[str, Failure]:
    """By id, why entries would not go if they were due now."""
    found = verdicts({entry.unless for entry in entries if entry.unless})
    stopped = {}
    for entry in entries if found else ():
        verdict = entry.unless and found[entry.unless]
        if verdict == "answered":
            stopped[entry.id] = Failure.ANSWERED
        # In doubt, a reminder does no harm.
        elif verdict == "unknown" and not reminded_of(entry.body):
            stopped[entry.id] = Failure.ANSWER_UNKNOWN
    return stopped


def renew_if_put_back(old: ScheduleEntry, new: ScheduleEntry) -> None:
    """Its author has seen the answer that stopped it, so only a further one counts."""
    if new.unless and old.failure in STOPPED and not new.failure:
        new.unless = replace(new.unless, after_seq=span(new.unless.chat_id).last_seq)
