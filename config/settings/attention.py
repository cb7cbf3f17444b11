"""Notifications."""

from config.address import push_origins
from config.settings.environment import env

_BROWSERS = (
    "https://fcm.googleapis.com,https://jmt17.google.com,"  # Chrome, and its builds for testing
    "https://updates.push.services.mozilla.com,https://*.push.apple.com,"
    "https://*.notify.windows.com"
)
TIDECHAT_PUSH_ORIGINS = push_origins(env.str("TIDECHAT_PUSH_ORIGINS", _BROWSERS))
