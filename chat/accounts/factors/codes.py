"""Codes that people type: from an authenticator app, or a recovery code."""

from base64 import b32encode
from typing import NamedTuple

import pyotp
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pyotp.exceptions import OTPVerificationError

from chat.accounts.factors import recovery
from chat.accounts.refusals import LoginRefused
from chat.errors import Invalid, RateLimited
from chat.identity import audit
from chat.models import SecondFactor, User
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.limits import throttle

DIGITS = 6
# Wrong codes for one account, by the seconds that they are counted in. Not for each address:
# whoever guesses here has passed the first step already.
GUESSES = {900: 5, 86400: 30}


class AppSetup(NamedTuple):
    """What an app is given, as text and as a QR code's `data:` address."""

    key: str
    uri: str
    picture: str


def secret_from(seed: str) -> str:
    """The session holds only the seed, so Redis never has the key that is being set up."""
    return b32encode(salted_hmac("chat.app-key", seed, algorithm="sha256").digest()[:20]).decode()


def app_setup(user: User, secret: str, site: str) -> AppSetup:
    import segno  # Only this page needs it.

    uri = pyotp.TOTP(secret).provisioning_uri(f"{user.username}@{site}", issuer_name="Tidechat")
    key = " ".join(secret[start : start + 4] for start in range(0, len(secret), 4))
    return AppSetup(key, uri, segno.make(uri).svg_data_uri(light="white", omitsize=True))


def new_app(secret: str, typed: str) -> SecondFactor:
    """Unsaved. The first code shows that the app has the key, and is used up by that."""
    step = _step_of(secret, typed)
    if step is None:
        raise Invalid(_check_the_clock(), code="wrong_code")
    return SecondFactor(kind=SecondFactor.Kind.APP, secret=secret, counter=step)


def check(user: User, typed: str) -> bool:
    """Uses the code up. Returns whether it was a recovery code."""
    _count_guess(user)
    is_recovery = len(_bare(typed)) > DIGITS * 2
    if is_recovery:
        _use_recovery_code(user, typed)
    else:
        _use_app_code(user, typed)
    forget_guesses(user)
    return is_recovery


def forget_guesses(user: User) -> None:
    for seconds in GUESSES:
        redis().delete(keys.rate(f"code-{seconds}", user.pk))


def _count_guess(user: User) -> None:
    """Before it is checked, so that guesses sent at once cannot slip past."""
    try:
        for seconds, limit in GUESSES.items():
            throttle(f"code-{seconds}", user.pk, limit=limit, seconds=seconds)
    except RateLimited as refusal:
        advice = _(
            "Too many wrong codes. Try again in %(minutes)d min. If they were not yours, "
            "somebody knows your password: tell an administrator."
        ) % {"minutes": -(-refusal.retry_after // 60)}
        raise LoginRefused(advice, gettext_noop("Too many wrong codes"), user) from None


def _use_recovery_code(user: User, typed: str) -> None:
    if not recovery.use(user, typed):
        advice = _("This recovery code is wrong, or has been used. Try another one.")
        raise LoginRefused(advice, gettext_noop("A wrong or used recovery code"), user)
    audit.record(user, audit.Kind.FACTOR, gettext_noop("Used a recovery code"), user)


def _use_app_code(user: User, typed: str) -> None:
    for app in user.factors.filter(kind=SecondFactor.Kind.APP):
        if (step := _step_of(app.secret, typed)) is not None:
            unused = user.factors.filter(pk=app.pk, counter__lt=step)
            if unused.update(counter=step, used_at=timezone.now()):
                return
            advice = _("This code has been used. Wait for the app to show the next one.")
            raise LoginRefused(advice, gettext_noop("A code was used a second time"), user)
    raise LoginRefused(_check_the_clock(), gettext_noop("A wrong code"), user)


def _step_of(secret: str, typed: str) -> int | None:
    """The codes before and after the current one count too, for slow fingers and clocks."""
    try:
        return pyotp.TOTP(secret).verify_and_get_timecode(_bare(typed), valid_window=1)
    except OTPVerificationError:
        return None


def _bare(typed: str) -> str:
    return "".join(filter(str.isalnum, typed))


def _check_the_clock() -> str:
    return _("This code is wrong. Type the one that the app shows now, and check its clock.")
