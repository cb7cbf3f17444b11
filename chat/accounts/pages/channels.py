"""For administrators: default channels, and handing a channel over."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from chat.accounts import administration
from chat.accounts.pages.forms import flashing
from chat.identity.actor import Actor, require_administrator


@login_required
def overview(request: HttpRequest) -> HttpResponse:
    found = administration.channels(Actor.of(request.user), request.GET.get("q", ""))
    page = Paginator(found, administration.PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "accounts/channels.html", {"page": page})


@require_POST
@login_required
def change(request: HttpRequest, chat_id: int) -> HttpResponse:
    actor = Actor.of(request.user)
    require_administrator(actor)
    if "owner" in request.POST:
        with flashing(request, _("The channel is handed over.")):
            administration.hand_over(actor, chat_id, request.POST.get("owner", ""))
    else:
        with flashing(request, _("The default channels are changed.")):
            administration.set_default(actor, chat_id, default=request.POST.get("do") == "default")
    return redirect(reverse("site-channels", query=request.GET))
