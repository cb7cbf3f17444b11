import pytest

from integrations.slack.from_html import to_mrkdwn


@pytest.mark.parametrize(
    ("markdown", "slack"),
    [
        ("**a** *b* ~~c~~ `d<`\ne", "*a* _b_ ~c~ `d&lt;`\ne"),
        ("[a](https://b.io?x&y) <https://c.io>", "<https://b.io?x&amp;y|a> <https://c.io>"),
        ("@Anna, @bob `@anna`", "<@U1>, @bob `@anna`"),
        ("# T\n\n> a\n> b\n\n- c\n\n2. d", "*T*\n\n&gt; a\n&gt; b\n\n• c\n\n2. d"),
        ("```py\na & b\n```", "```\na &amp; b\n```"),
    ],
)
def test_conversion(markdown, slack):
    assert to_mrkdwn(markdown, "markdown", {"@anna": "<@U1>"}) == slack


@pytest.mark.parametrize(
    ("typed", "slack"),
    [
        ("**a** C:\\x\\.ssh __init__ &lt; @anna", "*a* C:\\x\\.ssh __init__ &amp;lt; <@U1>"),
        ("a\n  b\n\nc", "a\n  b\n\nc"),
        ("Down:\n- a\n  - b\n\n1. c\nfine", "Down:\n• a\n    • b\n\n1. c\nfine"),
        ("a|b\n-|-\n1|2", "a | b\n1 | 2"),
    ],
)
def test_what_was_typed_in_the_chat_stays(typed, slack):
    assert to_mrkdwn(typed, "chat", {"@anna": "<@U1>"}) == slack
