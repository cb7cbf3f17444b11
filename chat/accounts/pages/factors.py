"""Settings: second factors. Somebody who must have one sets it up here too, as they log in."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from chat.accounts import confirming, entering
from chat.accounts.factors import actions, codes
from chat.accounts.pages.confirm import confirm_first
from chat.accounts.pages.forms import Form, PageWithSecret, flashing, posted
from chat.accounts.pages.second_step import CodeForm
from chat.accounts.pages.ways_in import takes_passkeys, visitor
from chat.identity.actor import Actor, not_logged_in
from chat.identity.addresses import site_host
from chat.models import SecondFactor, User

SEED = "app_seed"


class PasskeyForm(Form):
    name = forms.CharField(
        label=_("Name of the passkey (optional)"),
        max_length=80,
        required=False,
        help_text=_("Such as “work laptop”, to tell it from others later."),
    )


@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    if not confirming.is_recent(request):
        return confirm_first(request.path)
    user = User.objects.get(pk=Actor.of(request.user).id)
    if request.method == "POST":
        return _show_codes(request, user, actions.renew_recovery_codes(user), request.path)
    context = {"factors": user.factors.order_by("pk"), "codes_left": user.recovery_codes.count()}
    return render(request, "accounts/factors.html", context)


@require_POST
@login_required
def remove(request: HttpRequest, factor_id: int) -> HttpResponse:
    if not confirming.is_recent(request):
        return confirm_first(reverse("factors"))
    with flashing(request, _("The second factor is removed.")):
        actions.remove(User.objects.get(pk=Actor.of(request.user).id), factor_id)
    return redirect("factors")


@never_cache
def add(request: HttpRequest) -> HttpResponse:
    user = _who_may_add(request)
    if user is None:
        return confirm_first(request.path) if visitor(request) else redirect_to_login(request.path)
    secret = codes.secret_from(request.session.setdefault(SEED, get_random_string(32)))
    form, passkey_form = CodeForm(posted(request)), PasskeyForm(posted(request, "passkey"))
    if passkey_form.is_valid():
        from chat.accounts.factors import passkeys

        with passkey_form.showing_refusals():
            name = " ".join(passkey_form.cleaned_data["name"].split()) or str(_("Passkey"))
            answer = request.POST.get("passkey", "")
            return _keep(request, user, passkeys.new_passkey(request, answer, name))
    if form.is_valid():
        with form.showing_refusals():
            return _keep(request, user, codes.new_app(secret, form.cleaned_data["code"]))
    context = {
        "form": form,
        "passkey_form": passkey_form,
        "app": codes.app_setup(user, secret, site_host(request)),
        "takes_passkeys": takes_passkeys(request),
    }
    return render(request, "accounts/add_factor.html", context)


@never_cache
@require_safe
def passkey_challenge(request: HttpRequest) -> HttpResponse:
    from chat.accounts.factors import passkeys

    user = _who_may_add(request)
    if user is None:
        raise not_logged_in()
    return HttpResponse(passkeys.creation_options(request, user), content_type="application/json")


def _who_may_add(request: HttpRequest) -> User | None:
    """Between the steps, only somebody who has no factor to be asked for."""
    if waiting := entering.waiting(request):
        return None if waiting.user.factors.exists() else waiting.user
    return visitor(request) if confirming.is_recent(request) else None


def _keep(request: HttpRequest, user: User, factor: SecondFactor) -> HttpResponse:
    waiting = entering.waiting(request)
    recovery_codes = actions.add(user, factor, session_key=request.session.session_key)
    del request.session[SEED]
    then = entering.finish(request, waiting) if waiting else reverse("factors")
    if recovery_codes:
        return _show_codes(request, user, recovery_codes, then)
    messages.success(request, _("The second factor is added."))
    return redirect(then)


def _show_codes(request: HttpRequest, user: User, shown: list[str], then: str) -> HttpResponse:
    context = {"codes": shown, "text": "\n".join(shown), "account": user, "onward": then}
    return PageWithSecret(render_to_string("accounts/recovery_codes.html", context, request))
