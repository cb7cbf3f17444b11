from django import template
from django.http import HttpRequest
from django.utils.html import json_script

from chat.identity.actor import Actor
from vk_pipeline.desk.queue import links_of

register = template.Library()


@register.simple_tag
def vk_links_data(request: HttpRequest) -> str:
    """They come with the page, so that a customer's thread never looks like an ordinary one."""
    return json_script(links_of(Actor.of(request.user)), "vk-links")
