"""Creating an account."""

from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from chat.errors import Conflict
from chat.models import Chat, User
from chat.rooms.membership import enrol


def create_account(username: str, password: str) -> User:
    """Raises Django's ValidationError for a name or a password that will not do."""
    user = User(username=User.normalize_username(username.strip()))
    user.clean_fields(exclude=["password"])
    taken = Conflict(_("This username is taken."), code="username_taken")
    if User.objects.filter(username__iexact=user.username).exists():
        raise taken
    validate_password(password, user)
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise taken from None
    for channel in Chat.objects.filter(is_default=True, kind=Chat.Kind.CHANNEL, archived=False):
        enrol(channel.pk, [user.pk])
    return user
