"""The catalogs match the source. `python locale/refresh.py` mends most of what fails here."""

import gettext
import json
import re
import runpy
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from retention.rule import Keep
from retention.wording import amount

# Not imported: `locale` is a module of the standard library.
catalogs = SimpleNamespace(**runpy.run_path(str(settings.BASE_DIR / "locale" / "refresh.py")))

PLACEHOLDER_OR_MARKUP = re.compile(r"%\(\w+\)\w|%.?|</?\w+>|\]\(")


def catalog_path(language, domain):
    return catalogs.LOCALE / language / "LC_MESSAGES" / f"{domain}.po"


@pytest.fixture(
    params=[
        catalog_path(language, domain)
        for language, _name in settings.LANGUAGES
        for domain in catalogs.SOURCES
        if language != settings.LANGUAGE_CODE
    ],
    ids=lambda path: f"{path.parts[-3]}-{path.stem}",
)
def path(request):
    return request.param


def strings_of(catalog):
    return {(message.context, message.id) for message in catalog if message.id}


def test_the_catalog_holds_exactly_the_strings_of_the_source(path):
    assert strings_of(catalogs.read(path)) == strings_of(catalogs.marked_strings(path.stem))


def test_every_string_is_translated(path):
    assert [message.id for message in catalogs.untranslated(catalogs.read(path))] == []


def test_translations_keep_placeholders_and_markup(path):
    def parts(text):
        return sorted(PLACEHOLDER_OR_MARKUP.findall(text))

    differing = [
        (message.id, form)
        for message in catalogs.read(path)
        for form in catalogs.forms(message.string)
        if message.id and form and parts(form) != parts(catalogs.forms(message.id)[-1])
    ]
    assert differing == []


def test_the_compiled_catalog_is_up_to_date(path):
    def contents(compiled):
        loaded = gettext.GNUTranslations(BytesIO(compiled))
        # The rest of the header names the version of Babel.
        return loaded._catalog | {"": loaded.info()["plural-forms"]}

    fresh = catalogs.compiled(catalogs.read(path))
    assert contents(path.with_suffix(".mo").read_bytes()) == contents(fresh)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "text = f\"[{_('Tide')}]\""),
        ("a.py", 'text = gettext_noop("Tide")'),
        ("a.js", 'const text = `${gettext("Tide")}: ${height}`;'),
        ("a.html", "<p>It's\n    <b title=\"{% translate 'Tide' %}\">\n  </b>"),
        ("a.html", '{% include "b.html" with label=_("Tide") %}'),
        ("a.html", "{% blocktranslate trimmed %}\n  Tide\n{% endblocktranslate %}"),
    ],
)
def test_strings_are_found_wherever_they_are_marked(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    assert [message.id for message in catalogs.marked_in(tmp_path / name)] == ["Tide"]


@pytest.mark.parametrize(
    ("days", "words"),
    [
        (1, "1 день"),
        (2, "2 дня"),
        (5, "5 дней"),
        (11, "11 дней"),
        (21, "21 день"),
        (112, "112 дней"),
    ],
)
def test_russian_has_three_plural_forms(days, words):
    with translation.override("ru"):
        assert amount(Keep("age", days * 86_400)) == words


def test_browsers_get_our_strings_and_no_others(client):
    script = client.get(reverse("javascript-catalog"), headers={"Accept-Language": "ru"}).text
    served, _end = json.JSONDecoder().raw_decode(script.partition("const newcatalog = ")[2])
    ours = strings_of(catalogs.read(catalog_path("ru", "djangojs")))
    assert {key.rpartition("\x04")[2] for key in served} == {
        catalogs.forms(text)[0] for _context, text in ours
    }
