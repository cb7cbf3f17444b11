"""Settings: password, email address, logins, and deleting the account."""

from datetime import datetime

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from chat.accounts import erasure, logins, passwords, profile
from chat.accounts.pages.confirm import ConfirmedForm
from chat.accounts.pages.forms import (
    current_password_field,
    flashing,
    new_password_field,
)
from chat.accounts.pages.login import leave
from chat.accounts.sso import rules
from chat.identity.actor import Actor
from chat.models import User
from chat.rooms import dependents


class PasswordForm(ConfirmedForm):
    current_password = current_password_field(_("Current password"))
    password = new_password_field(_("New password"))


class EmailForm(ConfirmedForm):
    email = forms.EmailField(label=_("Email"), required=False)
    current_password = current_password_field(_("Current password"))


class EraseForm(ConfirmedForm):
    heir = forms.CharField(
        label=_("Hand them over to (a username)"),
        required=False,
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )
    current_password = current_password_field(_("Current password"))


@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request.user)
    password = PasswordForm(request, "password", auto_id="password_%s")
    if password.is_valid():
        with password.showing_refusals():
            passwords.change(actor, password.proof, password.cleaned_data["password"])
            # Here too: this browser's other tabs, sent to log in, would race a new cookie.
            return leave(request, "password")

    address = getattr(request.user, "email", "")
    email = EmailForm(request, "email", auto_id="email_%s", initial={"email": address})
    if email.is_valid():
        with email.showing_refusals():
            profile.set_email(actor, email.cleaned_data["email"], email.proof)
            messages.success(request, _("Your email address is saved."))
            return redirect("security")

    listed = [
        {**login, "started_at": datetime.fromisoformat(login["started_at"])}
        for login in logins.of_user(actor.id, request.session.session_key)
    ]
    context = {
        "password_form": password,
        "email_form": email,
        "logins": listed,
        "has_sso": rules.is_configured(),
        "sso_only": settings.TIDECHAT_OIDC_ONLY,
        "is_linked": rules.identities().filter(user=actor.id).exists(),
    }
    return render(request, "accounts/security.html", context)


@require_POST
@login_required
def end_login(request: HttpRequest, login_id: str) -> HttpResponse:
    with flashing(request, _("That login has ended.")):
        logins.end(Actor.of(request.user).id, login_id)
    return redirect("security")


@require_POST
@login_required
def log_out_everywhere(request: HttpRequest) -> HttpResponse:
    logins.end_all(Actor.of(request.user).id)
    return leave(request, "everywhere")


@never_cache
@login_required
def erase(request: HttpRequest) -> HttpResponse:
    actor, form = Actor.of(request.user), EraseForm(request)
    found = dependents.of(User.objects.get(pk=actor.id))
    if not (can_hand_over := any(one.hand_over for one in found)):
        del form.fields["heir"]
    if form.is_valid():
        with form.showing_refusals():
            erasure.erase_own(actor, form.proof, form.cleaned_data.get("heir", ""))
            return leave(request, "deleted")
    context = {"form": form, "dependents": found, "can_hand_over": can_hand_over}
    return render(request, "accounts/erase.html", context)
