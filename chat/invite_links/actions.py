"""Links that let anybody with an account, except guests, into a channel."""

import re
import secrets
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.errors import Conflict, Forbidden, Invalid, NotFound
from chat.history import invite_links
from chat.identity import audit
from chat.identity.actor import Actor
from chat.models import Chat, ChatMember, User
from chat.rooms import access, audited, membership
from chat.storage.capacity import require_room
from chat.storage.clock import now_ms

MAX_LINKS = 20
TOKEN = re.compile(r"([0-9]{1,14})-([0-9a-f]{32})")


class Link(NamedTuple):
    secret: str
    terms: invite_links.Terms
    maker: ChatMember

    @property
    def channel(self) -> Chat:
        return self.maker.chat

    @property
    def token(self) -> str:
        return f"{self.maker.chat_id}-{self.secret}"


@transaction.atomic
def create(actor: Actor, chat_id: int, *, seconds: int | None) -> Link:
    """With no `seconds`, the link works until it is revoked."""
    channel = access.lock(chat_id)
    maker = access.require_manager(actor, chat_id)
    if channel.kind != Chat.Kind.CHANNEL:
        raise Invalid(_("Only a channel has invite links."))
    access.require_open(channel)
    require_room()
    working = _working(chat_id)
    if len(working) >= MAX_LINKS:
        text = _("A channel can have %(limit)d invite links. Revoke one first.")
        raise Conflict(text % {"limit": MAX_LINKS}, code="too_many_links")
    invite_links.remove(chat_id, *(invite_links.of_chat(chat_id).keys() - working.keys()))
    now = now_ms()
    terms = invite_links.Terms(maker.pk, now, now + seconds * 1000 if seconds else None)
    link = Link(secrets.token_hex(16), terms, maker)
    _record(actor, gettext_noop("Made an invite link"), channel)
    invite_links.add(chat_id, link.secret, terms)
    return link


def links_of(actor: Actor, chat_id: int) -> list[Link]:
    """The newest first."""
    access.require_manager(actor, chat_id)
    return sorted(_working(chat_id).values(), key=lambda link: -link.terms.created_ms)


@transaction.atomic
def revoke(actor: Actor, chat_id: int, token: str) -> None:
    channel = access.lock(chat_id)
    access.require_manager(actor, chat_id)
    linked_chat_id, secret = _parse(token)
    if linked_chat_id != chat_id:
        raise _dead_link()
    if secret in invite_links.of_chat(chat_id):
        _record(actor, gettext_noop("Revoked an invite link"), channel)
    invite_links.remove(chat_id, secret)


def find(actor: Actor, token: str) -> Link:
    if actor.is_guest:
        text = _("Guests cannot join by an invite link. Ask somebody in the channel to add you.")
        raise Forbidden(text, code="guest")
    chat_id, secret = _parse(token)
    if link := _working(chat_id).get(secret):
        return link
    raise _dead_link()


@transaction.atomic
def accept(actor: Actor, token: str) -> Chat:
    channel = access.lock(find(actor, token).channel.pk)
    find(actor, token)  # A revocation may have held the lock before us.
    access.require_open(channel)
    membership.let_in(channel.pk, [User.objects.get(pk=actor.id)])
    return channel


def made_by(member: ChatMember) -> list[str]:
    """The secrets of a member's links that have not expired, whether or not they work now."""
    now = now_ms()
    return [
        secret
        for secret, terms in invite_links.of_chat(member.chat_id).items()
        if terms.membership_id == member.pk and (terms.expires_ms is None or now < terms.expires_ms)
    ]


def _working(chat_id: int) -> dict[str, Link]:
    stored, now = invite_links.of_chat(chat_id), now_ms()
    members = ChatMember.objects.filter(chat=chat_id, user__is_active=True)
    managers = members.exclude(role=ChatMember.Role.MEMBER, user__is_staff=False)
    maker_ids = [terms.membership_id for terms in stored.values()]
    makers = managers.select_related("chat", "user").in_bulk(maker_ids)
    return {
        secret: Link(secret, terms, makers[terms.membership_id])
        for secret, terms in stored.items()
        if terms.membership_id in makers and (terms.expires_ms is None or now < terms.expires_ms)
    }


def _record(actor: Actor, what: str, channel: Chat) -> None:
    if audited.lists_members(channel):
        audit.record(actor, audit.Kind.MEMBERSHIP, what, channel)


def _parse(token: str) -> tuple[int, str]:
    if match := TOKEN.fullmatch(token.lower()):
        return int(match[1]), match[2]
    text = _("This invite link is incomplete or mistyped. Copy all of it and try again.")
    raise NotFound(text, code="unknown_invite_link")


def _dead_link() -> NotFound:
    text = _("This invite link has expired or was revoked. Ask for a new one.")
    return NotFound(text, code="unknown_invite_link")
