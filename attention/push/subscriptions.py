"""The devices that take pushes, each for as long as the login or the token that added it."""

from collections.abc import Sequence
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from attention.models import Subscription
from attention.push import services
from chat.accounts import logins
from chat.errors import Invalid, NotFound
from chat.identity import credentials
from chat.identity.credentials import Credential
from chat.models import ApiToken, User
from chat.storage.sessions import SessionStore, unexpired

MOST = 20
AUTH_BYTES = 16


@transaction.atomic
def subscribe(credential: Credential, endpoint: str, p256dh: str, auth: str) -> Subscription:
    """Beyond the limit the oldest goes: browsers abandon subscriptions without a word."""
    _require_listed(endpoint)
    fields = _checked_keys(p256dh, auth) | _owned_by(credential)
    user = User.objects.select_for_update().get(pk=credential.user_id)
    own = of_user(user.pk)
    # Not in SQL, which ignores letter case.
    subscription = next((one for one in own if one.endpoint == endpoint), None)
    if subscription is None:
        Subscription.objects.filter(pk__in=[one.pk for one in own[MOST - 1 :]]).delete()
        subscription = Subscription(user=user, endpoint=endpoint)
    for name, value in fields.items():
        setattr(subscription, name, value)
    subscription.save()
    return subscription


def unsubscribe(user_id: int, subscription_id: int) -> None:
    if not Subscription.objects.filter(user=user_id, pk=subscription_id).delete()[0]:
        raise NotFound(_("This device takes no pushes any more."))


def of_user(user_id: int) -> list[Subscription]:
    """The newest first."""
    return live(Subscription.objects.filter(user=user_id).order_by("-pk"))


def live(among: QuerySet[Subscription]) -> list[Subscription]:
    """Removes those whose login or token has ended."""
    found, now = list(among.select_related("token")), timezone.now()
    going = _logins_going(list({one.user_id for one in found if one.login}))

    def lasts(one: Subscription) -> bool:
        if one.token:
            return one.token.expires_at is None or one.token.expires_at > now
        return one.login in going

    if ended := {one.pk: one.login for one in found if not lasts(one)}:
        # By the login too, because a new one may have taken the subscription over just now.
        Subscription.objects.filter(pk__in=ended, login__in=ended.values()).delete()
    return [one for one in found if one.pk not in ended]


def _logins_going(user_ids: Sequence[int]) -> set[str]:
    """A login ends by being revoked, or when its session expires."""
    return set(map(_digest, unexpired(credentials.session_keys_of_all(user_ids))))


def _owned_by(credential: Credential) -> dict[str, object]:
    kind, _colon, secret = credential.member.partition(":")
    if kind == "token":
        token = ApiToken.objects.get(digest=secret)
        return {"token": token, "login": "", "device": token.name}
    device = SessionStore(secret).get(logins.DETAILS, {}).get("device", "")
    return {"token": None, "login": _digest(secret), "device": device}


def _require_listed(endpoint: str) -> None:
    if not (origin := services.origin_of(endpoint)):
        raise Invalid(_("The endpoint is not the address of a push service."))
    if not services.service_of(endpoint):
        text = _(
            "This site does not use the push service %(origin)s. "
            "An administrator can add it to TIDECHAT_PUSH_ORIGINS."
        )
        raise Invalid(text % {"origin": origin}, code="push_service_not_allowed")


def _checked_keys(p256dh: str, auth: str) -> dict[str, object]:
    try:
        key = ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_base64_decode(p256dh)
        )
        secret = urlsafe_base64_decode(auth)
    except ValueError:
        secret = b""
    if len(secret) != AUTH_BYTES:
        raise Invalid(_("p256dh must be a P-256 public key and auth 16 bytes, both in base64url."))
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return {"p256dh": urlsafe_base64_encode(point), "auth": urlsafe_base64_encode(secret)}


def _digest(session_key: str) -> str:
    return sha256(session_key.encode()).hexdigest()
