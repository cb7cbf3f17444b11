"""The product's settings, cut off from the user's data, `.env` and servers."""

import atexit
import os
import re
import shutil
import tempfile
from pathlib import Path

_example = (Path(__file__).parents[1] / ".env.example").read_text()
_documented = set(re.findall(r"^# ?([A-Z][A-Z0-9_]+)=", _example, re.MULTILINE))
for _name in list(os.environ):
    if _name in _documented or re.match(r"TIDECHAT_(?!TEST_|CHROME$)", _name):
        del os.environ[_name]

TEST_KEPT_DIR = os.environ.get("TIDECHAT_TEST_DIR") or None
if TEST_KEPT_DIR:
    Path(TEST_KEPT_DIR).mkdir(parents=True, exist_ok=True)
TEST_RUN_DIR = Path(tempfile.mkdtemp(prefix="tidechat-test-", dir=TEST_KEPT_DIR)).resolve()
atexit.register(shutil.rmtree, TEST_RUN_DIR, ignore_errors=True)

os.environ["TIDECHAT_DATA_DIR"] = str(TEST_RUN_DIR / "shared")
os.environ["TIDECHAT_ENV_FILE"] = os.devnull
os.environ["TIDECHAT_RATE_LIMITS"] = "false"
# Playwright keeps an event loop running in the tests' thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from config.settings import *  # noqa: E402, F403

TIDECHAT_PRIVATE_SERVERS = []  # the `shared_install` fixture starts them
PASSWORD_HASHERS = ["tests.fixtures.hashers.QuickArgon2"]
WHITENOISE_AUTOREFRESH = True  # or each test client would first list every static file
