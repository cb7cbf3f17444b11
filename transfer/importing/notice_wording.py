"""The wording of imported notices. One with the code `imported` shows its own text."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.utils.translation import gettext, gettext_noop

from chat.messages import notices

_SENTENCES = {
    "imported_created": gettext_noop("%(name)s created “%(title)s”."),
    "imported_renamed": gettext_noop("%(name)s renamed the chat to “%(title)s”."),
    "imported_joined": gettext_noop("%(name)s joined."),
    "imported_left": gettext_noop("%(name)s left."),
    "imported_added": gettext_noop("%(name)s added %(people)s."),
    "imported_removed": gettext_noop("%(name)s removed %(people)s."),
    "imported_pinned": gettext_noop("%(name)s pinned a message."),
    "imported_called": gettext_noop("%(name)s started a call."),
}


def _word(sentence: str, params: Mapping[str, Any]) -> str:
    return gettext(sentence) % {name: notices.as_text(str(value)) for name, value in params.items()}


for _code, _sentence in _SENTENCES.items():
    notices.register(_code, partial(_word, _sentence))
