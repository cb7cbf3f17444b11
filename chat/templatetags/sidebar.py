from django import template
from django.http import HttpRequest
from django.utils.html import json_script

from chat.identity.actor import Actor
from chat.rooms import listing
from chat.sidebar.listing import sidebar_of

register = template.Library()


@register.simple_tag
def chat_list_data(request: HttpRequest) -> str:
    """The list comes with the page, so that it does not blink on the way from chat to chat."""
    actor = Actor.of(request.user)
    chats = json_script(listing.chats_of(actor), "chats-data")
    return chats + json_script(sidebar_of(actor.id), "sidebar-data")
