"""What a reader sees of a Markdown text."""

import html
import re

from chat.messages.rendering.render import render


def rendered(markdown):
    return render(markdown, "markdown").strip().replace("\N{WORD JOINER}", "")


def shown(markdown):
    return html.unescape(re.sub(r"<[^>]*>", "", rendered(markdown)))


def visible(text):
    return "".join(text.split())
