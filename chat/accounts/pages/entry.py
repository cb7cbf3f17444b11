"""Logging in and out, signing up, and the first start."""

from django import forms
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from chat.accounts import setup, signup
from chat.accounts.pages.forms import (
    Form,
    current_password_field,
    log_in_as,
    new_password_field,
    posted,
    username_field,
)
from chat.errors import Forbidden, Unauthenticated
from chat.identity.addresses import client_network

FAREWELLS = {
    "here": _("You are logged out."),
    "everywhere": _("You are logged out everywhere."),
    "password": _("Your password is changed. Log in with the new one."),
    "deleted": _("Your account is deleted."),
}


class LoginForm(Form):
    username = username_field(_("Username or email"), max_length=254, autofocus=True)
    password = current_password_field(_("Password"))


class AccountForm(Form):
    username = username_field(autofocus=True)
    password = new_password_field(_("Password"))
    email = forms.EmailField(
        label=_("Email (optional)"),
        required=False,
        help_text=_("For resetting your password, and for news of what you miss."),
    )


@never_cache
def log_in(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and request.method != "POST":
        return _onward(request)
    form = LoginForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            user = auth.authenticate(request, **form.cleaned_data)
            if user is None:
                raise Unauthenticated(str(_("The username or the password is wrong.")))
            log_in_as(request, user)
            return _onward(request)
    context = {
        "form": form,
        "farewell": None if form.is_bound else FAREWELLS.get(request.GET.get("left", "")),
        "signup_is_open": signup.is_open(),
        "unclaimed": setup.is_pending(),
    }
    return render(request, "accounts/login.html", context)


@require_POST
def log_out(request: HttpRequest) -> HttpResponse:
    return leave(request, "here")


def leave(request: HttpRequest, farewell: str) -> HttpResponse:
    """The farewell is in the address, because other tabs would race a flash for its cookie."""
    auth.logout(request)
    return redirect(reverse("login", query={"left": farewell}))


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    secret = request.GET.get("invitation", "")
    try:
        invitation = signup.admit(secret)
    except Forbidden as refusal:
        if request.user.is_authenticated:  # Back, or the same email's link, after signing up.
            return _onward(request)
        return render(request, "accounts/signup.html", {"refusal": refusal}, status=refusal.status)
    form = AccountForm(posted(request), initial={"email": invitation.email if invitation else ""})
    if form.is_valid():
        with form.showing_refusals():
            network = client_network(request)
            user = signup.sign_up(**form.cleaned_data, secret=secret, network=network)
            log_in_as(request, user)
            messages.success(request, _("Welcome, %(name)s!") % {"name": user.name})
            return _onward(request)
    return render(request, "accounts/signup.html", {"form": form, "invitation": invitation})


@never_cache
def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    setup.require_pending(secret)
    form = AccountForm(posted(request))
    questions = [question(posted(request)) for question in setup.extra_forms]
    if all(one.is_valid() for one in (form, *questions)):
        with form.showing_refusals():
            log_in_as(request, setup.finish(secret, questions, **form.cleaned_data))
            messages.success(request, _("Tidechat is ready. Invite people from Settings."))
            return redirect("home")
    return render(request, "accounts/setup.html", {"form": form, "questions": questions})


def _onward(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    # A tab that was on this page when its account was deleted: the next person is somebody else.
    is_left_over = wanted.startswith(reverse("delete-account"))
    return HttpResponseRedirect(wanted if is_ours and not is_left_over else "/")
