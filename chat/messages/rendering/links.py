"""Where an address in running text begins and ends, and the HTML of a link."""

import re
from html import escape
from typing import NamedTuple

from chat.messages.rendering.budget import Budget

SAFE_TARGET = r"(?i:https?://|mailto:)|/(?![/\\])"
# Every country's ending would make a link of a file's name: setup.py, README.md.
DOMAIN_ENDING = r"\.(?:com|org|net|edu|gov|io|dev|ru|рф|de)(?![\w@-]|\.\w)"

# Characters that turn text around could make an address look like another.
_STOPS = r"\s\x00-\x1f<>`«»“”„，。、；！？\u202a-\u202e\u2066-\u2069"
_ADDRESS = re.compile(rf"[^{_STOPS}]*")
_HOST = re.compile(r"[^\W_]|\[[0-9a-fA-F:]")
_PORT_OR_PATH = re.compile(r"(?::\d{1,5})?(?:(?=(/|[?#]\w))|\b)")
_BRACKET = re.compile(r"[()\[\]{}（）]")
# These two read backwards.
_SCHEME = re.compile(r"s?ptth(?![a-z0-9])", re.IGNORECASE)
_LABELS = re.compile(r"(?:[^\W_]|-)+(?:\.(?:[^\W_]|-)+)*")
_MAILBOX = re.compile(r"[\w.+%-]{0,63}[^\W_]")
_MAIL_DOMAIN = re.compile(
    r"[^\W_][\w-]{0,62}(?:\.[^\W_][\w-]{0,62}){0,5}\.[^\W\d_]{2,20}(?![^\W_]|\.\w|:\S)"
)
_PUNCTUATION = ".,;:!?…"
_LONGEST_NAME = 100


class Link(NamedTuple):
    start: int
    end: int
    target: str


def anchor(target: str, label_html: str) -> str:
    elsewhere = "" if target[0] == "/" else ' target="_blank" rel="noopener noreferrer nofollow"'
    return f'<a href="{escape(target)}"{elsewhere}>{label_html}</a>'


def around(text: str, at: int, floor: int, markers: str, budget: Budget) -> Link | None:
    """The address whose `://`, `@` or ending is at `at`. It starts at `floor` or later.

    `markers` are the characters that close formatting if the address ends in them."""
    backwards = text[max(floor, at - _LONGEST_NAME) : at][::-1]
    if text[at] == "@":
        name, domain = _MAILBOX.match(backwards), _MAIL_DOMAIN.match(text, at + 1)
        if not name or not domain or backwards[name.end() : name.end() + 1] == "/":
            return None
        start = at - name.end()
        return Link(start, domain.end(), f"mailto:{text[start : domain.end()]}")
    if text[at] == ":":
        scheme = _SCHEME.match(backwards)
        if not scheme or not _HOST.match(text, at + 3):
            return None
        start = at - scheme.end()
        end = _end(text, start, markers, budget)
        return Link(start, end, text[start:end])
    return _bare_domain(text, at, backwards, markers, budget)


def target_end(text: str, start: int, budget: Budget) -> int:
    """Where an address stops: at a space, or at a bracket that it did not open."""
    depth, at = 0, start
    # In stretches, because many short addresses can follow each other without a space.
    while budget.spend(2):
        end = _match_end(_ADDRESS, text, at, at + 200)
        for bracket in _BRACKET.finditer(text, at, end):
            depth += 1 if bracket[0] in "([{（" else -1
            if depth < 0 or not budget.spend(1):
                return bracket.start()
        if end < at + 200:
            return end
        at = end
    return _match_end(_ADDRESS, text, at, len(text))


def _bare_domain(text: str, at: int, backwards: str, markers: str, budget: Budget) -> Link | None:
    labels = _LABELS.match(backwards)
    if not labels or backwards[labels.end() : labels.end() + 1] in {*"/\\.@$"}:
        return None
    start, end = at - len(labels[0].rstrip("-")), _match_end(_LABELS, text, at + 1, at + 4)
    if start == at or (text[start - 1 : start] == "_" and text[start - 2 : start - 1].isalnum()):
        return None
    if rest := _PORT_OR_PATH.match(text, end):
        end = _end(text, start, markers, budget) if rest[1] else rest.end()
    return Link(start, end, f"http://{text[start:end]}")


def _end(text: str, start: int, markers: str, budget: Budget) -> int:
    address = text[start : target_end(text, start, budget)]
    if (quote := text[start - 1 : start]) in {'"', "'"}:
        address = address.partition(quote)[0]
    unpaired = "".join(quote for quote in "\"'" if address.count(quote) % 2)
    return start + len(address.rstrip(_PUNCTUATION + markers + unpaired + "([{"))


def _match_end(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    found = pattern.match(text, start, limit)
    return found.end() if found else start
