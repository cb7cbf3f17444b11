"""Our Markdown as Slack's message text, for other programs that read an export."""

from collections.abc import Mapping
from html import escape

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from chat.messages.markdown import MENTION

_parse = MarkdownIt("commonmark", {"html": False}).enable("strikethrough").parse
_MARKERS = {"strong": "*", "heading": "*", "em": "_", "s": "~"}


def to_mrkdwn(markdown: str, references: Mapping[str, str]) -> str:
    """`references` gives Slack's spelling, such as `<@U1>`, for case-folded usernames."""

    def children(node: SyntaxTreeNode, separator: str = "") -> str:
        return separator.join(map(write, node.children))

    def write(node: SyntaxTreeNode) -> str:
        match node.type:
            case "text":
                text = escape(node.content, quote=False)
                return MENTION.sub(
                    lambda found: references.get(found[1].casefold(), found[0]), text
                )
            case "link" | "image":
                url = escape(str(node.attrs.get("href") or node.attrs.get("src")), quote=False)
                return f"<{url}>" if children(node) in {"", url} else f"<{url}|{children(node)}>"
            case "blockquote":
                return "&gt; " + children(node, "\n").replace("\n", "\n&gt; ")
            case "list_item":
                bullet = f"{node.info}. " if node.info else "• "
                return bullet + children(node, "\n").replace("\n", "\n    ")
            case "bullet_list" | "ordered_list":
                return children(node, "\n")
        marker = _MARKERS.get(node.type, "")
        return f"{marker}{children(node)}{marker}" if node.children else _leaf(node)

    return children(SyntaxTreeNode(_parse(markdown)), "\n\n")


def _leaf(node: SyntaxTreeNode) -> str:
    content = escape(node.content, quote=False)
    match node.type:
        case "code_inline":
            return f"`{content}`"
        case "fence" | "code_block":
            return f"```\n{content}```"
        case "softbreak" | "hardbreak":
            return "\n"
        case "hr":
            return "---"
    return content
