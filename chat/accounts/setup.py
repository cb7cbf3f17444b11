"""The first start: a one-time link that creates the administrator."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts import signup, verification
from chat.errors import Conflict, NotFound
from chat.identity import audit
from chat.identity.actor import Actor
from chat.models import Chat, User
from chat.rooms import actions
from chat.storage.locks import Lock

# The questions of the apps above `chat`: Form classes with a method `save(administrator)`.
extra_forms: list[type[Any]] = []


def is_pending() -> bool:
    return not User.objects.filter(is_staff=True).exists()


def pending_setup_path() -> str | None:
    return reverse("setup", args=[_secret()]) if is_pending() else None


def require_pending(secret: str) -> None:
    if not (constant_time_compare(secret, _secret()) and is_pending()):
        raise NotFound(_("This set-up link is wrong, or the site has its administrator already."))


def finish(secret: str, answers: Sequence[Any], **account: str) -> User:
    """`answers` are the extra forms, validated."""
    lock = Lock("setup", seconds=60)
    if not lock.acquire(wait=10):
        raise Conflict(_("The site is being set up already."))
    try:
        with transaction.atomic():
            require_pending(secret)
            user = signup.create_account(**account, is_staff=True, is_superuser=True)
            verification.follow_new_address(user, vouched=user.email)
            audit.record(Actor.of(user), audit.Kind.SITE, gettext_noop("Set up the site"))
            for form in answers:
                form.save(user)
            _open_first_channel(Actor.of(user))
    finally:
        lock.release()
    return user


def _open_first_channel(administrator: Actor) -> None:
    """So that the first people to be invited land somewhere together."""
    if not Chat.objects.filter(kind=Chat.Kind.CHANNEL).exists():
        channel = actions.create_channel(administrator, _("general"), private=False)
        Chat.objects.filter(pk=channel.pk).update(is_default=True)


def _secret() -> str:
    return salted_hmac("chat.setup", "administrator", algorithm="sha256").hexdigest()[:32]
