"""Creating an account."""

from itertools import count

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from chat.accounts import invitations, verification
from chat.accounts.sso import rules
from chat.errors import Conflict, Forbidden
from chat.identity.actor import Actor, require_administrator
from chat.models import Chat, Invitation, User
from chat.models.validators import EVERYONE, as_username
from chat.rooms.membership import let_in
from chat.storage.limits import throttle


def is_open() -> bool:
    return bool(settings.TIDECHAT_SIGNUP == "open")


def admit(secret: str) -> Invitation | None:
    """Refuses a stranger where the site takes only those who are invited."""
    rules.require_passwords()
    if secret:
        return invitations.find(secret)
    if not is_open():
        text = _("Signing up here takes an invitation. Ask an administrator for one.")
        raise Forbidden(text, code="invitation_required")
    return None


@transaction.atomic
def sign_up(username: str, password: str, *, secret: str, network: str, **profile: str) -> User:
    throttle("signup", network, limit=200, seconds=3600)
    invitation = admit(secret)
    user = _create_as_invited(invitation, username, password, profile)
    verification.follow_new_address(user, vouched=invitation.email if invitation else "")
    return user


def create_without_password(name: str, invitation: Invitation | None, **profile: str) -> User:
    """Under the free username that is nearest to `name`. Asks nobody's permission."""
    return _create_as_invited(invitation, _free_username(as_username(name)), None, profile)


@transaction.atomic
def create_for_somebody(actor: Actor, username: str, password: str) -> User:
    require_administrator(actor)
    return create_account(username, password)


def create_account(username: str, password: str | None, **fields: object) -> User:
    """Asks nobody's permission. Raises Django's ValidationError for a value that will not do."""
    user = new_user(username, **fields)
    if password is not None:
        validate_password(password, user)
        user.set_password(password)
    save_new(user)
    join_default_channels(user)
    return user


def new_user(username: str, **fields: object) -> User:
    user = User(username=User.normalize_username(username.strip()), **fields)
    user.set_unusable_password()
    user.clean_fields()
    if User.objects.filter(username__iexact=user.username).exists():
        raise _taken()
    return user


def save_new(user: User) -> None:
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise _taken() from None


def join_default_channels(user: User) -> None:
    """One that its owner has since made private no longer counts. A guest joins none."""
    if user.is_guest:
        return
    channels = Chat.objects.filter(kind=Chat.Kind.CHANNEL, private=False, archived=False)
    for channel in channels.filter(is_default=True).order_by("pk"):
        let_in(channel.pk, [user])


def _create_as_invited(
    invitation: Invitation | None, username: str, password: str | None, profile: dict[str, str]
) -> User:
    if invitation is None:
        return create_account(username, password, **profile)
    channels = list(invitation.channels.filter(archived=False).order_by("pk"))
    invitations.use(invitation)
    profile["email"] = profile.get("email") or invitation.email
    terms = {"is_guest": invitation.is_guest, "guest_until": invitation.guest_until}
    user = create_account(username, password, **profile, **terms)
    for channel in channels:
        let_in(channel.pk, [user])
    return user


def _free_username(wanted: str) -> str:
    name, numbers = wanted, count(2)
    while name.casefold() == EVERYONE or User.objects.filter(username__iexact=name).exists():
        name = f"{wanted}-{next(numbers)}"
    return name


def _taken() -> Conflict:
    return Conflict(_("This username is taken."), code="username_taken")
