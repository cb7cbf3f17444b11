"""Sending and changing messages."""

from collections.abc import Callable, Sequence
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from msgspec.structs import replace

from chat.errors import Forbidden, Invalid
from chat.files.sweep import sweep_released
from chat.history.append import append
from chat.history.read import Entry
from chat.history.record import Body, Format, Kind, Record
from chat.history.rewrite import message_gone, rewrite
from chat.identity.actor import Actor
from chat.messages import reactions, references, written_times
from chat.messages.compose import check_text, compose
from chat.messages.urgent import count_urgent
from chat.rooms import access
from chat.storage.clock import now_ms

MAX_REACTION_KINDS = 50


def send(
    actor: Actor,
    chat_id: int,
    text: str,
    *,
    client_id: str = "",
    reply_to: int | None = None,
    files: Sequence[str] = (),
    thread: int | None = None,
    also_to_chat: bool = False,
    format: Format = "chat",
    urgent: bool = False,
) -> Entry:
    body = compose(
        actor,
        chat_id,
        text,
        reply_to,
        files,
        thread=thread,
        also_to_chat=also_to_chat,
        format=format,
    )
    if urgent:
        count_urgent(actor, chat_id, client_id)
        body.urgent = True
    return post(actor, chat_id, body, client_id=client_id)


def post(actor: Actor, chat_id: int, body: Body, *, client_id: str = "") -> Entry:
    store = partial(
        append, chat_id, body, author_id=actor.id, writer_id=actor.id, client_id=client_id
    )
    return access.checked(actor, chat_id, store, write=True)


def edit(actor: Actor, chat_id: int, seq: int, text: str, format: Format | None = None) -> Entry:
    """A message keeps its format unless another is asked for."""

    def change(record: Record) -> None:
        _require_own_text(actor, record)
        check_text(text, may_be_empty=bool(record.body.files or record.body.forward))
        body = record.body
        typed = (format or body.format) == "chat"
        if (text, typed) != (body.text, body.typed):
            body.text, body.typed, body.edited_at = text, typed, now_ms()
            body.time_zone = body.time_zone or written_times.zone_for(actor.id, text)
            record.body = references.edited(actor, chat_id, body)

    return _rewrite(actor, chat_id, seq, change, "edited")


def replace_content(actor: Actor, chat_id: int, seq: int, new: Body) -> Entry:
    """An edit by a program, which brings the text's `extra` along."""

    def change(record: Record) -> None:
        _require_own_text(actor, record)
        body = replace(record.body, text=new.text, typed=new.typed, extra=new.extra)
        if body != record.body:
            record.body = references.edited(actor, chat_id, replace(body, edited_at=now_ms()))

    return _rewrite(actor, chat_id, seq, change, "edited")


def delete(actor: Actor, chat_id: int, seq: int) -> Entry:
    """Leaves a tombstone, so that the numbering has no gap."""

    def change(record: Record) -> None:
        if record.kind == Kind.NOTICE:
            raise Forbidden(_("A notice cannot be deleted."))
        if record.author_id != actor.id:
            member = access.membership(actor, chat_id)
            if not access.is_manager(actor, member):
                raise Forbidden(_("Only its author and the channel's admins can delete a message."))
            access.audit_staff(actor, member, gettext_noop("Deleted message %(seq)d"), seq=seq)
        record.kind = Kind.DELETED
        record.body = Body(
            reply_to=record.body.reply_to,
            thread=record.body.thread,
            also_to_chat=record.body.also_to_chat,
            original_time=record.body.original_time,
        )

    entry = _rewrite(actor, chat_id, seq, change, "deleted")
    sweep_released(chat_id)
    return entry


def react(actor: Actor, chat_id: int, seq: int, emoji: str, *, on: bool) -> Entry:
    def change(record: Record) -> None:
        require_text(record)
        given = record.body.reactions
        spelling = reactions.spelling_in_use(emoji, given)
        user_ids = given.setdefault(spelling, [])
        if on and actor.id not in user_ids:
            reactions.check(emoji)
            if len(given) > MAX_REACTION_KINDS:
                raise Invalid(_("This message has all the reactions it can hold."))
            user_ids.append(actor.id)
        elif not on and actor.id in user_ids:
            user_ids.remove(actor.id)
        if not user_ids:
            del given[spelling]

    how = "reacted" if on else "unreacted"
    return _rewrite(actor, chat_id, seq, change, f"{how} {actor.id} {emoji}")


def pin(actor: Actor, chat_id: int, seq: int, *, on: bool) -> Entry:
    def change(record: Record) -> None:
        require_text(record)
        record.body.pinned = on

    return _rewrite(actor, chat_id, seq, change)


def _rewrite(
    actor: Actor, chat_id: int, seq: int, change: Callable[[Record], None], detail: str = ""
) -> Entry:
    access.require_writer(actor, chat_id)
    store = partial(rewrite, chat_id, seq, change, writer_id=actor.id, detail=detail)
    return access.checked(actor, chat_id, store, write=True)


def _require_own_text(actor: Actor, record: Record) -> None:
    require_text(record)
    if record.author_id != actor.id:
        raise Forbidden(_("Only its author can edit a message."))


def require_text(record: Record) -> None:
    if record.kind == Kind.DELETED:
        raise message_gone()
    if record.kind == Kind.NOTICE:
        raise Forbidden(_("A notice cannot be changed."))
