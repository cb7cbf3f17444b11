"""What single sign-on means for the other ways in."""

from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts.refusals import LoginRefused
from chat.models import SsoIdentity

# How long an account stays open without a word from the provider.
GRACE = timedelta(hours=12)
GOOGLE = "https://accounts.google.com"


def is_configured() -> bool:
    return bool(settings.TIDECHAT_OIDC_ISSUER)


def is_google() -> bool:
    return bool(settings.TIDECHAT_OIDC_ISSUER == GOOGLE)


def uses_groups() -> bool:
    return bool(settings.TIDECHAT_OIDC_GROUPS or settings.TIDECHAT_OIDC_ADMIN_GROUP)


def identities() -> QuerySet[SsoIdentity]:
    """Links to a provider that the site no longer uses count for nothing."""
    return SsoIdentity.objects.filter(issuer=settings.TIDECHAT_OIDC_ISSUER)


def lapsed() -> QuerySet[SsoIdentity]:
    return identities().exclude(confirmed_at__gte=timezone.now() - GRACE)


def require_passwords() -> None:
    if settings.TIDECHAT_OIDC_ONLY:
        advice = _("This site takes single sign-on only. Log in with your organisation's account.")
        raise LoginRefused(advice, gettext_noop("The site takes single sign-on only"))
