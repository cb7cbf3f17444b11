from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _

from attention import choices
from chat.accounts import mail
from chat.accounts.pages.forms import Form, posted
from chat.accounts.pages.stale import SavesOnlyChanges
from chat.identity.actor import Actor


class PreferencesForm(SavesOnlyChanges, Form):
    keywords = forms.CharField(
        label=_("Keywords"),
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text=_(
            "They notify you in any chat that is not muted. Separate them with commas. "
            "A * stands for any ending: deploy* also finds “deployment”."
        ),
    )
    show_text = forms.BooleanField(
        label=_("Show a message's text in its notification"),
        required=False,
        help_text=_("A chat whose messages disappear never shows it."),
    )


@login_required
def notification_settings(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request.user)
    chosen = choices.preferences_of(actor.id)
    initial = {"keywords": ", ".join(chosen.keywords), "show_text": chosen.show_text}
    form = PreferencesForm(posted(request), initial=initial)
    if form.is_valid():
        with form.showing_refusals():
            typed = form.cleaned_data
            choices.set_preferences(
                actor, keywords=[typed["keywords"]], show_text=typed["show_text"]
            )
            messages.success(request, _("Your settings are saved."))
            return redirect("notification-settings")
    context = {"form": form, "sends_email": mail.is_configured()}
    return render(request, "attention/settings.html", context)


urlpatterns = [path("settings/notifications", notification_settings, name="notification-settings")]
