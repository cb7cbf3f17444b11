"""Going to the provider, and coming back: to log in, to link an account, or to confirm a step."""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chat.accounts import confirming, entering, refusals
from chat.accounts.pages.confirm import confirm_first, confirmed
from chat.accounts.pages.ways_in import after_login, onward, visitor
from chat.accounts.refusals import LoginRefused
from chat.accounts.sso import linking, rules
from chat.error_reports import request_id
from chat.errors import NotFound
from chat.identity.addresses import absolute_url, client_network, site_host
from chat.storage.limits import throttle

Page = Callable[[HttpRequest], HttpResponse]

# As long as Authlib keeps a state.
TIME_AT_PROVIDER = timedelta(hours=1)
# In the session: the last start's query, so that trying again keeps its page and its invitation.
RETRY = "sso_retry"


def _showing_refusals(page: Page) -> Page:
    @wraps(page)
    def shown(request: HttpRequest) -> HttpResponse:
        if not rules.is_configured():
            raise NotFound(_("This site has no single sign-on. Log in with your password."))
        throttle("sso-address", client_network(request), limit=1000, seconds=900)
        try:
            with refusals.reported():
                return page(request)
        except LoginRefused as refusal:
            retry = reverse("sso", query={"afresh": "", **request.session.get(RETRY, {})})
            context = {"refusal": refusal, "request_id": request_id.get(), "retry": retry}
            return render(request, "accounts/sso_refused.html", context, status=refusal.status)

    return never_cache(require_safe(shown))


@_showing_refusals
def start(request: HttpRequest) -> HttpResponse:
    from chat.accounts.sso.provider import Provider

    user, afresh = visitor(request), "afresh" in request.GET
    if moved := _to_the_public_host(request):
        return moved
    if user is None:
        request.session.set_expiry(TIME_AT_PROVIDER)
    elif rules.identities().filter(user=user).exists():
        if not afresh:
            return HttpResponseRedirect(onward(request))
    elif not confirming.is_recent(request):  # A link is a lasting way into the account.
        return confirm_first(reverse("security"))
    wanted = onward(request) if user else after_login(request)
    errand = {"onward": wanted, "invitation": request.GET.get("invitation", "")[:64]}
    request.session[RETRY] = {"next": wanted, "invitation": errand["invitation"]}
    callback = absolute_url(reverse("sso-callback"), request)
    return HttpResponseRedirect(Provider().start(request, callback, afresh=afresh, **errand))


@_showing_refusals
def come_back(request: HttpRequest) -> HttpResponse:
    from chat.accounts.sso.provider import Provider

    user, provider = visitor(request), Provider()
    if user and not provider.expects(request):  # Back, or a second tab that also went to log in.
        return redirect("home")
    claims, refresh_token, errand = provider.finish(request)
    if user is None:
        account = linking.account_for(claims, refresh_token, errand["invitation"])
        path = entering.enter(request, account, entering.Way.SSO, errand["onward"])
        return HttpResponseRedirect(path)
    if linking.connect(user, claims, refresh_token):
        messages.success(request, _("Single sign-on is linked to your account."))
        return redirect("security")
    if claims.logged_in_at and time.time() - claims.logged_in_at > confirming.RECENT_MS / 1000:
        advice = _("You were not asked to log in there. Log out there, and try again.")
        raise LoginRefused(advice, gettext_noop("The provider did not ask for a new login"), user)
    return confirmed(request, errand["onward"])


def _to_the_public_host(request: HttpRequest) -> HttpResponse | None:
    """The provider sends the browser back there, where another host's cookie would not follow."""
    is_there = urlsplit(request.build_absolute_uri()).hostname == site_host(request)
    # Only once, because a proxy that rewrites the Host header would make it a loop.
    if is_there or "moved" in request.GET:
        return None
    query = {**request.GET.dict(), "moved": ""}
    if visitor(request):
        # Over there they may be a stranger, who would get a second account in place of a link.
        again = reverse("sso", query=query)
        return HttpResponseRedirect(absolute_url(reverse("login", query={"next": again})))
    return HttpResponseRedirect(absolute_url(reverse("sso", query=query)))
