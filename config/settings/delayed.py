"""Delayed delivery."""

from config.settings.environment import env

# How long MySQL remembers that a delayed message went out. 0 is for ever.
TIDECHAT_DELAYED_ARCHIVE_DAYS = env.int("TIDECHAT_DELAYED_ARCHIVE_DAYS", 90)
