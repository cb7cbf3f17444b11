"""Settings for tools that load the apps only to read them (mypy): no servers, no user's data."""

import os
import tempfile
from pathlib import Path

os.environ["TIDECHAT_DATA_DIR"] = str(Path(tempfile.gettempdir(), f"tidechat-lint-{os.getuid()}"))
os.environ["TIDECHAT_ENV_FILE"] = os.devnull

from config.settings import *  # noqa: F403

TIDECHAT_PRIVATE_SERVERS = []
