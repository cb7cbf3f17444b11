"""Who must have a second factor."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts import logins
from chat.errors import Conflict, Forbidden, Invalid
from chat.identity import audit
from chat.identity.actor import Actor, require_administrator
from chat.models import LoginPolicy, SecondFactor, User

Who = LoginPolicy.Who
CHOSEN: dict[str, str] = {
    Who.NOBODY: gettext_noop("Made second factors optional"),
    Who.ADMINISTRATORS: gettext_noop("Required a second factor of administrators"),
    Who.EVERYONE: gettext_noop("Required a second factor of everyone"),
}


def current() -> str:
    return (LoginPolicy.objects.first() or LoginPolicy()).second_factor


def applies_to(user: User) -> bool:
    who = current()
    return who == Who.EVERYONE or (who == Who.ADMINISTRATORS and user.is_staff)


def require_tokens_for_newcomers() -> None:
    """Signing up through the API gives a token, which would be a way round the factor."""
    if current() == Who.EVERYONE:
        text = _("This site requires a second factor. Sign up in a browser, and add one there.")
        raise Forbidden(text, code="second_factor_required")


def people_without() -> QuerySet[User]:
    return User.objects.filter(is_active=True, is_bot=False, factors=None)


def choose(actor: Actor, who: str) -> None:
    """Those who now lack a factor are logged out, and set one up as they log in again."""
    require_administrator(actor)
    if who not in CHOSEN:
        raise Invalid(_("Choose nobody, administrators or everyone."))
    if who != Who.NOBODY and not SecondFactor.objects.filter(user=actor.id).exists():
        text = _("Set up your own second factor first, in Settings → Security.")
        raise Conflict(text, code="own_factor_first")
    if who != current():
        with transaction.atomic():
            LoginPolicy.objects.update_or_create(pk=1, defaults={"second_factor": who})
            audit.record(actor, audit.Kind.SITE, CHOSEN[who])
    if who != Who.NOBODY:
        lacking = people_without()
        for user in lacking if who == Who.EVERYONE else lacking.filter(is_staff=True):
            logins.end_all(user.pk)


def enforce(user: User) -> None:
    """For somebody whom the requirement may have just reached."""
    if applies_to(user) and not user.factors.exists():
        logins.end_all(user.pk)
