"""For administrators: one account."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from chat.accounts import administration, guests
from chat.accounts.pages.forms import PageWithSecret, flashing
from chat.identity.actor import Actor
from chat.identity.addresses import absolute_url
from chat.identity.people import person_of
from chat.rooms import dependents


@never_cache
@login_required
def manage(request: HttpRequest, username: str) -> HttpResponse:
    actor, link = Actor.of(request.user), None
    account = administration.account(actor, username)
    match request.POST.get("do"):
        case "activate" | "deactivate" | "hand-over" as wish:
            with flashing(request, _("The account is changed.")):
                for outcome in _change_standing(
                    actor, username, wish, request.POST.get("heir", "")
                ):
                    messages.info(request, outcome)
            return redirect("person", username)
        case "promote" | "demote" as wish:
            with flashing(request, _("The account is changed.")):
                administration.set_administrator(actor, username, administrator=wish == "promote")
            return redirect("person", username)
        case "password-link":
            link = absolute_url(administration.password_link_path(actor, username), request)
    context = {
        "account": account,
        "person": person_of(account),
        "link": link,
        "guest_channels": guests.channels_of(account).order_by("title"),
        "dependents": (found := dependents.of(account)),
        "can_hand_over": any(one.hand_over for one in found),
    }
    page = render_to_string("accounts/person.html", context, request)
    return PageWithSecret(page) if link else HttpResponse(page)


@transaction.atomic
def _change_standing(actor: Actor, username: str, wish: str, heir: str) -> list[str]:
    outcomes = []
    if wish == "hand-over" or (wish == "deactivate" and heir.strip()):
        outcomes = administration.hand_over_dependents(actor, username, heir)
    if wish != "hand-over":
        administration.set_active(actor, username, active=wish == "activate")
    return outcomes
