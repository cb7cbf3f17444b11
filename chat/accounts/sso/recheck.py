"""Asks the provider whether linked people are still its users, and logs out those who are not."""

import logging
from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_noop

from chat.accounts import logins
from chat.accounts.refusals import LoginRefused, TurnedDown, Unreachable
from chat.accounts.sso import roles, rules
from chat.accounts.sso.provider import Provider
from chat.identity import audit
from chat.models import SsoIdentity, User
from chat.models.encrypted import CannotDecrypt
from chat.storage.locks import Lock

logger = logging.getLogger(__name__)

# With a run every five minutes, nobody goes unasked for more than fifteen.
ASK_AFTER = timedelta(minutes=9)


def run() -> Counter[str]:
    """Counts the `confirmed`, `refused`, `unanswered` and `logged_out`."""
    outcomes: Counter[str] = Counter()
    lock = Lock("check-sso", seconds=60)
    if lock.acquire():
        with lock.kept():
            _ask_about(list(due()), outcomes)
            outcomes["logged_out"] += sum(map(_log_out, _without_standing()))
    return outcomes


def due(after: timedelta = ASK_AFTER) -> QuerySet[SsoIdentity]:
    askable = rules.identities().filter(user__is_active=True).exclude(refresh_token="")
    return askable.filter(confirmed_at__lt=timezone.now() - after).order_by("confirmed_at")


def _ask_about(identities: list[SsoIdentity], outcomes: Counter[str]) -> None:
    try:
        if identities:
            provider = Provider()
            for identity in identities:
                outcomes[_ask(provider, identity)] += 1
    except LoginRefused as failure:
        logger.error("Nobody's account can be confirmed. %s", failure.reason)
        outcomes["unanswered"] += len(identities) - outcomes.total()


def _ask(provider: Provider, identity: SsoIdentity) -> str:
    # A login meanwhile has the later word.
    row = SsoIdentity.objects.filter(pk=identity.pk, confirmed_at=identity.confirmed_at)
    try:
        tokens = provider.refresh(identity.refresh_token)
        if tokens.get("refresh_token"):  # At once: the old one may work no longer.
            row.update(refresh_token=tokens["refresh_token"])
        if rules.uses_groups() and (
            said := provider.claims_after_refresh(tokens, identity.subject)
        ):
            said.require_allowed_group(identity.user)
            roles.follow(identity.user, said)
    except Unreachable:
        raise
    except TurnedDown as refusal:
        logger.warning("%s is no longer confirmed. %s", identity.user, refusal.reason)
        row.update(confirmed_at=None, refresh_token="")
        return "refused"
    except (LoginRefused, CannotDecrypt) as failure:
        logger.error(
            "%s cannot be confirmed. %s", identity.user, getattr(failure, "reason", failure)
        )
        return "unanswered"
    row.update(confirmed_at=timezone.now())
    return "confirmed"


def _without_standing() -> QuerySet[User]:
    people = User.objects.filter(is_active=True, is_bot=False)
    lapsed = people.filter(sso_identity__in=rules.lapsed())
    unlinked = people.exclude(sso_identity__in=rules.identities())
    return lapsed | unlinked if settings.TIDECHAT_OIDC_ONLY else lapsed


def _log_out(user: User) -> bool:
    if ended := logins.end_unless_by_shell(user.pk, within=rules.GRACE):
        what = gettext_noop("Ended the logins, because the provider does not confirm the account")
        audit.record(None, audit.Kind.LOGIN, what, user)
    return ended
