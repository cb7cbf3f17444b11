"""Which account is that of the person whom the provider has let in."""

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.accounts import invitations, logins, signup
from chat.accounts.refusals import LoginRefused
from chat.accounts.sso import roles, rules
from chat.accounts.sso.claims import Claims
from chat.identity import audit
from chat.identity.actor import Actor
from chat.models import SsoIdentity, User

# Nobody has ever been in such an account, so its address is an import's or an administrator's.
UNCLAIMED = Q(password__startswith=UNUSABLE_PASSWORD_PREFIX, last_login=None) & ~Q(
    awaited_email=F("email")
)
TRUSTED = ~Q(email="") & (Q(email=F("verified_email")) | UNCLAIMED)


@transaction.atomic
def account_for(claims: Claims, refresh_token: str, invitation: str = "") -> User:
    user = _linked_user(claims)
    _require_allowed(claims, user)
    if user is None:
        if claims.email_verified is False:
            raise claims.unverified()
        if user := _user_with_address(claims):
            _link(user, claims, gettext_noop("Linked single sign-on by the email address"))
        else:
            user = _create(claims, invitation)
            _link(user, claims, gettext_noop("Linked single sign-on"))
    _note_confirmed(user, claims, refresh_token)
    return user


@transaction.atomic
def connect(owner: User, claims: Claims, refresh_token: str) -> bool:
    """For somebody who is logged in. Returns whether the link is new."""
    _require_allowed(claims, owner)
    user = _linked_user(claims)
    if user != owner and (user or rules.identities().filter(user=owner).exists()):
        advice = _("You logged in there as somebody else. Log out there, and try again.")
        why = gettext_noop("The provider's account %(subject)s is not this person's")
        raise LoginRefused(advice, why, owner, subject=claims.subject)
    if user is None:
        _link(owner, claims, gettext_noop("Linked single sign-on"))
    _note_confirmed(owner, claims, refresh_token)
    return user is None


def unlink(by: Actor, user: User) -> None:
    if SsoIdentity.objects.filter(user=user).delete()[0]:
        logins.end_all(user.pk)
        audit.record(by, audit.Kind.FACTOR, gettext_noop("Unlinked single sign-on"), user)


def unlinkable() -> QuerySet[User]:
    """The people whom no address will lead to their account."""
    return unverified() | sharing_an_address() | outside_the_domains()


def unverified() -> QuerySet[User]:
    return _unlinked().exclude(TRUSTED)


def sharing_an_address() -> QuerySet[User]:
    twins = User.objects.filter(TRUSTED, is_active=True, is_bot=False, email=OuterRef("email"))
    return _unlinked().filter(TRUSTED, Exists(twins.exclude(pk=OuterRef("pk"))))


def outside_the_domains() -> QuerySet[User]:
    # Google goes by the Workspace, which an address does not show.
    domains = [] if rules.is_google() else settings.TIDECHAT_OIDC_DOMAINS
    inside = Q(*(Q(email__iendswith=f"@{one}") for one in domains), _connector=Q.OR)
    return _unlinked().filter(TRUSTED).exclude(inside) if domains else User.objects.none()


def _unlinked() -> QuerySet[User]:
    people = User.objects.filter(is_active=True, is_bot=False).order_by("username")
    return people.exclude(pk__in=rules.identities().values("user"))


def _linked_user(claims: Claims) -> User | None:
    return User.objects.filter(sso_identity__digest=claims.digest).first()


def _require_allowed(claims: Claims, user: User | None) -> None:
    claims.require_allowed_domain(user)
    claims.require_allowed_group(user)


def _user_with_address(claims: Claims) -> User | None:
    """Refuses where it cannot be sure: a second account would part somebody from their history."""
    alike = User.objects.filter(email__iexact=claims.email, is_bot=False).exclude(email="")
    # MySQL also finds the address with other accents, which is another mailbox.
    holders = [one for one in alike if one.email.lower() == claims.email.lower()]
    if not holders:
        return None
    if not claims.email_verified:
        raise claims.unverified(holders[0])
    unclaimed = set(alike.filter(UNCLAIMED))
    trusted = [one for one in holders if one.email_verified or one in unclaimed]
    trusted = [one for one in trusted if one.is_active] or trusted
    if len(trusted) > 1:
        advice = _(
            "Several accounts here have the address %(email)s. Ask an administrator to mark it "
            "as not verified in those that are not yours."
        ) % {"email": claims.email}
        why = gettext_noop("Several accounts have the address %(email)s: %(names)s")
        names = ", ".join(sorted(one.username for one in trusted))
        raise LoginRefused(advice, why, email=claims.email, names=names)
    if not trusted:
        why = gettext_noop("The account's address, %(email)s, is not verified here")
    elif rules.identities().filter(user=trusted[0]).exists():
        why = gettext_noop("The account of %(email)s is linked to somebody else at the provider")
    else:
        return trusted[0]
    advice = _(
        "An account here has the address %(email)s, but may not be yours. Ask an administrator "
        "to confirm it, or log in to it another way and link it in Settings → Security."
    ) % {"email": claims.email}
    raise LoginRefused(advice, why, (trusted or holders)[0], email=claims.email)


def _create(claims: Claims, secret: str) -> User:
    """An invitation counts even if its link was not followed: it may be for a guest."""
    invitation = invitations.find(secret) if secret else None
    if invitation is None and claims.email_verified:
        invitation = invitations.addressed_to(claims.email)
    if rules.is_google() and not (settings.TIDECHAT_OIDC_DOMAINS or invitation):
        advice = _("You have no account here. Ask an administrator for an invitation.")
        why = gettext_noop("Google's users get accounts only with TIDECHAT_OIDC_DOMAINS")
        raise LoginRefused(advice, why)
    return signup.create_without_password(
        (claims.username or claims.email).partition("@")[0] or claims.name.lower(),
        invitation,
        display_name=claims.name[:80],
        email=claims.email,
        verified_email=claims.email if claims.email_verified else "",
    )


def _link(user: User, claims: Claims, what: str) -> None:
    SsoIdentity.objects.filter(user=user).delete()  # To an earlier provider.
    SsoIdentity.objects.create(
        user=user,
        issuer=settings.TIDECHAT_OIDC_ISSUER,
        subject=claims.subject[:255],
        digest=claims.digest,
    )
    audit.record(user, audit.Kind.FACTOR, what, user)


def _note_confirmed(user: User, claims: Claims, refresh_token: str) -> None:
    newer = {"refresh_token": refresh_token} if refresh_token else {}
    SsoIdentity.objects.filter(user=user).update(confirmed_at=timezone.now(), **newer)
    if claims.email_verified and claims.email.lower() == user.email.lower():
        User.objects.filter(pk=user.pk).update(verified_email=user.email)
    roles.follow(user, claims)
