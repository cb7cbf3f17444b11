"""Puts what goes wrong with the provider into words. Import it only beside `provider`."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client import InvalidIDTokenError, MismatchingStateError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from joserfc.errors import JoseError

from chat.accounts.refusals import LoginRefused, TurnedDown, Unreachable

# OAuth's errors that are about the person or their grant, and not about this site or the provider.
TURNED_DOWN = {
    "access_denied",
    "invalid_grant",
    "consent_required",
    "interaction_required",
    "login_required",
}


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (requests.ConnectionError, requests.Timeout) as error:
        advice = _(
            "Your organisation's login service cannot be reached. Try again in a few minutes, "
            "and tell an administrator if it lasts."
        )
        why = gettext_noop("The provider cannot be reached: %(cause)s")
        raise Unreachable(advice, why, cause=_first_cause(error)) from error
    except MismatchingStateError as error:
        advice = _("This login took too long, or was started in another browser. Start it again.")
        why = gettext_noop("The state in the provider's answer is not this browser's")
        raise LoginRefused(advice, why) from error
    except InvalidIDTokenError as error:
        why = gettext_noop("The provider's ID token is not valid: %(cause)s")
        raise LoginRefused(_untrusted(), why, cause=error) from error
    # Authlib lets Python's own errors through for an answer of the wrong shape.
    except (
        AuthlibBaseError,
        JoseError,
        requests.RequestException,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
    ) as error:
        if getattr(error, "error", None) in TURNED_DOWN:
            advice = _(
                "Your organisation's login service did not let you in. Try again, "
                "or ask an administrator for access."
            )
            why = gettext_noop("The provider said no: %(cause)s")
            raise TurnedDown(advice, why, cause=error) from error
        why = gettext_noop("The provider's answer cannot be used: %(cause)s")
        raise LoginRefused(_untrusted(), why, cause=_cause(error)) from error


def _untrusted() -> str:
    return _(
        "The answer of your organisation's login service could not be accepted. Try again, "
        "and tell an administrator if it happens again."
    )


def _cause(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def _first_cause(error: requests.RequestException) -> str:
    """The system's own words, which requests wraps in three layers of its own."""
    first: BaseException = error
    while earlier := first.__cause__ or first.__context__:
        first = earlier
    return f"{urlsplit(str(error.request.url)).netloc}: {first}" if error.request else str(first)
