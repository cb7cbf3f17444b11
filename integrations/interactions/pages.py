"""Settings: the slash commands of one's bots."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from chat.accounts.pages.forms import Form, flashing, posted
from chat.accounts.tokens import bots_of
from chat.identity.actor import Actor
from chat.identity.addresses import site_origin
from chat.models import User
from integrations.interactions import commands


class CommandForm(Form):
    name = forms.CharField(
        label=_("Command"),
        max_length=100,
        widget=forms.TextInput({"placeholder": "/deploy", "autocapitalize": "none"}),
    )
    description = forms.CharField(
        label=_("What it does"), max_length=commands.MAX_DESCRIPTION, required=False
    )

    def __init__(self, data: Any, bots: list[User]) -> None:
        super().__init__(data)
        choices = [(bot.username, bot.name) for bot in bots]
        self.fields["bot"] = forms.ChoiceField(label=_("The bot that answers"), choices=choices)


@login_required
def overview(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request.user)
    bots = list(bots_of(actor))
    form = CommandForm(posted(request), bots)
    if form.is_valid():
        with form.showing_refusals():
            commands.register(actor, **form.cleaned_data)
            messages.success(request, _("The command works in every chat that its bot is in."))
            return redirect("slash-commands")
    context = {"commands": commands.owned(actor), "form": form, "bots": bots}
    context["api_url"] = f"{site_origin(request)}/slack/api/"
    return render(request, "integrations/commands.html", context)


@require_POST
@login_required
def remove(request: HttpRequest, command_id: int) -> HttpResponse:
    with flashing(request, _("The command is removed.")):
        commands.remove(Actor.of(request.user), command_id)
    return redirect("slash-commands")
