"""Highlighting of fenced code."""

from html import escape

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

# Pygments' rarer lexers have a record of patterns that hang on crafted input.
LANGUAGES = frozenset(
    """
    bash sh shell zsh console powershell c c++ cpp c# csharp cs css scss dart diff docker dockerfile
    go golang haskell html ini java javascript js json jsx kotlin lua make makefile nginx php python
    py ruby rb rust rs scala sql mysql swift toml typescript ts tsx xml yaml yml
    """.split()  # noqa: SIM905
)
# Several lexers take quadratic time on one long line or an unclosed string.
MAX_HIGHLIGHTED = 4000
FORMATTER = HtmlFormatter(nowrap=True)


def highlighted(code: str, info: str) -> str:
    language = info.strip().partition(" ")[0].lower()
    if language in LANGUAGES and len(code) <= MAX_HIGHLIGHTED:
        html = highlight(code, get_lexer_by_name(language, stripnl=False), FORMATTER)
    else:
        html = escape(code)
    return f'<pre class="highlight" tabindex="0"><code>{html}</code></pre>\n'
