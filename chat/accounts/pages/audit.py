"""For administrators: the audit trail."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache

from chat.accounts import audit_export, audit_trail
from chat.accounts.pages.forms import Form
from chat.identity.actor import Actor, require_administrator
from chat.identity.audit import Kind


def _day_field(label: Any) -> forms.DateField:
    # Python has no day after the last, and no midnight before the first in every time zone.
    limits = [MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(3000, 1, 1))]
    widget = forms.DateInput({"type": "date"})
    return forms.DateField(label=label, required=False, validators=limits, widget=widget)


class FilterForm(Form):
    kind = forms.ChoiceField(
        label=pgettext_lazy("audit", "Kind"),
        required=False,
        choices=[("", pgettext_lazy("audit", "Everything")), *Kind.choices],
    )
    person = forms.CharField(
        label=_("Username"),
        required=False,
        max_length=audit_trail.MAX_TYPED,
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )
    q = forms.CharField(
        label=_("Words, a chat or an address"), required=False, max_length=audit_trail.MAX_TYPED
    )
    first_day = _day_field(_("First day"))
    last_day = _day_field(_("Last day"))

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first and last and last < first:
            self.add_error("last_day", _("The last day is before the first."))

    def wanted(self) -> audit_trail.Filter:
        """Days are the reader's."""
        typed = self.cleaned_data
        days = typed["first_day"], typed["last_day"] and typed["last_day"] + timedelta(days=1)
        since, until = (day and timezone.make_aware(datetime.combine(day, time())) for day in days)
        return audit_trail.Filter(typed["kind"], typed["person"], typed["q"], since, until)


@never_cache
@login_required
def overview(request: HttpRequest) -> HttpResponseBase:
    actor, form, page = Actor.of(request.user), FilterForm(request.GET), None
    require_administrator(actor)
    if form.is_valid():
        match request.GET.get("export"):
            case "csv":
                return audit_export.download(actor, form.wanted(), "csv")
            case "json":
                return audit_export.download(actor, form.wanted(), "json")
        found = audit_trail.matching(actor, form.wanted())
        page = Paginator(found, audit_trail.PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "days": settings.TIDECHAT_AUDIT_DAYS}
    return render(request, "accounts/audit.html", context)
