"""Plain-text email, where EMAIL_URL is set."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from chat.errors import Invalid, TidechatError
from chat.models import User, UserSettings

logger = logging.getLogger(__name__)


class MailFailed(TidechatError):
    status = 503
    code = "mail_failed"


def is_configured() -> bool:
    return bool(settings.EMAIL_URL)


def require_configured() -> None:
    if not is_configured():
        raise Invalid(_("This site sends no email: EMAIL_URL is not set."), code="no_email")


def wants_notices(user: User) -> bool:
    reachable = is_configured() and user.is_active and bool(user.email)
    return reachable and UserSettings.of(user.pk).email_notices


@contextmanager
def writing_to(user: User) -> Iterator[None]:
    """Inside it, texts and times come out in the user's language and zone."""
    chosen = UserSettings.of(user.pk)
    language = chosen.language or settings.LANGUAGE_CODE
    with translation.override(language), timezone.override(chosen.zone):
        yield


def send(address: str, subject: str, body: str) -> None:
    require_configured()
    headers = {"Auto-Submitted": "auto-generated"}
    try:
        EmailMessage(" ".join(subject.split()), body, to=[address], headers=headers).send()
    except OSError as error:  # SMTP's errors are among these.
        logger.error("An email was not sent: %r", error)
        # Only its type, because the server's answer may quote somebody's address.
        text = _("The email could not be sent (%(cause)s).") % {"cause": type(error).__name__}
        raise MailFailed(text) from error
