"""Marking messages as kept, so that they outlive their chat's rule."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.errors import Forbidden
from chat.history.read import Entry
from chat.history.record import Record
from chat.history.rewrite import rewrite
from chat.identity.actor import Actor
from chat.messages import notices
from chat.messages.actions import require_text
from chat.models import ChatMember, User
from chat.rooms import access
from retention import consent, plan
from retention.refresh import refresh

ASKED, DECLINED = "keep_asked", "keep_declined"


def keep(actor: Actor, chat_id: int, seq: int) -> Entry:
    """Where that takes the author's consent, it asks for it. The author's own call gives it."""
    access.require_writer(actor, chat_id)
    member, current = access.membership(actor, chat_id), plan.make_one(chat_id)
    if not current.is_stored:  # The ceiling has to be in place.
        refresh([chat_id])
    needs_consent = consent.protects_authors(member.chat, current.rules)

    def change(record: Record) -> None:
        require_text(record)
        body = record.body
        if body.kept_by:
            return
        if body.forward and not body.text:
            raise Forbidden(_("A forward only shows its original. Keep that instead."))
        if needs_consent and record.author_id != actor.id and _has_a_say(record.author_id):
            body.keep_asked_by = actor.id
        else:
            body.kept_by, body.keep_asked_by = body.keep_asked_by or actor.id, None

    store = partial(rewrite, chat_id, seq, change, writer_id=actor.id)
    entry = access.checked(actor, chat_id, store, write=True)
    if entry.record.body.keep_asked_by:
        _tell(chat_id, ASKED, seq)
    return entry


def release(actor: Actor, chat_id: int, seq: int) -> Entry:
    """Also declines or withdraws a request. A block does not stop an author from doing so."""
    member = access.membership(actor, chat_id)
    if member.chat.archived:
        access.require_open(member.chat)
    was_kept = was_asked = False

    def change(record: Record) -> None:
        nonlocal was_kept, was_asked
        require_text(record)
        was_kept, was_asked = bool(record.body.kept_by), bool(record.body.keep_asked_by)
        if was_kept and not _may_release(actor, member, record.author_id):
            raise Forbidden(
                _("Only its author and the channel's admins can stop keeping a message.")
            )
        record.body.kept_by = record.body.keep_asked_by = None

    entry = rewrite(chat_id, seq, change)
    if was_asked and entry.record.author_id == actor.id:
        _tell(chat_id, DECLINED, seq)
    if was_kept and entry.record.author_id != actor.id and not member.chat.has_fixed_members:
        access.audit_staff(actor, member, gettext_noop("Stopped keeping message %(seq)d"), seq=seq)
    return entry


def word_asked(params: Mapping[str, Any]) -> str:
    return _linked(_("The author of [a message](%(link)s) was asked if it may be kept."), params)


def word_declined(params: Mapping[str, Any]) -> str:
    return _linked(_("The author of [a message](%(link)s) declined to have it kept."), params)


def _linked(text: str, params: Mapping[str, Any]) -> str:
    return text % {"link": f"/chats/{params['chat_id']}?at={params['seq']}"}


def _tell(chat_id: int, code: str, seq: int) -> None:
    """Once for a message, so that asking again and again does not fill the chat."""
    notices.post(chat_id, code, {"chat_id": chat_id, "seq": seq}, client_id=f"{code}:{seq}")


def _may_release(actor: Actor, member: ChatMember, author_id: int) -> bool:
    if author_id == actor.id or access.is_manager(actor, member):
        return True
    # A direct chat has no admins, so nobody else could.
    return member.chat.has_fixed_members and not _has_a_say(author_id)


def _has_a_say(author_id: int) -> bool:
    return User.objects.filter(pk=author_id, is_bot=False, is_erased=False).exists()
