import os
import re

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from config.env import Env


@pytest.fixture
def read(tmp_path):
    before = dict(os.environ)

    def read(content):
        (tmp_path / ".env").write_bytes(content.encode() if isinstance(content, str) else content)
        env = Env()
        env.read_file(tmp_path / ".env")
        return env

    yield read
    for name in os.environ.keys() - before.keys():
        del os.environ[name]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("\ufeffSAMPLE=a b\r\n", "a b"),
        ("  export SAMPLE = a b  \n\n", "a b"),
        ('SAMPLE = "a # b" # why', "a # b"),
        ("SAMPLE='a b'", "a b"),
        ("SAMPLE=a#b # why", "a#b"),
        ("SAMPLE=$ecret", "$ecret"),
        ("SAMPLE= # why", "default"),
        ("  # SAMPLE=a", "default"),
    ],
)
def test_reads_a_line_as_people_write_it(read, text, value):
    assert read(text).str("SAMPLE", "default") == value


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        ("A=1\nSAMPLE: secret", "str", "Line 2 of .* is not NAME=value"),
        ("SAMPLE=1".encode("utf-16"), "str", "Cannot read .* as UTF-8"),
        ("SAMPLE=ture", "bool", "SAMPLE must be true or false, not 'ture'"),
        ("SAMPLE=12h", "float", "SAMPLE cannot be read.*'12h'"),
        ("SAMPLE=ten", "int", "SAMPLE cannot be read.*'ten'"),
    ],
)
def test_names_what_it_cannot_read(read, content, kind, cause):
    with pytest.raises(ImproperlyConfigured, match=cause):
        getattr(read(content), kind)("SAMPLE", None)


def test_the_example_and_the_docs_have_every_setting():
    root = settings.BASE_DIR
    source = "".join(path.read_text() for path in root.glob("config/settings/*.py"))
    names = set(re.findall(r'env\.\w+\(\s*"(\w+)"', source))
    names -= {"TIDECHAT_ENV_FILE", "TIDECHAT_SERVED_HOST", "TIDECHAT_SERVED_PORT"}
    example = (root / ".env.example").read_text()
    docs = "".join(
        (root / f"docs/{page}.md").read_text() for page in ("configuration", "sso", "vk")
    )
    assert "DATABASE_URL" in names
    assert [name for name in names if f"#{name}=" not in example or f"`{name}`" not in docs] == []
