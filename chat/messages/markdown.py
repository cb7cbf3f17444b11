"""Markdown to HTML. Raw HTML is off, so whatever people type stays text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape, unescape
from threading import Lock

from cachetools import LRUCache, cached
from linkify_it import LinkifyIt  # type: ignore[import-untyped]
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from chat.messages.code import highlighted
from chat.models.validators import USERNAME

MAX_NESTING = 20
MAX_TABLE_CELLS = 3000
CACHED_CHARACTERS = 16_000_000

MENTION = re.compile(rf"(?<![\w@/.-])@({USERNAME})")
# Words and calm punctuation, which is most of what people write: no need to parse it.
PLAIN = re.compile(r"[^\W\d_](?:[^\W_]++| (?!\Z)|[,;!?'()%-]|[.:](?= |\Z))*+")
TAG = re.compile(r"(<[^>]*>)")
SAFE_LINK = re.compile(r"https?://|mailto:|/(?![/\\])", re.IGNORECASE)

# Pairs of a case-folded username and its user's id.
Mentioned = frozenset[tuple[str, int]]


class _ChatMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return SAFE_LINK.match(url) is not None


def render(text: str, mentioned: Mentioned = frozenset()) -> str:
    return _render_plain(text) or _render(text, mentioned)


def without_formatting(text: str) -> str:
    return " ".join(unescape(TAG.sub("", render(text))).split())


def mentioned_names(text: str) -> set[str]:
    """The case-folded names after an @, outside code and links."""
    if "@" not in text:
        return set()
    prose = (token for block in _parse(text, {}) for token in _prose(block))
    return {name.casefold() for token in prose for name in MENTION.findall(token.content)}


@lru_cache(maxsize=4096)
def _render_plain(text: str) -> str | None:
    return f"<p>{text}</p>\n" if PLAIN.fullmatch(text) else None


@cached(LRUCache(CACHED_CHARACTERS, getsizeof=lambda html: len(html) + 200), lock=Lock())
def _render(text: str, mentioned: Mentioned) -> str:
    tokens = _parse(text, dict(mentioned))
    # The parser drops what lies deeper than its limit.
    if not tokens or max(token.level for token in tokens) >= MAX_NESTING - 1:
        return f"<p>{escape(text)}</p>\n" if text else ""
    return str(_parser.renderer.render(tokens, _parser.options, {}))


def _parse(text: str, mentioned: dict[str, int]) -> list[Token]:
    # Short rows are filled up, so a few lines under a wide header can make 65,000 cells.
    lines = text.splitlines()
    cells = len(lines) * max((line.count("|") for line in lines), default=0)
    parser = _parser if cells <= MAX_TABLE_CELLS else _parser_without_tables
    return parser.parse(text, {"mentioned": mentioned})


def _prose(block: Token) -> Iterator[Token]:
    links = 0
    for token in block.children or ():
        links += {"link_open": 1, "link_close": -1}.get(token.type, 0)
        if token.type == "text" and not links:
            yield token


def _fit_for_chat(state: StateCore) -> None:
    for block in state.tokens:
        # The content security policy forbids the style attribute of aligned table cells.
        if style := block.attrs.pop("style", None):
            block.attrs["class"] = str(style).replace("text-align:", "align-")
        if block.type == "fence":
            block.type, block.content = "html_block", highlighted(block.content, block.info)
        for token in block.children or ():
            if token.type == "link_open" and not str(token.attrs["href"]).startswith("/"):
                token.attrs |= {"target": "_blank", "rel": "noopener noreferrer nofollow"}
        if mentioned := state.env.get("mentioned"):
            for token in _prose(block):
                token.type, token.content = "html_inline", _with_mentions(token.content, mentioned)


def _with_mentions(text: str, mentioned: dict[str, int]) -> str:
    def marked(match: re.Match[str]) -> str:
        user_id = mentioned.get(match[1].casefold())
        if user_id is None:
            return match[0]
        return f'<span class="mention" data-user-id="{user_id}">{match[0]}</span>'

    return MENTION.sub(marked, escape(text))


def _new_parser() -> MarkdownIt:
    parser = _ChatMarkdown("gfm-like", {"html": False, "breaks": True, "maxNesting": MAX_NESTING})
    # An image from elsewhere would tell its host who reads the chat, so it shows as a link.
    # One long link reference, used many times, would render as megabytes.
    parser.disable(["image", "reference", "lheading"]).core.ruler.push(
        "fit_for_chat", _fit_for_chat
    )
    # Otherwise every country's ending would make a link of a bare name: setup.py, README.md.
    parser.linkify = LinkifyIt().tlds(
        ["com", "org", "net", "edu", "gov", "io", "dev", "ru", "рф", "de"]
    )
    return parser


_parser, _parser_without_tables = _new_parser(), _new_parser().disable("table")
