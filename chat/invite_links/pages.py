"""Where an invite link leads."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache

from chat.identity.actor import Actor
from chat.invite_links import actions


@never_cache
@login_required
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    actor = Actor.of(request.user)
    if request.method == "POST":
        return redirect(actions.accept(actor, token))
    link = actions.find(actor, token)
    members = link.channel.members.filter(user__is_active=True)
    if members.filter(user=actor.id).exists():
        return redirect(link.channel)
    context = {"channel": link.channel, "inviter": link.maker.user, "size": members.count()}
    return render(request, "rooms/invitation.html", context)


urlpatterns = [path("join/<str:token>", invitation, name="invite-link")]
