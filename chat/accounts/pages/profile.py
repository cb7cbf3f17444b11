"""Settings: name, avatar, preferences and blocked people."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from chat.accounts import mail, preferences, profile
from chat.accounts.pages.forms import Form, flashing, posted
from chat.accounts.pages.stale import SavesOnlyChanges
from chat.identity import people
from chat.identity.actor import Actor
from chat.identity.authentication import actor_of
from chat.models import User, UserSettings
from chat.models.validators import time_zones
from chat.rooms.membership import set_blocked


class ProfileForm(SavesOnlyChanges, Form):
    display_name = forms.CharField(label=_("Display name"), max_length=80, required=False)
    time_zone = forms.CharField(
        label=_("Time zone"),
        required=False,
        widget=forms.TextInput({"list": "time-zones", "autocomplete": "off"}),
        help_text=_("Leave it empty to take this browser's."),
    )
    language = forms.ChoiceField(
        label=_("Language"),
        required=False,
        choices=[("", _("As in the browser")), *settings.LANGUAGES],
    )
    theme = forms.ChoiceField(
        label=_("Theme"),
        required=False,
        choices=[("", _("As in the system")), *UserSettings.Theme.choices],
    )
    email_notices = forms.BooleanField(
        label=_("Email me about mentions and direct messages that I miss"), required=False
    )


@login_required
def edit(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request.user)
    user, chosen = User.objects.get(pk=actor.id), UserSettings.of(actor.id)
    initial = forms.model_to_dict(chosen) | {"display_name": user.display_name}
    form = ProfileForm(posted(request), initial=initial)
    if not mail.is_configured():
        del form.fields["email_notices"]
    if form.is_valid():
        with form.showing_refusals(), transaction.atomic():
            changes = dict(form.cleaned_data)
            profile.set_display_name(actor, changes.pop("display_name"))
            language = preferences.update(actor, **changes).language
            with translation.override(language or translation.get_language_from_request(request)):
                messages.success(request, _("Your settings are saved."))
            return redirect("settings")
    context = {
        "form": form,
        "me": people.person_of(user),
        "time_zones": sorted(name for name in time_zones() if "/" in name or name == "UTC"),
        "blocked": people.blocked_by(actor),
    }
    return render(request, "accounts/profile.html", context)


@require_POST
@login_required
def change_avatar(request: HttpRequest) -> HttpResponse:
    """Without a file, removes it."""
    picture = request.FILES.get("file")
    done = _("Your avatar is removed.") if picture is None else _("Your avatar is changed.")
    with flashing(request, done):
        profile.set_avatar(Actor.of(request.user), picture)
    return redirect("settings")


@require_POST
@login_required
def change_block(request: HttpRequest) -> HttpResponse:
    blocked = request.POST.get("do") == "block"
    with flashing(request, _("Blocked.") if blocked else _("Unblocked.")):
        set_blocked(Actor.of(request.user), request.POST.get("username", ""), blocked=blocked)
    return redirect("settings")


@require_safe
def avatar(request: HttpRequest, user_id: int, version: str) -> FileResponse:
    """`version` cannot be guessed, so a guest has it only from a person or a message they saw."""
    actor_of(request)
    stored = User.objects.filter(pk=user_id).values_list("avatar", flat=True).first() or ""
    if stored.rpartition("/")[2] != version or not default_storage.exists(stored):
        raise Http404
    return FileResponse(
        default_storage.open(stored),
        content_type="image/webp",
        headers={"Cache-Control": "private, max-age=31536000, immutable"},
    )
