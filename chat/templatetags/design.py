"""Icons and avatars for templates; static/js/dom.js and person.js write the same markup."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

register = template.Library()

AVATAR_TONES = 8


@register.simple_tag
def icon(name: str) -> str:
    sprite = static("icons/sprite.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def avatar(person_id: int, name: str, url: str | None = None, size: str = "") -> str:
    initials = "".join(word[0] for word in name.split()[:2]).upper()
    return format_html(
        '<span class="avatar {}" data-tone="{}" data-person="{}" data-name="{}"'
        ' aria-hidden="true">{}</span>',
        size,
        person_id % AVATAR_TONES,
        person_id,
        name,
        format_html('<img src="{}" alt="">', url) if url else initials,
    )
