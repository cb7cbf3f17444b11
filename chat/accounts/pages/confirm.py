"""Asks somebody who is logged in to show that it is still them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from chat.accounts import confirming, refusals
from chat.accounts.pages.forms import Form, current_password_field, posted
from chat.accounts.pages.ways_in import onward, passkey_owner, takes_passkeys
from chat.accounts.sso import rules
from chat.identity.actor import Actor
from chat.models import SecondFactor, User


class PasswordForm(Form):
    current_password = current_password_field(_("Current password"))


class ConfirmedForm(Form):
    """Its `current_password` is left out for somebody who has none."""

    def __init__(self, request: HttpRequest, button: str | None = None, **options: object) -> None:
        super().__init__(posted(request, button), **options)
        self._request, self._actor = request, Actor.of(request.user)
        uses_password = confirming.uses_password(User.objects.get(pk=self._actor.id))
        self.needs_confirming = not (uses_password or confirming.is_recent(request))
        if not uses_password:
            del self.fields["current_password"]

    @property
    def proof(self) -> confirming.Proof:
        typed = self.cleaned_data.get("current_password", "")
        return confirming.proof_of(self._request, self._actor, typed)


def confirm_first(then: str) -> HttpResponse:
    return redirect(reverse("confirm", query={"next": then}))


@never_cache
@login_required
def ask(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request.user)
    user = User.objects.get(pk=actor.id)
    form, passkey_form = PasswordForm(posted(request)), Form(posted(request, "passkey"))
    if passkey_form.is_valid():
        with passkey_form.showing_refusals(), refusals.reported():
            passkey_owner(request, user)
            return confirmed(request, onward(request))
    if form.is_valid():
        with form.showing_refusals():
            confirming.confirmed_user(actor, form.cleaned_data["current_password"])
            return confirmed(request, onward(request))
    passkeys = user.factors.filter(kind=SecondFactor.Kind.PASSKEY)
    context = {
        "form": form if confirming.uses_password(user) else None,
        "passkey_form": passkey_form,
        "has_passkey": takes_passkeys(request) and passkeys.exists(),
        "is_linked": rules.identities().filter(user=user).exists(),
        "onward": onward(request),
    }
    return render(request, "accounts/confirm.html", context)


def confirmed(request: HttpRequest, then: str) -> HttpResponse:
    confirming.note_confirmed(request)
    messages.success(request, _("Confirmed, for the next ten minutes."))
    return HttpResponseRedirect(then)
