"""What the provider says of a person, and whether the site's settings let them in."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts.refusals import LoginRefused, TurnedDown
from chat.accounts.sso import rules
from chat.models import User


@dataclass(frozen=True)
class Claims:
    subject: str
    email: str
    # None where the provider does not say.
    email_verified: bool | None
    username: str
    name: str
    domain: str
    groups: frozenset[str]
    logged_in_at: float | None

    @classmethod
    def of(cls, said: Mapping[str, Any]) -> Self:
        email, groups = _address(said), said.get(settings.TIDECHAT_OIDC_GROUPS_CLAIM) or []
        verified = _is_verified(said) if email else None
        own_domain = email.rpartition("@")[2] if verified else ""
        return cls(
            subject=str(said["sub"]),
            email=email,
            email_verified=verified,
            username=_text(said, "preferred_username"),
            name=_text(said, "name"),
            # A private Google account can have a verified address in a company's domain.
            domain=(_text(said, "hd") if rules.is_google() else own_domain).lower(),
            groups=frozenset(map(_group, groups if isinstance(groups, list) else [groups])),
            logged_in_at=said.get("auth_time"),
        )

    @property
    def digest(self) -> str:
        return sha256(f"{settings.TIDECHAT_OIDC_ISSUER} {self.subject}".encode()).hexdigest()

    @property
    def is_administrator(self) -> bool:
        group = settings.TIDECHAT_OIDC_ADMIN_GROUP
        return bool(group) and _group(group) in self.groups

    def require_allowed_domain(self, user: User | None) -> None:
        allowed = settings.TIDECHAT_OIDC_DOMAINS
        if not allowed or self.domain in allowed:
            return
        if not self.email_verified:
            raise self.unverified(user)
        advice = _(
            "%(email)s is not an account of this organisation. Log in with your work account."
        ) % {"email": self.email}
        why = gettext_noop("The account of %(email)s is not in TIDECHAT_OIDC_DOMAINS")
        raise LoginRefused(advice, why, user, email=self.email)

    def require_allowed_group(self, user: User | None) -> None:
        allowed = set(map(_group, settings.TIDECHAT_OIDC_GROUPS))
        if not allowed or allowed & self.groups or self.is_administrator:
            return
        advice = _("You are not in a group that may use this chat. Ask an administrator.")
        why = gettext_noop("%(who)s is in none of TIDECHAT_OIDC_GROUPS, but in: %(groups)s")
        groups = ", ".join(sorted(self.groups)) or "-"
        raise TurnedDown(advice, why, user, who=self.email or self.subject, groups=groups)

    def unverified(self, user: User | None = None) -> LoginRefused:
        advice = _(
            "Your organisation's login service has not verified your email address. "
            "Verify it there and try again, or ask an administrator."
        )
        why = gettext_noop(
            "The provider has not verified the address of %(who)s (see TIDECHAT_OIDC_TRUST_EMAIL)"
        )
        return LoginRefused(advice, why, user, who=self.email or self.subject)


def _text(said: Mapping[str, Any], name: str) -> str:
    value = said.get(name)
    return " ".join(value.split()) if isinstance(value, str) else ""


def _address(said: Mapping[str, Any]) -> str:
    try:
        return str(User._meta.get_field("email").clean(_text(said, "email"), None))
    except ValidationError:
        return ""


def _is_verified(said: Mapping[str, Any]) -> bool | None:
    if settings.TIDECHAT_OIDC_TRUST_EMAIL:
        return True
    # Entra has a claim of its own for it, and some providers send the word as text.
    verified = said.get("email_verified", said.get("xms_edov"))
    return None if verified is None else str(verified).lower() in {"true", "1"}


def _group(name: object) -> str:
    """Keycloak gives a group as a path."""
    return str(name).removeprefix("/")
