"""How somebody appears to others, and where their email goes."""

import secrets
from functools import partial

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils.translation import gettext as _

from chat.accounts import verification
from chat.accounts.confirming import Proof, confirmed_user
from chat.errors import Invalid
from chat.files.images import MAX_PIXELS, thumbnail_of
from chat.identity.actor import Actor
from chat.models import User
from chat.storage.limits import throttle

AVATAR_SIDE = 256


def set_display_name(actor: Actor, name: str) -> User:
    return _set(User.objects.get(pk=actor.id), "display_name", " ".join(name.split()))


def set_email(actor: Actor, email: str, proof: Proof) -> User:
    """Takes a proof, because whoever reads this address can reset the password."""
    return _change_email(confirmed_user(actor, proof), email.strip())


def set_avatar(actor: Actor, picture: "UploadedFile[bytes] | None") -> User:
    """Only a small copy is kept, without the original's metadata. None removes it."""
    stored = _store_small_copy(actor, picture) if picture is not None else ""
    with transaction.atomic():
        user = User.objects.select_for_update().get(pk=actor.id)
        replace_avatar(user, stored)
        user.save(update_fields=["avatar"])
    return user


def replace_avatar(user: User, stored: str) -> None:
    """Inside the transaction that saves the user."""
    if user.avatar.name:
        transaction.on_commit(partial(default_storage.delete, user.avatar.name))
    user.avatar = stored


@transaction.atomic
def _change_email(user: User, email: str) -> User:
    is_new = email.lower() != user.email.lower() or not user.gets_notices
    if email.lower() != user.verified_email.lower():
        user.verified_email = ""  # Nothing stays of an address that is gone.
    _set(user, "email", email)
    if is_new:
        verification.follow_new_address(user)
    return user


def _store_small_copy(actor: Actor, picture: "UploadedFile[bytes]") -> str:
    throttle("avatar", actor.id, limit=30, seconds=600)
    thumbnail = thumbnail_of(picture, AVATAR_SIDE)
    if thumbnail is None:
        text = _("An avatar is a JPEG, PNG, GIF or WebP picture of up to %(limit)d megapixels.")
        raise Invalid(text % {"limit": MAX_PIXELS // 1_000_000}, code="not_a_picture")
    return default_storage.save(f"avatars/{secrets.token_hex(8)}.webp", ContentFile(thumbnail.webp))


def _set(user: User, field: str, value: str) -> User:
    setattr(user, field, value)
    user.clean_fields(exclude=[one.name for one in User._meta.fields if one.name != field])
    user.save(update_fields=[field])
    return user
