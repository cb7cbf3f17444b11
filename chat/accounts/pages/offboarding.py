"""For administrators: what somebody who leaves owns, whom it goes to, and one button."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from chat.accounts import offboarding
from chat.accounts.pages.forms import flashing
from chat.identity.actor import Actor

# In the session: there can be too many of them for flashes.
OUTCOMES = "offboarded"


@never_cache
@login_required
def offboard(request: HttpRequest, username: str) -> HttpResponse:
    actor = Actor.of(request.user)
    leaver = offboarding.leaver_called(actor, username)
    if request.method == "POST":
        heir, keep = request.POST.get("heir", ""), "revoke_bot_tokens" not in request.POST
        with flashing(request, _("%(name)s is offboarded.") % {"name": leaver.name}):
            outcomes = offboarding.offboard(actor, username, heir, keep_bot_tokens=keep)
            request.session[OUTCOMES] = {leaver.username: outcomes}
        return redirect("offboard", username)
    heir = request.GET.get("heir") or request.user.get_username()
    steps = offboarding.preview(actor, username, heir)
    context = {
        "account": leaver,
        "outcomes": request.session.pop(OUTCOMES, {}).get(leaver.username),
        "steps": steps,
        "can_hand_over": any(step.dependent.hand_over for step in steps),
        "heir": heir,
        "heirs": offboarding.possible_heirs(leaver),
        "bot_tokens": offboarding.bot_tokens(leaver).count(),
    }
    return render(request, "accounts/offboard.html", context)
