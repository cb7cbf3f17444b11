"""The second step of logging in."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chat.accounts import entering, refusals
from chat.accounts.factors import codes
from chat.accounts.pages.forms import Form, posted
from chat.accounts.pages.ways_in import passkey_owner, takes_passkeys, visitor
from chat.identity.addresses import client_network
from chat.models import SecondFactor
from chat.storage.limits import throttle


class CodeForm(Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"}
        ),
    )


@never_cache
def ask(request: HttpRequest) -> HttpResponse:
    waiting = entering.waiting(request)
    if waiting is None:
        return start_again(request)
    kinds = set(waiting.user.factors.values_list("kind", flat=True))
    if not kinds:
        return redirect("add-factor")
    form, passkey_form = CodeForm(posted(request)), Form(posted(request, "passkey"))
    if passkey_form.is_valid():
        with passkey_form.showing_refusals(), refusals.reported():
            passkey_owner(request, waiting.user)
            return HttpResponseRedirect(entering.finish(request, waiting))
    if form.is_valid():
        with form.showing_refusals(), refusals.reported():
            was_recovery = codes.check(waiting.user, form.cleaned_data["code"])
            path = entering.finish(request, waiting)
            if was_recovery:
                text = _("Recovery codes left: %(count)d. Settings → Security makes new ones.")
                messages.info(request, text % {"count": waiting.user.recovery_codes.count()})
            return HttpResponseRedirect(path)
    has_app = SecondFactor.Kind.APP in kinds
    form.fields["code"].widget.attrs["autofocus"] = has_app or form.is_bound
    context = {
        "form": form,
        "passkey_form": passkey_form,
        "account": waiting.user,
        "has_app": has_app,
        "has_passkey": SecondFactor.Kind.PASSKEY in kinds and takes_passkeys(request),
    }
    return render(request, "accounts/second_step.html", context)


def start_again(request: HttpRequest) -> HttpResponse:
    return redirect("/" if visitor(request) else reverse("login", query={"left": "waiting"}))


@never_cache
@require_safe
def passkey_challenge(request: HttpRequest) -> HttpResponse:
    """With `?alone`, for whoever turns out to hold a passkey; else for this browser's person."""
    from chat.accounts.factors import passkeys

    throttle("passkey-address", client_network(request), limit=300, seconds=900)
    waiting = entering.waiting(request)
    user = waiting.user if waiting else visitor(request)
    if user is None:
        request.session.set_expiry(entering.PATIENCE)
    options = passkeys.request_options(request, None if "alone" in request.GET else user)
    return HttpResponse(options, content_type="application/json")
