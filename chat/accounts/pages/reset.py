"""A forgotten password: asking for a link, and following one."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from chat.accounts import entering, mail, passwords, refusals
from chat.accounts.pages.forms import Form, new_password_field, posted
from chat.accounts.sso import rules
from chat.identity.addresses import client_network


class ResetForm(Form):
    account = forms.CharField(
        label=_("Username or email"),
        max_length=254,
        widget=forms.TextInput({"autofocus": True, "autocapitalize": "none"}),
    )


class SetPasswordForm(Form):
    password = new_password_field(_("New password"))


def ask_for_link(request: HttpRequest) -> HttpResponse:
    rules.require_passwords()
    form = ResetForm(posted(request))
    if form.is_valid():
        with form.showing_refusals():
            passwords.request_reset(form.cleaned_data["account"], client_network(request))
            messages.info(request, _("If that account has an email address, a link is on its way."))
            return redirect("login")
    context = {"form": form, "sends_email": mail.is_configured()}
    return render(request, "accounts/reset.html", context)


@never_cache
def set_password(request: HttpRequest, token: str) -> HttpResponse:
    account = passwords.user_of_link(token)
    form = SetPasswordForm(posted(request))
    if form.is_valid():
        with form.showing_refusals(), refusals.reported():
            entering.require_open(account, entering.Way.PASSWORD)
            user = passwords.set_by_link(token, form.cleaned_data["password"])
            path = entering.enter(request, user, entering.Way.PASSWORD)
            messages.success(request, _("Your password is set."))
            return redirect(path)
    return render(request, "accounts/set_password.html", {"form": form, "account": account})
