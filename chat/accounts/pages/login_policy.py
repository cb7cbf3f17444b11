"""For administrators: how people log in."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from chat.accounts import administration
from chat.accounts.factors import policy
from chat.accounts.pages.forms import flashing
from chat.accounts.sso import linking, rules
from chat.identity.actor import Actor, require_administrator
from chat.identity.addresses import absolute_url
from chat.models import User

LISTED = 100


@login_required
def overview(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request.user)
    require_administrator(actor)
    if request.method == "POST":
        with flashing(request, _("Your settings are saved.")):
            policy.choose(actor, request.POST.get("second_factor", ""))
        return redirect("login-policy")
    without = policy.people_without().order_by("username")
    context = {
        "choices": policy.Who.choices,
        "chosen": policy.current(),
        "without": without[:LISTED],
        "without_count": without.count(),
        "issuer": settings.TIDECHAT_OIDC_ISSUER,
        "sso_only": settings.TIDECHAT_OIDC_ONLY,
        "callback": absolute_url(reverse("sso-callback"), request),
        "lapsed": rules.lapsed().filter(user__is_active=True).select_related("user")[:LISTED],
        "unlinkable": _unlinkable() if rules.is_configured() else [],
    }
    return render(request, "accounts/login_policy.html", context)


def _unlinkable() -> list[tuple[str, list[User]]]:
    unverified = _(
        "Single sign-on will not find these accounts until their address is verified, "
        "or you vouch for it:"
    )
    sharing = _(
        "These accounts share their address with another, so single sign-on cannot choose. "
        "Mark it as not verified in the one that it should not lead to:"
    )
    outside = _("Single sign-on refuses these people's addresses, by TIDECHAT_OIDC_DOMAINS:")
    return [
        (unverified, list(linking.unverified()[:LISTED])),
        (sharing, list(linking.sharing_an_address()[:LISTED])),
        (outside, list(linking.outside_the_domains()[:LISTED])),
    ]


@require_POST
@login_required
def change_person(request: HttpRequest, username: str) -> HttpResponse:
    actor = Actor.of(request.user)
    account = administration.account(actor, username)
    with flashing(request, _("The account is changed.")):
        if request.POST.get("do") == "unlink":
            administration.unlink_sso(actor, username)
        else:
            administration.reset_second_factors(actor, username)
    return redirect("person", account.username)
