"""For administrators: inviting a guest, and a guest's channels and end date."""

from datetime import date, datetime, time
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from chat.accounts import administration, guests
from chat.accounts.pages.forms import Form, flashing, posted
from chat.identity.actor import Actor
from chat.models import Chat, User


class TermsForm(Form):
    channels = forms.TypedMultipleChoiceField(
        label=_("Channels"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("A guest can read all the history that these keep."),
    )
    last_day = forms.DateField(
        label=_("Last day (optional)"),
        required=False,
        widget=forms.DateInput({"type": "date", "max": "9000-01-01"}, "%Y-%m-%d"),
        help_text=_("The account is deactivated when this day ends, in your time zone."),
    )

    def __init__(self, *args: Any, user: User | None = None, **kwargs: Any) -> None:
        """The user's own channels come first."""
        super().__init__(*args, **kwargs)
        own = set(guests.channels_of(user).values_list("pk", flat=True)) if user else set()
        found = Chat.objects.filter(Q(archived=False) | Q(pk__in=own), kind=Chat.Kind.CHANNEL)
        ordered = sorted(found.order_by("title", "pk"), key=lambda one: one.pk not in own)
        field = self.fields["channels"]
        field.choices = [(one.pk, _label(one)) for one in ordered]  # type: ignore[attr-defined]
        field.initial = sorted(own)
        if user and user.guest_until:
            self.initial["last_day"] = timezone.localdate(user.guest_until)


def end_of(day: date | None) -> datetime | None:
    return timezone.make_aware(datetime.combine(day, time(23, 59, 59))) if day else None


@never_cache
@login_required
def terms(request: HttpRequest, username: str) -> HttpResponse:
    actor = Actor.of(request.user)
    account = administration.account(actor, username)
    if posted(request, "member"):
        with flashing(request, _("The account is changed.")):
            guests.make_member(actor, username)
        return redirect("person", username)
    form = TermsForm(posted(request), user=account)
    if form.is_valid():
        with form.showing_refusals(), transaction.atomic():
            _save(actor, account, form, request.POST.get("shown", ""))
            messages.success(request, _("The account is changed."))
            return redirect("person", username)
    context = {"account": account, "form": form, "shown": form.fields["channels"].initial}
    return render(request, "accounts/guest.html", context)


def _save(actor: Actor, account: User, form: TermsForm, shown: str) -> None:
    """Only the boxes that were changed count: somebody may have added the guest meanwhile."""
    is_new_date = "last_day" in form.changed_data
    until = end_of(form.cleaned_data["last_day"]) if is_new_date else account.guest_until
    guests.make_guest(actor, account.username, until=until)
    before = {int(one) for one in shown.split(",") if one.isdecimal()}
    after = set(form.cleaned_data["channels"])
    guests.move(actor, account.username, add_to=after - before, remove_from=before - after)


def _label(channel: Chat) -> str:
    return (
        _("#%(title)s (private)") % {"title": channel.title} if channel.private else f"#{channel}"
    )
