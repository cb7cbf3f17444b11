"""Adding and removing second factors. Whoever calls these has checked who is asking."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts import logins
from chat.accounts.factors import codes, policy, recovery
from chat.errors import Conflict, Invalid, NotFound
from chat.identity import audit
from chat.identity.actor import Actor
from chat.models import SecondFactor, User

MOST = 20
ADDED: dict[str, str] = {
    SecondFactor.Kind.APP: gettext_noop("Added an authenticator app"),
    SecondFactor.Kind.PASSKEY: gettext_noop("Added the passkey “%(name)s”"),
}
REMOVED: dict[str, str] = {
    SecondFactor.Kind.APP: gettext_noop("Removed an authenticator app"),
    SecondFactor.Kind.PASSKEY: gettext_noop("Removed the passkey “%(name)s”"),
}


@transaction.atomic
def add(user: User, factor: SecondFactor, *, session_key: str | None) -> list[str]:
    """A first factor ends the other logins, which have not passed it, and brings recovery codes."""
    count = _locked_count(user)
    if count >= MOST:
        raise Invalid(_("You have %(limit)d second factors. Remove one first.") % {"limit": MOST})
    factor.user = user
    factor.save()
    audit.record(user, audit.Kind.FACTOR, ADDED[factor.kind], user, name=factor.name)
    if count:
        return []
    logins.end_others(user.pk, session_key)
    return recovery.replace(user)


@transaction.atomic
def remove(user: User, factor_id: int) -> None:
    is_last = _locked_count(user) == 1
    factor = user.factors.filter(pk=factor_id).first()
    if factor is None:
        raise NotFound(_("You have no such second factor."))
    if is_last and policy.applies_to(user):
        raise Conflict(_("This site requires a second factor. Add another one first."))
    factor.delete()
    if is_last:
        user.recovery_codes.all().delete()
    audit.record(user, audit.Kind.FACTOR, REMOVED[factor.kind], user, name=factor.name)


@transaction.atomic
def renew_recovery_codes(user: User) -> list[str]:
    if not _locked_count(user):
        raise Invalid(_("Add a second factor first."))
    audit.record(user, audit.Kind.FACTOR, gettext_noop("Made new recovery codes"), user)
    return recovery.replace(user)


@transaction.atomic
def reset(by: Actor | None, user: User) -> int:
    """Also ends the logins, one of which may be on the lost phone. Returns the factors' count."""
    count = _locked_count(user)
    user.factors.all().delete()
    user.recovery_codes.all().delete()
    codes.forget_guesses(user)
    logins.end_all(user.pk)
    audit.record(by, audit.Kind.FACTOR, gettext_noop("Reset the second factors"), user)
    return count


def _locked_count(user: User) -> int:
    return User.objects.select_for_update().get(pk=user.pk).factors.count()
