"""The first step of logging in, and logging out."""

from http import HTTPStatus

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from chat.accounts import entering, login_links, refusals, setup, signup
from chat.accounts.entering import Way
from chat.accounts.pages.forms import Form, current_password_field, posted, username_field
from chat.accounts.pages.ways_in import after_login, passkey_owner, takes_passkeys
from chat.accounts.sso import rules
from chat.errors import RateLimited, Unauthenticated
from chat.models import SecondFactor

FAREWELLS = {
    "here": _("You are logged out."),
    "everywhere": _("You are logged out everywhere."),
    "password": _("Your password is changed. Log in with the new one."),
    "deleted": _("Your account is deleted."),
    "waiting": _("That took too long, or the account has changed. Log in again."),
}


class LoginForm(Form):
    username = username_field(_("Username or email"), max_length=254, autofocus=True)
    password = current_password_field(_("Password"))


@never_cache
def log_in(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and request.method != "POST":
        return HttpResponseRedirect(after_login(request))
    return _first_step(request, LoginForm(posted(request)), after_login(request))


@never_cache
def log_in_to_admin(request: HttpRequest) -> HttpResponse:
    """In place of Django's own page, which would know of no second step."""
    form, wanted = LoginForm(posted(request)), after_login(request)
    wanted = reverse("admin:index") if wanted == "/" else wanted
    if request.user.is_staff and request.method != "POST":
        return HttpResponseRedirect(wanted)
    response = _first_step(request, form, wanted)
    if isinstance(form.refusal, RateLimited):
        response.status_code = HTTPStatus.TOO_MANY_REQUESTS
        response["Retry-After"] = form.refusal.retry_after
    return response


@never_cache
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    """It takes a press, so that a chat's preview of the link does not use it up."""
    if request.method != "POST":
        return render(request, "accounts/login_link.html", {"account": login_links.user_of(secret)})
    with refusals.reported():
        return HttpResponseRedirect(entering.enter(request, login_links.use(secret), Way.SHELL))


@require_POST
def log_out(request: HttpRequest) -> HttpResponse:
    return leave(request, "here")


def leave(request: HttpRequest, farewell: str) -> HttpResponse:
    """The farewell is in the address, because other tabs would race a flash for its cookie."""
    auth.logout(request)
    return redirect(reverse("login", query={"left": farewell}))


def _first_step(request: HttpRequest, form: LoginForm, wanted: str) -> HttpResponse:
    passkey_form = Form(posted(request, "passkey"))
    if passkey_form.is_valid():
        with passkey_form.showing_refusals(), refusals.reported():
            owner = passkey_owner(request, None)
            return HttpResponseRedirect(entering.enter(request, owner, Way.PASSKEY, wanted))
    if form.is_valid():
        with form.showing_refusals(), refusals.reported():
            rules.require_passwords()
            user = auth.authenticate(request, **form.cleaned_data)
            if user is None:
                raise _wrong_password()
            return HttpResponseRedirect(entering.enter(request, user, Way.PASSWORD, wanted))
    passkeys = SecondFactor.objects.filter(kind=SecondFactor.Kind.PASSKEY)
    context = {
        "form": form,
        "passkey_form": passkey_form,
        "farewell": None if request.POST else FAREWELLS.get(request.GET.get("left", "")),
        "onward": wanted,
        "has_sso": rules.is_configured(),
        "sso_only": settings.TIDECHAT_OIDC_ONLY,
        "offers_passkey": takes_passkeys(request) and passkeys.exists(),
        "signup_is_open": signup.is_open(),
        "unclaimed": setup.is_pending(),
    }
    return render(request, "accounts/login.html", context)


def _wrong_password() -> Unauthenticated:
    """The same for every name, so that it tells nothing about an account."""
    if rules.is_configured():
        text = _(
            "The username or the password is wrong. For your organisation's account, use single "
            "sign-on. Otherwise try again, reset your password, or ask an administrator."
        )
    else:
        text = _(
            "The username or the password is wrong. Try again, reset your password, "
            "or ask an administrator whether your account is active."
        )
    return Unauthenticated(text)
