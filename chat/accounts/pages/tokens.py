"""Settings: API tokens and bots."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from chat.accounts import tokens
from chat.accounts.pages.forms import Form, PageWithSecret, flashing, posted, username_field
from chat.identity.actor import Actor
from chat.models import User


class TokenForm(Form):
    name = forms.CharField(label=_("What it is for"), max_length=80)
    days = forms.IntegerField(
        label=_("Days until it expires"),
        required=False,
        min_value=1,
        max_value=tokens.MAX_DAYS,
        help_text=_("Leave it empty for a token that works until it is revoked."),
    )
    read_only = forms.BooleanField(label=_("It may only read"), required=False)

    def __init__(self, data: Any, bots: list[User]) -> None:
        super().__init__(data)
        if bots:
            choices = [("", _("You")), *((bot.username, bot.name) for bot in bots)]
            self.fields["bot"] = forms.ChoiceField(
                label=_("Acts as"), choices=choices, required=False
            )
            self.order_fields(["name", "bot"])


class BotForm(Form):
    username = username_field(autocomplete="off")
    display_name = forms.CharField(label=_("Display name"), max_length=80, required=False)


@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request.user)
    bot_form = BotForm(posted(request, "bot"))
    if bot_form.is_valid():
        with bot_form.showing_refusals():
            tokens.create_bot(actor, **bot_form.cleaned_data)
            messages.success(request, _("Now make a token for the bot, and add it to a chat."))
            return redirect("tokens")

    bots, secret = list(tokens.bots_of(actor)), None
    token_form = TokenForm(posted(request, "token"), bots)
    if token_form.is_valid():
        with token_form.showing_refusals():
            days = token_form.cleaned_data.pop("days")
            lifetime = timedelta(days=days) if days else None
            _stored, secret = tokens.create(actor, **token_form.cleaned_data, lifetime=lifetime)
            token_form = TokenForm(None, bots)
    context = {
        "tokens": tokens.owned(actor),
        "now": timezone.now(),
        "token_form": token_form,
        "secret": secret,
        "bots": bots,
        "bot_form": bot_form,
    }
    page = render_to_string("accounts/tokens.html", context, request)
    return PageWithSecret(page) if secret else HttpResponse(page)


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    with flashing(request, _("The token is revoked.")):
        tokens.revoke(Actor.of(request.user), token_id)
    return redirect("tokens")


@require_POST
@login_required
def delete_bot(request: HttpRequest, username: str) -> HttpResponse:
    with flashing(request, _("The bot is deleted.")):
        tokens.delete_bot(Actor.of(request.user), username)
    return redirect("tokens")
