"""Making, listing and using webhooks. One posts with its creator's right to write."""

import secrets
from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from chat.errors import Conflict, Forbidden, Invalid, NotFound
from chat.history.append import append
from chat.history.record import Body
from chat.identity.actor import Actor
from chat.identity.visibility import refuse_guest
from chat.models import Chat
from chat.rooms import access, projection
from chat.storage.limits import throttle
from delayed.actions import schedule_body
from integrations.markup.names import one_line
from integrations.models import Webhook

MAX_PER_CHAT = 50
MAX_NAME = 80
POSTS_PER_MINUTE = 300


@transaction.atomic
def create(actor: Actor, chat_id: int, name: str) -> tuple[Webhook, str]:
    """The secret is returned once and stored nowhere."""
    chat = access.lock(chat_id)
    access.membership(actor, chat_id)
    refuse_guest(actor)
    access.require_open(chat)
    name = one_line(name)
    if not name:
        raise Invalid(_("A webhook needs a name."))
    if Webhook.objects.filter(chat=chat).count() >= MAX_PER_CHAT:
        raise Conflict(_("A chat has at most %(limit)d webhooks.") % {"limit": MAX_PER_CHAT})
    secret = secrets.token_hex(24)
    fields = {"chat": chat, "creator_id": actor.id, "name": name, "digest": _digest(secret)}
    return Webhook.objects.create(**fields), secret


def of_chat(actor: Actor, chat_id: int) -> QuerySet[Webhook]:
    access.membership(actor, chat_id)
    return Webhook.objects.filter(chat=chat_id).select_related("creator").order_by("pk")


def revoke(actor: Actor, chat_id: int, webhook_id: int) -> None:
    webhook = of_chat(actor, chat_id).filter(pk=webhook_id).first()
    if webhook is None:
        raise _unknown()
    if webhook.creator_id != actor.id and not is_moderator(actor, chat_id):
        raise Forbidden(_("Only its creator and the channel's admins can remove a webhook."))
    webhook.delete()


@transaction.atomic
def take_over(actor: Actor, chat_id: int, webhook_id: int) -> None:
    """Its address stays, and works from now on for as long as the actor may write."""
    access.require_open(access.lock(chat_id))
    if not is_moderator(actor, chat_id):
        raise Forbidden(_("Only the channel's admins can take a webhook over."))
    webhook = Webhook.objects.filter(chat=chat_id, pk=webhook_id).first()
    if webhook is None:
        raise _unknown()
    webhook.creator_id = actor.id
    webhook.save(update_fields=["creator"])


def writer_ids(chat_id: int, webhooks: Iterable[Webhook]) -> set[int]:
    """The creators whose webhooks work now."""
    creators = {webhook.creator_id for webhook in webhooks}
    rights = projection.rights_in(Chat.objects.get(pk=chat_id), creators)
    return {user_id for user_id, letters in rights.items() if "w" in letters}


def is_moderator(actor: Actor, chat_id: int) -> bool:
    """Either person of a direct chat can silence a webhook in it."""
    member = access.membership(actor, chat_id)
    return member.chat.has_fixed_members or access.is_manager(actor, member)


def admit(secret: str) -> Webhook:
    """The webhook with this secret, if it may post now."""
    webhook = Webhook.objects.filter(digest=_digest(secret)).first()
    if webhook is None:
        raise _unknown()
    throttle("webhook", webhook.pk, limit=POSTS_PER_MINUTE, seconds=60)
    access.require_writer(Actor(webhook.creator_id), webhook.chat_id)
    return webhook


def post(webhook: Webhook, body: Body, username: str, post_at: datetime | str | None) -> None:
    """It has no author, so it is unread for its creator too, and nobody can pass as a member."""
    body.author_name = one_line(username, MAX_NAME) or webhook.name
    body.extra["webhook"] = {"id": webhook.pk, "name": webhook.name}
    if post_at is None:
        append(webhook.chat_id, body)
    else:
        schedule_body(
            Actor(webhook.creator_id), webhook.chat_id, body, post_at, without_author=True
        )


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def _unknown() -> NotFound:
    return NotFound(_("There is no such webhook."), code="unknown_webhook")
