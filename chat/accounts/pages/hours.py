"""Settings: working hours and days off."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from chat.accounts import preferences, working_hours
from chat.accounts.pages.forms import Form, flashing, posted
from chat.accounts.working_hours import DaysOff, WeeklyHours
from chat.identity.actor import Actor
from chat.models import UserSettings

USUAL = WeeklyHours(days=[1, 2, 3, 4, 5], start="09:00", end="18:00")


def _time_field(label: Any, **options: Any) -> forms.TimeField:
    return forms.TimeField(label=label, widget=forms.TimeInput({"type": "time"}), **options)


def _date_field(label: Any, **options: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"})
    return forms.DateField(label=label, widget=widget, input_formats=["%Y-%m-%d"], **options)


class HoursForm(Form):
    has_hours = forms.BooleanField(label=_("Notify me only in these hours"), required=False)
    days = forms.TypedMultipleChoiceField(
        label=_("Working days"),
        choices=[(number + 1, name) for number, name in WEEKDAYS.items()],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    start = _time_field(_("Work starts"))
    end = _time_field(_("Work ends"), help_text=_("For a night shift, on the next day."))
    allow_urgent = forms.BooleanField(
        label=_("Let urgent messages ring at any time"), required=False
    )

    def clean_days(self) -> list[int]:
        days: list[int] = self.cleaned_data["days"]
        if self.cleaned_data["has_hours"] and not days:
            raise forms.ValidationError(_("Choose at least one day."))
        return days

    def hours(self) -> WeeklyHours | None:
        given = self.cleaned_data
        start, end = (f"{given[name]:%H:%M}" for name in ("start", "end"))
        return WeeklyHours(days=given["days"], start=start, end=end) if given["has_hours"] else None


class DaysOffForm(Form):
    first = _date_field(_("First day"))
    last = _date_field(_("Last day"), required=False, help_text=_("Leave it empty for one day."))

    def stretch(self) -> DaysOff:
        first: date = self.cleaned_data["first"]
        return DaysOff(first=first, last=self.cleaned_data["last"] or first)


@login_required
def edit(request: HttpRequest) -> HttpResponse:
    actor = Actor.of(request.user)
    chosen = UserSettings.of(actor.id)
    hours = working_hours.hours_of(chosen)
    initial = {**(hours or USUAL), "has_hours": bool(hours), "allow_urgent": chosen.allow_urgent}
    hours_form = HoursForm(posted(request, "hours"), initial=initial)
    days_off_form = DaysOffForm(posted(request, "days_off"))
    if hours_form.is_valid():
        stored = working_hours.hours_as_stored(hours_form.hours())
        preferences.update(actor, allow_urgent=hours_form.cleaned_data["allow_urgent"], **stored)
        messages.success(request, _("Your settings are saved."))
        return redirect("working-hours")
    if days_off_form.is_valid():
        with days_off_form.showing_refusals():
            working_hours.add_days_off(actor, days_off_form.stretch())
            messages.success(request, _("The days off are added."))
            return redirect("working-hours")
    context = {
        "hours_form": hours_form,
        "days_off_form": days_off_form,
        "days_off": working_hours.coming_days_off(chosen),
        "zone": str(chosen.zone).replace("_", " "),
    }
    return render(request, "accounts/hours.html", context)


@require_POST
@login_required
def remove_days_off(request: HttpRequest) -> HttpResponse:
    form = DaysOffForm(request.POST)
    if form.is_valid():
        with flashing(request, _("The days off are removed.")):
            working_hours.remove_days_off(Actor.of(request.user), form.stretch())
    return redirect("working-hours")
