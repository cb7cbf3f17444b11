import pytest

from integrations.slack.mrkdwn import to_markdown, to_plain
from integrations.slack.references import Names
from tests.rendering import shown


@pytest.mark.parametrize(
    ("slack", "markdown"),
    [
        ("*bold* _italic_ ~gone~ `co*de*`", "**bold** _italic_ ~~gone~~ `co*de*`"),
        ("*bold _both_*, _a_b_", "**bold _both_**, _a_b_"),
        ("***Build 7* passed**", "\\*\\*\\*Build 7\\* passed\\*\\*"),
        ("***all***", "**all**"),
        ("*Build 7* passed", "**Build 7** passed"),
        ("**Firing**\n\nValue: _*1*_", "**Firing**\n\nValue: _**1**_"),
        ("*a\nb* _see https://a.io/x_y_.", "\\*a\nb\\* _see https://a.io/x_y_."),
        ("<!subteam^S1> <!subteam^S2|devs> @here", "@group @devs @here"),
        ("<!date^1392734382^{date}>", "2014-02-18 14:39 UTC"),
        ("snake_case_name 2 * 3 * 4", "snake_case_name 2 * 3 * 4"),
        ("a &lt;b&gt; &amp; c", "a <b> & c"),
        ("<https://a.io?x=1&amp;y=2|the *docs*>", r"[the \*docs\*](https://a.io?x=1&y=2)"),
        ("_see <https://a.io/_x_>_", "_see <https://a.io/_x_>_"),
        ("<mailto:a@b.io|a@b.io>", "[a@b.io](mailto:a@b.io)"),
        ("<javascript:alert(1)|click>", "click"),
        ("<@U1|anna> <#C1|ops> <!here> <!subteam^S1|@devs>", "@anna #ops @channel @devs"),
        ("<!date^1392734382^{date}|18 Feb>", "18 Feb"),
        (":tada: :wave::skin-tone-3: :flag-de: :ours: 10:30:45", "🎉 👋🏼 🇩🇪 :ours: 10:30:45"),
        ("&gt; quoted\n&gt; more\nanswer", "> quoted\n> more\n\nanswer"),
        ("look\n&gt;&gt;&gt; all\nof it", "look\n\n> all\n> of it"),
        ("run ```a &lt; <http://b.io|b.io>\n*c*``` now", "run\n\n```\na < b.io\n*c*\n```\n\nnow"),
        ("# not a heading", r"\# not a heading"),
    ],
)
def test_conversion(slack, markdown):
    assert to_markdown(slack, Names()) == markdown


@pytest.mark.parametrize(
    "text",
    [
        "a*b*c",
        "__init__.py",
        "[a](b)",
        "*open",
        "f(*a, **b)",
        "2**3**4",
        "``",
        "<script>alert(1)</script>",
    ],
)
def test_what_is_text_in_slack_is_text_here(text):
    assert shown(to_markdown(text, Names())) == text


def test_plain_text_names_people():
    assert (
        to_plain("<@U1> set <https://a.io|it> &amp; :tada:", {"U1": "Anna"}.get)
        == "Anna set it & 🎉"
    )
