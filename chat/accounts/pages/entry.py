"""Signing up, and the first start."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from chat.accounts import entering, setup, signup
from chat.accounts.pages.forms import (
    Form,
    new_password_field,
    posted,
    username_field,
)
from chat.accounts.pages.ways_in import after_login
from chat.accounts.sso import rules
from chat.errors import Forbidden
from chat.identity.addresses import client_network


class AccountForm(Form):
    username = username_field(autofocus=True)
    password = new_password_field(_("Password"))
    email = forms.EmailField(
        label=_("Email (optional)"),
        required=False,
        help_text=_("For resetting your password, and for news of what you miss."),
    )


class ImportedAccountForm(AccountForm):
    imported = forms.BooleanField(
        label=_("I am one of the imported people"),
        required=False,
        help_text=_("Give that account's username or address. It keeps its chats and history."),
    )


@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    secret, context = request.GET.get("invitation", ""), {"has_sso": rules.is_configured()}
    try:
        invitation = signup.admit(secret)
    except Forbidden as refusal:
        if request.user.is_authenticated:  # Back, or the same email's link, after signing up.
            return HttpResponseRedirect(after_login(request))
        return render(
            request, "accounts/signup.html", {"refusal": refusal, **context}, status=refusal.status
        )
    form = AccountForm(posted(request), initial={"email": invitation.email if invitation else ""})
    if form.is_valid():
        with form.showing_refusals():
            network = client_network(request)
            user = signup.sign_up(**form.cleaned_data, secret=secret, network=network)
            path = entering.enter(request, user, entering.Way.PASSWORD, after_login(request))
            messages.success(request, _("Welcome, %(name)s!") % {"name": user.name})
            return HttpResponseRedirect(path)
    return render(
        request, "accounts/signup.html", {"form": form, "invitation": invitation, **context}
    )


@never_cache
def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    setup.require_pending(secret)
    form = (ImportedAccountForm if setup.imported_people().exists() else AccountForm)(
        posted(request)
    )
    questions = [question(posted(request)) for question in setup.extra_forms]
    if all(one.is_valid() for one in (form, *questions)):
        with form.showing_refusals():
            administrator = setup.finish(secret, questions, **form.cleaned_data)
            path = entering.enter(request, administrator, entering.Way.SHELL)
            messages.success(request, _("Tidechat is ready. Invite people from Settings."))
            return HttpResponseRedirect(path)
    return render(request, "accounts/setup.html", {"form": form, "questions": questions})
