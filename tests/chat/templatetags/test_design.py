import re

from django.conf import settings

from chat.templatetags.design import avatar

ICON_USE = re.compile(
    r"""(?:{% icon |\bicon\(|\biconButton\(|\bemptyState\(|\bicon: )"([a-z-]+)\""""
)


def test_every_icon_that_is_used_is_in_the_sprite():
    root = settings.BASE_DIR
    drawn = set(re.findall(r'id="(.+?)"', (root / "static/icons/sprite.svg").read_text()))
    sources = [*root.glob("templates/**/*.html"), *root.glob("static/js/**/*.js")]
    used = {name for source in sources for name in ICON_USE.findall(source.read_text())}
    assert "send" in used
    assert used - drawn == set()


def test_an_avatar_shows_initials_as_text():
    assert ">&lt;Ё</span>" in avatar(1, "<b>anna ёлкина third")


def test_an_avatar_with_a_picture_shows_it():
    assert '<img src="/avatars/1/a.webp" alt="">' in avatar(1, "Anna", "/avatars/1/a.webp")
