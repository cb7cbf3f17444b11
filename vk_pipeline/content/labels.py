"""What a line calls an attachment. It is stored in English, and shown in the reader's language."""

import re
from urllib.parse import quote

from django.utils.translation import pgettext_lazy

from chat.history.record import Body
from chat.messages import layouts

LABELS = {
    "Album": pgettext_lazy("from VK", "Album"),
    "Article": pgettext_lazy("from VK", "Article"),
    "Audio": pgettext_lazy("from VK", "Audio"),
    "Call": pgettext_lazy("from VK", "Call"),
    "Comment": pgettext_lazy("from VK", "Comment"),
    "Document": pgettext_lazy("from VK", "Document"),
    "Event": pgettext_lazy("from VK", "Event"),
    "Forwarded": pgettext_lazy("from VK", "Forwarded"),
    "Gift": pgettext_lazy("from VK", "Gift"),
    "Graffiti": pgettext_lazy("from VK", "Graffiti"),
    "In reply to": pgettext_lazy("from VK", "In reply to"),
    "Link": pgettext_lazy("from VK", "Link"),
    "Location": pgettext_lazy("from VK", "Location"),
    "Missed call": pgettext_lazy("from VK", "Missed call"),
    "Photo": pgettext_lazy("from VK", "Photo"),
    "Playlist": pgettext_lazy("from VK", "Playlist"),
    "Podcast": pgettext_lazy("from VK", "Podcast"),
    "Poll": pgettext_lazy("from VK", "Poll"),
    "Post": pgettext_lazy("from VK", "Post"),
    "Product": pgettext_lazy("from VK", "Product"),
    "Sticker": pgettext_lazy("from VK", "Sticker"),
    "Story": pgettext_lazy("from VK", "Story"),
    "Video": pgettext_lazy("from VK", "Video"),
    "Voice message": pgettext_lazy("from VK", "Voice message"),
}
# No customer can type this: their asterisks and links are escaped.
_LABEL = re.compile(r"(?<=📎 \[)[A-Za-z ]+(?=\]\()|(?<=📎 \*\*)[A-Za-z ]+(?=\*\*)")


def marked(label: str, url: str = "") -> str:
    if not url.startswith(("https://", "http://")):
        return f"📎 **{label}**"
    return f"📎 [{label}]({quote(url, safe=':/?#@!$&*+,;=%', errors='replace')})"


@layouts.register
def draw(body: Body, render: layouts.Render) -> str | None:
    if "vk" not in body.extra or "📎" not in body.text:
        return None
    return render(_LABEL.sub(lambda found: str(LABELS.get(found[0], found[0])), body.text))
