from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from chat.identity.actor import Actor
from chat.models import UserSettings
from retention import wording
from retention.models import SitePolicy
from retention.rule import Keep


@login_required
def history_settings(request: HttpRequest) -> HttpResponse:
    mine, policy = UserSettings.of(Actor.of(request.user).id), SitePolicy.current()
    chosen = {"type": mine.history_type, "value": mine.history_value} if mine.history_type else None
    default = wording.amount(Keep("count", policy.site.default_count))
    context = {
        "policy": policy,
        "default": default,
        "data": {"history": chosen, "default": default},
    }
    return render(request, "retention/settings.html", context)
