"""Strict Markdown: CommonMark with tables and `~~`, less raw HTML, pictures and link references.

comrak parses it, some twenty times faster than a parser in Python, but it cannot switch those parts
off. So their markers are written as character references first, which it takes for text.
"""

import re
from urllib.parse import unquote

import comrak

from chat.messages.rendering import code, links, tables
from chat.messages.rendering.budget import Budget
from chat.messages.rendering.inline import ADDRESS_OR_NAME, escaped, unescaped, verbatim

# Spelled as nobody would type them, so that they can be put back where they fell into code.
_REFERENCES = {sign: f"&#{ord(sign):07};" for sign in "<:!(~_*\\&"}
_AS_REFERENCES = str.maketrans(_REFERENCES)
_TO_DISARM = re.compile(
    rf"""
      \\(?P<kept>[\\<~!]) | <(?P<autolink>(?i:https?://|mailto:)[^\s<>]*>|[\w.+-]+@[a-zA-Z0-9.-]+>)
    | \[(?P<label>[^\[\]\n:]*://[^\[\]\n]*(?=\]\())
    | \]\((?P<target>[ ]*<?(?:{links.SAFE_TARGET})[^\s()<>]*)
    | :(?P<address>//)(?=[\w.:@-]{{1,200}}[/?\#][^\s_*~\\&:]*[_*~\\&:])
    | <(?=[^\s<>]) | \][:(] | !(?=\[) | ~(?P<struck>~+)?
    """,
    re.VERBOSE,
)
_CODE_OR_LINK = r"""
      <pre><code(?:[ ]class="language-(?P<language>[^"]*)")?>(?P<block>[^<]*)</code></pre>
    | <a[ ]href="(?P<href>[^"]*)"(?P<title>[^>]*)>(?P<link>(?s:.*?))</a>
"""
_MUST_FINISH = re.compile(_CODE_OR_LINK, re.VERBOSE)
_MAY_FINISH = re.compile(
    f"{_CODE_OR_LINK} | <code>(?P<code>[^<]*)</code> | {ADDRESS_OR_NAME}", re.VERBOSE
)
# Once the budget is spent, bare addresses stay text, and this much may still go on other links.
_OVERDRAFT = 1000
_TOO_DEEP = re.compile(r"\n(?:[ ]{0,4}(?:>|[-+*] |[0-9]{1,9}[.)] )){19}(?![-* ]*$)", re.MULTILINE)
_NOT_SIGNS = bytes(set(range(256)) - set(b"\n*_~[]!<>&\\`|\"'.-:@#/"))
_SAFE_TARGET = re.compile(links.SAFE_TARGET)
_LINK_LABEL = re.compile(r"(<a href[^>]*>)([^<%]*%[^<]*)(?=</a>)")
# Those of # $ % & + , / : ; = ? @, which would change an address's meaning.
_RESERVED = re.compile(r"%(?=2[3-6BCF]|3[ABDF]|40)", re.IGNORECASE)
# Short rows are filled up, so a few lines under a wide heading could make 65,000 cells.
MAX_TABLE_CELLS = 3000


def to_html(text: str, budget: Budget) -> str | None:
    """None if it is too intricate to be parsed within the budget."""
    if not budget.spend(_parsing_steps(text)) or _TOO_DEEP.search("\n" + text):
        return None
    source = _disarmed(text, budget)
    if source is None:
        return None
    extensions, parsing = comrak.ExtensionOptions(), comrak.ParseOptions()
    rendering = comrak.RenderOptions()
    extensions.table = "|" in text and _most_cells(text) <= MAX_TABLE_CELLS
    extensions.strikethrough = parsing.ignore_setext = True
    rendering.hardbreaks = rendering.escape = True
    html = comrak.render_markdown(source, extensions, parsing, rendering)
    if "<img " in html:  # It would tell another host who reads the chat.
        return None
    if "&amp;#0000" in html:
        for sign, reference in _REFERENCES.items():
            html = html.replace(escaped(reference), escaped(sign))
    html = html.replace("<table>", tables.OPENING).replace("</table>", tables.CLOSING)
    return _finished(html.replace("<del>", "<s>").replace("</del>", "</s>"), budget)


def _parsing_steps(text: str) -> int:
    """What comrak will take at worst, going by the characters that it stops at."""
    stored = text.encode()
    signs = stored.translate(None, _NOT_SIGNS)
    markers = sum(signs.count(sign) - stored.count(b"\\%c" % sign) for sign in b"*_~[")
    return (
        markers // 2
        + signs.count(b"|")
        + signs.count(b"\n") // 3
        + len(signs) // 5
        + len(stored) // 100
    )


def _most_cells(text: str) -> int:
    stretches = (stretch.split("\n") for stretch in text.split("\n\n") if "|" in stretch)
    return sum(len(lines) * max(line.count("|") for line in lines) for lines in stretches)


def _disarmed(text: str, budget: Budget) -> str | None:
    pieces: list[str] = []
    done = at = 0
    while found := _TO_DISARM.search(text, at):
        if not budget.spend(2):
            return None
        start, at = found.end() - 1, found.end()
        if found.lastgroup == "autolink":
            pieces += (text[done : found.start()], found[0].replace("&", _REFERENCES["&"]))
            done = at
            continue
        if found.lastgroup == "address" and budget.spend(6):
            # Nothing in a bare address is markup.
            link = links.around(text, found.start(), done, "*", budget)
            start, at = (found.end(), link.end) if link else (at, at)
        elif found.lastgroup:
            continue
        pieces += (text[done:start], text[start:at].translate(_AS_REFERENCES))
        done = at
    return "".join(pieces) + text[done:]


def _finished(html: str, budget: Budget) -> str | None:
    """Marks code, checks links, and finds addresses and names in the text between tags."""
    pieces: list[str] = []
    done = at = 0
    while found := (_MAY_FINISH if budget.left > 0 else _MUST_FINISH).search(html, at):
        start, at = found.span()
        if not budget.spend(3) and budget.left < -_OVERDRAFT:
            return None
        match found.lastgroup:
            case "code":
                continue
            case "block":
                language = (found["language"] or "").lower()
                piece = code.block(unescaped(found["block"]), language, budget)
            case "link":
                piece = _link(unescaped(found["href"]), found["title"], found["link"], budget)
            case _:
                budget.spend(4)
                start, at = html.rfind(">", 0, start) + 1, html.index("<", start)
                piece = verbatim(unescaped(html[start:at]), budget)
                piece = _LINK_LABEL.sub(lambda link: link[1] + _readable(link[2]), piece)
        pieces += (html[done:start], piece)
        done = at
    return "".join(pieces) + html[done:]


def _link(target: str, title: str, label: str, budget: Budget) -> str:
    budget.spend(3)
    if not _SAFE_TARGET.match(target):
        return label
    if "%" in label and unquote(unescaped(label)) == unquote(target):
        label = _readable(label)
    return links.anchor(target, label).replace(">", f"{title}>", 1)


def _readable(address_html: str) -> str:
    decoded = unquote(_RESERVED.sub("%25", unescaped(address_html)))
    return escaped(decoded.replace("\x00", "\N{REPLACEMENT CHARACTER}"))
