"""Verifying an email address, and vouching for somebody else's."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from chat.accounts import verification
from chat.accounts.pages.forms import flashing
from chat.identity.actor import Actor, require_administrator


@require_POST
@login_required
def send_link(request: HttpRequest) -> HttpResponse:
    with flashing(request, _("The link is sent. Open it within three days.")):
        verification.send_link(Actor.of(request.user))
    return redirect("security")


@never_cache
@require_GET
@login_required
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    with flashing(request, _("Your email address is verified.")):
        verification.confirm(Actor.of(request.user), token)
    return redirect("security")


@require_POST
@login_required
def vouch(request: HttpRequest, username: str) -> HttpResponse:
    actor = Actor.of(request.user)
    require_administrator(actor)
    with flashing(request, _("The account is changed.")):
        if request.POST.get("do") == "withdraw":
            verification.withdraw(actor, username)
        else:
            verification.vouch(actor, username, request.POST.get("email", ""))
    return redirect("person", username)
