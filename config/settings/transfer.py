"""Imports, exports and webhooks."""

from config.settings.environment import env

TIDECHAT_IMPORT_MAX_GB = env.int("TIDECHAT_IMPORT_MAX_GB", 100)
TIDECHAT_SLACK_TOKEN = env.str("TIDECHAT_SLACK_TOKEN", "")

# The only places that `import_slack --download-files` fetches from.
SLACK_FILE_ORIGINS = [
    "https://files.slack.com",
    "https://files-origin.slack.com",
    "https://files-edge.slack.com",
]
