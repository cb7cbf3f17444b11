"""A file that is not in a message yet is known by a signed ticket, good only for its uploader."""

from django.core import signing
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _
from msgspec.structs import astuple

from chat.errors import NotFound
from chat.files.store import path_of
from chat.history.record import Attachment
from chat.identity.actor import Actor


def issue(user_id: int, chat_id: int, attachment: Attachment) -> str:
    return _signer(user_id, chat_id).sign_object(astuple(attachment))


def redeem(actor: Actor, chat_id: int, ticket: str) -> Attachment:
    gone = NotFound(_("This file is no longer there. Attach it again."), code="unknown_file")
    try:
        attachment = Attachment(*_signer(actor.id, chat_id).unsign_object(ticket))
    except signing.BadSignature:
        raise gone from None
    if not default_storage.exists(path_of(attachment.id)):
        raise gone
    return attachment


def _signer(user_id: int, chat_id: int) -> signing.Signer:
    return signing.Signer(salt=f"upload:{user_id}:{chat_id}", sep=".")
