"""The first start: a one-time link that creates the administrator."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts import signup, verification
from chat.accounts.sso.linking import UNCLAIMED
from chat.errors import Conflict, Invalid, NotFound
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


def imported_people() -> QuerySet[User]:
    """Where the import came first, the administrator is probably one of them."""
    return User.objects.filter(UNCLAIMED, is_active=True, is_bot=False, is_guest=False)


def finish(secret: str, answers: Sequence[Any], *, imported: bool = False, **account: str) -> User:
    """`answers` are the extra forms, validated."""
    lock = Lock("setup", seconds=60)
    if not lock.acquire(wait=10):
        raise Conflict(_("The site is being set up already."))
    try:
        with transaction.atomic():
            require_pending(secret)
            user = _take_over(**account) if imported else _create(**account)
            verification.follow_new_address(user, vouched=user.email)
            audit.record(Actor.of(user), audit.Kind.SITE, gettext_noop("Set up the site"))
            for form in answers:
                form.save(user)
            _open_first_channel(Actor.of(user))
    finally:
        lock.release()
    return user


def _create(username: str, password: str, email: str) -> User:
    """Not a second account: it would lack the history, and single sign-on would find two."""
    if twin := _imported_as(username, email):
        text = _(
            "%(name)s (@%(username)s) was imported with this username or address. If that is you, "
            "tick “I am one of the imported people”. Otherwise choose another."
        )
        raise Conflict(text % {"name": twin.name, "username": twin.username})
    return signup.create_account(username, password, email=email, is_staff=True, is_superuser=True)


def _take_over(username: str, password: str, email: str) -> User:
    user = _imported_as(username, email)
    if user is None:
        raise Invalid(_("Nobody was imported with this username or address."))
    if email and user.email and email.lower() != user.email.lower():
        text = _("@%(username)s was imported with another address. Give that one, or none.")
        raise Invalid(text % {"username": user.username})
    # Found by the address, it gets the name that its owner will try to log in with.
    if user.username.lower() != username.lower():
        user.username = signup.new_user(username).username
    validate_password(password, user)
    user.set_password(password)
    user.email, user.is_staff, user.is_superuser = user.email or email, True, True
    user.save()
    return user


def _imported_as(username: str, email: str) -> User | None:
    by_name = imported_people().filter(username__iexact=username).first()
    alike = imported_people().filter(email__iexact=email).exclude(email="")
    # MySQL also finds the address with other accents, which is another mailbox.
    return by_name or next((one for one in alike if one.email.lower() == email.lower()), None)


def _open_first_channel(administrator: Actor) -> None:
    """So that the first people to be invited land somewhere together."""
    if not Chat.objects.filter(kind=Chat.Kind.CHANNEL).exists():
        channel = actions.create_channel(administrator, _("general"), private=False)
        Chat.objects.filter(pk=channel.pk).update(is_default=True)


def _secret() -> str:
    return salted_hmac("chat.setup", "administrator", algorithm="sha256").hexdigest()[:32]
