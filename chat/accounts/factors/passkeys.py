"""WebAuthn. The library is slow to import, so import this module only where it is called."""

from hashlib import sha256

import webauthn
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from webauthn.helpers import bytes_to_base64url, parse_authentication_credential_json
from webauthn.helpers.exceptions import WebAuthnException
from webauthn.helpers.structs import (
    AuthenticatorSelectionCriteria,
    PublicKeyCredentialDescriptor,
    ResidentKeyRequirement,
    UserVerificationRequirement,
)

from chat.accounts.refusals import LoginRefused
from chat.errors import Invalid
from chat.identity.addresses import site_host, site_origin
from chat.models import SecondFactor, User
from chat.storage.clock import now_ms

CHALLENGE = "passkey_challenge"
TIMEOUT_MS = 5 * 60 * 1000
# Its parsers let some of Python's own errors through.
BAD_ANSWERS = (WebAuthnException, ValueError, TypeError, LookupError, RecursionError)


def creation_options(request: HttpRequest, user: User) -> str:
    options = webauthn.generate_registration_options(
        rp_id=site_host(request),
        rp_name="Tidechat",
        user_id=salted_hmac("chat.passkey", str(user.pk), algorithm="sha256").digest(),
        user_name=user.username,
        user_display_name=user.name,
        timeout=TIMEOUT_MS,
        authenticator_selection=AuthenticatorSelectionCriteria(
            resident_key=ResidentKeyRequirement.PREFERRED
        ),
        exclude_credentials=_descriptors(user),
    )
    request.session[CHALLENGE] = [options.challenge, now_ms()]
    return webauthn.options_to_json(options)


def request_options(request: HttpRequest, user: User | None) -> str:
    """Without a user the passkey is the only step, and has to ask for its PIN or fingerprint."""
    verification = UserVerificationRequirement
    options = webauthn.generate_authentication_options(
        rp_id=site_host(request),
        timeout=TIMEOUT_MS,
        allow_credentials=_descriptors(user) if user else None,
        user_verification=verification.PREFERRED if user else verification.REQUIRED,
    )
    request.session[CHALLENGE] = [options.challenge, now_ms()]
    return webauthn.options_to_json(options)


def new_passkey(request: HttpRequest, answer: str, name: str) -> SecondFactor:
    """Unsaved."""
    try:
        made = webauthn.verify_registration_response(
            credential=answer,
            expected_challenge=_take_challenge(request),
            expected_rp_id=site_host(request),
            expected_origin=site_origin(request),
        )
    except BAD_ANSWERS as error:
        text = _("The passkey was not added. Try again. (%(cause)s)") % {"cause": error}
        raise Invalid(text, code="bad_passkey") from None
    if SecondFactor.objects.filter(digest=_digest(made.credential_id)).exists():
        raise Invalid(_("This passkey has been added already."), code="bad_passkey")
    return SecondFactor(
        kind=SecondFactor.Kind.PASSKEY,
        name=name,
        credential_id=bytes_to_base64url(made.credential_id),
        public_key=bytes_to_base64url(made.credential_public_key),
        digest=_digest(made.credential_id),
        counter=made.sign_count,
    )


def check(request: HttpRequest, answer: str, user: User | None) -> User:
    """Returns whose passkey it is. With a user, it has to be theirs."""
    passkey = None
    try:
        challenge = _take_challenge(request)
        credential = parse_authentication_credential_json(answer)
        passkey = _find(credential.raw_id, user)
        verified = webauthn.verify_authentication_response(
            credential=credential,
            expected_challenge=challenge,
            expected_rp_id=site_host(request),
            expected_origin=site_origin(request),
            credential_public_key=webauthn.base64url_to_bytes(passkey.public_key),
            credential_current_sign_count=passkey.counter,
            require_user_verification=user is None,
        )
    except BAD_ANSWERS as error:
        advice = _("The passkey was not accepted. Try again, or use another way.")
        why = gettext_noop("A passkey's answer was not valid: %(cause)s")
        raise LoginRefused(advice, why, passkey.user if passkey else user, cause=error) from None
    used = {"counter": verified.new_sign_count, "used_at": timezone.now()}
    SecondFactor.objects.filter(pk=passkey.pk).update(**used)
    return passkey.user


def _find(credential_id: bytes, user: User | None) -> SecondFactor:
    among = user.factors if user else SecondFactor.objects
    if passkey := among.filter(digest=_digest(credential_id)).first():
        return passkey
    advice = _("This passkey is not known here: it may have been removed. Use another way.")
    raise LoginRefused(advice, gettext_noop("An unknown passkey"), user)


def _take_challenge(request: HttpRequest) -> bytes:
    challenge, given_at = request.session.pop(CHALLENGE, [b"", 0])
    if now_ms() - given_at > TIMEOUT_MS:
        raise ValueError("The challenge has been used, or has expired")
    return bytes(challenge)


def _descriptors(user: User) -> list[PublicKeyCredentialDescriptor]:
    return [
        PublicKeyCredentialDescriptor(webauthn.base64url_to_bytes(one.credential_id))
        for one in user.factors.filter(kind=SecondFactor.Kind.PASSKEY)
    ]


def _digest(credential_id: bytes) -> str:
    return sha256(credential_id).hexdigest()
