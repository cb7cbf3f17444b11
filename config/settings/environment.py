"""Where settings come from, and where data goes."""

import os
from pathlib import Path

import platformdirs

from config.env import Env
from ops.data_dir import create_private, kept_secret

BASE_DIR = Path(__file__).resolve().parents[2]
TEMPLATES_DIR = BASE_DIR / "templates"
STATIC_DIR = BASE_DIR / "static"

if (BASE_DIR / "pyproject.toml").exists():
    _home, _default_data_dir = BASE_DIR, BASE_DIR / "data"
else:
    _home = _default_data_dir = platformdirs.user_data_path("tidechat")

env = Env()
ENV_FILE = Path(env.str("TIDECHAT_ENV_FILE", str(_home / ".env"))).expanduser().absolute()
env.read_file(ENV_FILE)

DATA_DIR = Path(env.str("TIDECHAT_DATA_DIR", str(_default_data_dir))).expanduser().resolve()
create_private(DATA_DIR)
os.environ["TIDECHAT_DATA_DIR"] = str(DATA_DIR)

DEBUG = env.bool("DEBUG", False)
_key_file = DATA_DIR / "secret_key"
SECRET_KEY = env.str("SECRET_KEY", "") or kept_secret(_key_file)
# They only decrypt. The generated one is among them, for a site that has since set its own.
_old_keys = [env.str("TIDECHAT_OLD_SECRET_KEY", ""), _key_file.exists() and kept_secret(_key_file)]
TIDECHAT_OLD_SECRET_KEYS = [key for key in _old_keys if key and key != SECRET_KEY]
