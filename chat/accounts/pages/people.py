"""For administrators: everyone on the site, and invitations to it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from chat.accounts import administration, invitations, mail, signup
from chat.accounts.pages.forms import Form, flashing, posted
from chat.accounts.pages.guests import TermsForm, end_of
from chat.identity.actor import Actor, require_administrator
from chat.identity.addresses import absolute_url
from chat.identity.people import person_of


class InvitationForm(Form):
    email = forms.EmailField(label=_("Email (optional)"), required=False)
    days = forms.IntegerField(
        label=_("Days until the link expires"),
        initial=invitations.DEFAULT_DAYS,
        min_value=1,
        max_value=invitations.MAX_DAYS,
    )
    reusable = forms.BooleanField(label=_("Many people may use this link"), required=False)


class GuestInvitationForm(InvitationForm, TermsForm):
    field_order = ["email", "channels", "last_day"]

    def clean(self) -> dict[str, Any]:
        typed = dict(self.cleaned_data)
        return {"guest": True, "guest_until": end_of(typed.pop("last_day", None)), **typed}


@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request.user)
    found = administration.accounts(actor, request.GET.get("q", ""))
    form = InvitationForm(posted(request))
    guest_form = GuestInvitationForm(posted(request, "guest"), auto_id="guest_%s")
    sent = guest_form if guest_form.is_bound else form
    if sent.is_valid():
        with sent.showing_refusals():
            mailed = invitations.create(actor, **sent.cleaned_data).email and mail.is_configured()
            done = _("The invitation is sent.") if mailed else _("Copy the link and pass it on.")
            messages.success(request, done)
            return redirect("people")
    page = Paginator(found, administration.PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "guest_form": guest_form,
        "problems": sent.errors.values(),
        "signup_is_open": signup.is_open(),
        "invitations": [
            (one, absolute_url(one.get_absolute_url(), request))
            for one in invitations.pending(actor)
        ],
        "page": page,
        "accounts": [(user, person_of(user)) for user in page],
    }
    return render(request, "accounts/people.html", context)


@require_POST
@login_required
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    actor = Actor.of(request.user)
    require_administrator(actor)
    with flashing(request, _("The invitation is revoked.")):
        invitations.revoke(actor, invitation_id)
    return redirect("people")
