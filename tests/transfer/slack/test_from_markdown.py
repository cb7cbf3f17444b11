import pytest

from transfer.slack.from_markdown import to_mrkdwn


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
    assert to_mrkdwn(markdown, {"anna": "<@U1>"}) == slack
