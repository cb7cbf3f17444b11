"""Plain text as Markdown that shows the same characters.

Stored text is searched and edited, so only what would really turn into markup is escaped.
A typed list is left to become one.
"""

import re

# Most messages have none of these, and looking for them is much faster than _INLINE.
_SPECIAL = re.compile(r"[`\\~*_\]<&]")
_INLINE = re.compile(
    r"""
      (?P<url>(?<![a-zA-Z0-9])https?://[^\s<>`*\[\]\\]*[^\W_]/?)
      (?=(?P<before_markup>\S{0,20}[`\\~*_\]<&])?)
    | [`] | \\(?![^\W_]) | \\(?=http) | ~(?=~) | (?<=~)~ | ^~ | ~\Z
    | (?<![ ])\* | \*(?![ ])
    | (?<![^\W_])_ | _(?![^\W_])
    | \](?=[(:])
    | <(?=[^\s<>]*[:@]) | &(?=\#?\w+;)
    """,
    re.VERBOSE,
)
_BLOCK_START = re.compile(r"^( {0,3})(>|#(?=#{0,5}(?:\s|$))|[-=+](?=[-= ]*$))", re.MULTILINE)
_DEEP_INDENT = re.compile(r"^(?: {4}| {0,3}\t)[ \t]*", re.MULTILINE)


def escape(text: str) -> str:
    """Escape what is markup anywhere in a line."""
    return _INLINE.sub(_escaped, text) if _SPECIAL.search(text) else text


def escape_line_starts(markdown: str) -> str:
    """Keep lines from becoming headings, quotes, rules or indented code."""
    if markdown[:1].isalnum() and "\n" not in markdown:
        return markdown
    markdown = _DEEP_INDENT.sub(
        lambda indent: "\N{NO-BREAK SPACE}" * len(indent[0].expandtabs(4)), markdown
    )
    return _BLOCK_START.sub(r"\1\\\2", markdown)


def literal(text: str) -> str:
    return escape_line_starts(escape(text))


def _escaped(found: re.Match[str]) -> str:
    if not found["url"]:
        return "\\" + found[0]
    # A backslash in or just after a bare address would become part of the link.
    return f"<{found[0]}>" if found["before_markup"] else found[0]
