"""The single sign-on provider, and whether people can get in through it."""

from datetime import timedelta

from django.conf import settings
from django.urls import reverse

from chat.accounts.refusals import LoginRefused, Unreachable
from chat.accounts.sso import linking, rules
from chat.identity.addresses import absolute_url
from ops.doctor.finding import Finding
from ops.doctor.jobs import START_THEM

OVERDUE = timedelta(minutes=30)


def sso_provider() -> Finding:
    from chat.accounts.sso.provider import Provider

    callback = absolute_url(reverse("sso-callback"))
    fix = "Check TIDECHAT_OIDC_ISSUER: it is the `issuer` of the provider's discovery document."
    try:
        provider = Provider()
        fix = "Check TIDECHAT_OIDC_CLIENT_ID and TIDECHAT_OIDC_CLIENT_SECRET."
        provider.try_credentials(callback)
    except Unreachable as failure:
        return Finding("error", failure.reason, "Start it, or check TIDECHAT_OIDC_ISSUER.")
    except LoginRefused as failure:
        return Finding("error", failure.reason, fix)
    text = f"The provider answers, and takes the client's secret. It must allow {callback}."
    if not settings.TIDECHAT_PUBLIC_URL:
        return Finding("warning", text, "Set TIDECHAT_PUBLIC_URL, so that this address is fixed.")
    if rules.is_google() and not settings.TIDECHAT_OIDC_DOMAINS:
        return Finding("warning", text, "Set TIDECHAT_OIDC_DOMAINS, or only the invited get in.")
    return Finding("ok", text)


def sso_accounts() -> Finding:
    from chat.accounts.sso import recheck

    if overdue := recheck.due(OVERDUE).count():
        text = f"Accounts that the provider has not confirmed in the last 30 minutes: {overdue}."
        return Finding("warning", text, f"`check_sso` does that. {START_THEM}")
    confirmed = rules.identities().exclude(confirmed_at=None)
    if blind := confirmed.filter(refresh_token="").count():
        text = f"Accounts without a refresh token, whose logins last 12 hours: {blind}."
        return Finding("warning", text, "Allow the client refresh tokens and `offline_access`.")
    if settings.TIDECHAT_OIDC_ONLY and (shut_out := linking.unlinkable().count()):
        text = f"People who cannot log in, because no address leads to their account: {shut_out}."
        return Finding("warning", text, "Settings → Logging in lists them.")
    return Finding("ok", f"Linked accounts: {rules.identities().count():,}.")
