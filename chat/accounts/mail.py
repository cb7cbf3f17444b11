"""Plain-text email, where EMAIL_URL is set."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from smtplib import SMTPException, SMTPRecipientsRefused, SMTPSenderRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from chat.errors import Invalid, TidechatError
from chat.models import User, UserSettings

logger = logging.getLogger(__name__)

Server = BaseEmailBackend


class MailFailed(TidechatError):
    status = 503
    code = "mail_failed"


class MailRefused(MailFailed):
    """The server is there, but did not take this one email."""

    def __init__(self, message: str, *, for_good: bool) -> None:
        super().__init__(message)
        self.for_good = for_good


def is_configured() -> bool:
    return bool(settings.EMAIL_URL)


def require_configured() -> None:
    if not is_configured():
        raise Invalid(_("This site sends no email: EMAIL_URL is not set."), code="no_email")


def notice_readers() -> QuerySet[User]:
    """Those of whom `User.gets_notices` is true."""
    is_usable = Q(email=F("verified_email")) | ~Q(email=F("awaited_email"))
    return User.objects.filter(is_usable).exclude(email="")


def wants_notices(user: User) -> bool:
    reachable = is_configured() and user.is_active and user.gets_notices
    return reachable and UserSettings.of(user.pk).email_notices


def site_language() -> str:
    """For people of whom nothing is known: that of the first administrator who has one."""
    chosen = UserSettings.objects.filter(user__is_staff=True, user__is_active=True).order_by("pk")
    known = (one.language or one.browser_language for one in chosen)
    return next(filter(None, known), settings.LANGUAGE_CODE)


@contextmanager
def writing_to(user: User, *, otherwise: str | None = None) -> Iterator[None]:
    """Inside it, texts and times come out in the user's language and zone."""
    chosen = user.settings if hasattr(user, "settings") else UserSettings()
    language = chosen.language or chosen.browser_language or otherwise or site_language()
    with translation.override(language), timezone.override(chosen.zone):
        yield


@contextmanager
def connected() -> Iterator[Server]:
    """One connection for several emails. Raises MailFailed if the server cannot be reached."""
    require_configured()
    server = get_connection()
    try:
        _open(server)
        yield server
    finally:
        with suppress(OSError):
            server.close()


def send(address: str, subject: str, body: str, server: Server | None = None) -> None:
    """Raises MailRefused if other emails may still go, and otherwise MailFailed."""
    if server is None:
        with connected() as own:
            return send(address, subject, body, own)
    headers = {"Auto-Submitted": "auto-generated"}
    email = EmailMessage(" ".join(subject.split()), body, to=[address], headers=headers)
    email.connection = server
    _open(server)
    try:
        email.send()
    except (OSError, ValueError) as error:  # SMTP's errors are among the first.
        with suppress(OSError):
            server.close()  # It may have hung up, so the next email connects anew.
        if isinstance(error, SMTPSenderRefused) or not isinstance(
            error, SMTPException | ValueError
        ):
            raise MailFailed(_logged(error)) from error
        raise MailRefused(_logged(error), for_good=_is_final(error)) from error


def _open(server: Server) -> None:
    try:
        server.open()
    except OSError as error:
        raise MailFailed(_logged(error)) from error


def _is_final(error: Exception) -> bool:
    """SMTP's codes from 500 on say so. A ValueError is an address that cannot be written down."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _text in error.recipients.values())
    return isinstance(error, ValueError) or getattr(error, "smtp_code", 0) >= 500


def _logged(error: Exception) -> str:
    logger.error("An email was not sent: %r", error)
    # Only its type, because the server's answer may quote somebody's address.
    return _("The email could not be sent (%(cause)s).") % {"cause": type(error).__name__}
