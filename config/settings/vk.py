"""The VK pipeline."""

from django.core.exceptions import ImproperlyConfigured

from config.settings.environment import env

# Empty: a private broker.
AMQP_URL = env.str("AMQP_URL", "")
# Empty: the host and login of AMQP_URL, at the management plugin's usual port.
AMQP_MANAGEMENT_URL = env.str("AMQP_MANAGEMENT_URL", "")

TIDECHAT_VK_API_URL = env.str("TIDECHAT_VK_API_URL", "https://api.vk.ru/method")
# The language of the names that VK gives.
TIDECHAT_VK_LANG = env.str("TIDECHAT_VK_LANG", "ru")

TIDECHAT_VK_FLUSH_SECONDS = env.float("TIDECHAT_VK_FLUSH_SECONDS", 1)
TIDECHAT_VK_QUEUE_CHECK_SECONDS = env.float("TIDECHAT_VK_QUEUE_CHECK_SECONDS", 2)
TIDECHAT_VK_INACTIVITY_CHECK_SECONDS = env.float("TIDECHAT_VK_INACTIVITY_CHECK_SECONDS", 60)
TIDECHAT_VK_IDLE_SECONDS = env.float("TIDECHAT_VK_IDLE_SECONDS", 600)
TIDECHAT_VK_MAX_READY_BYTES = env.int("TIDECHAT_VK_MAX_READY_BYTES", 100_000)
# At 0 a timer would spin, and no group would ever get its permit.
for _name in (
    "FLUSH_SECONDS",
    "QUEUE_CHECK_SECONDS",
    "INACTIVITY_CHECK_SECONDS",
    "MAX_READY_BYTES",
):
    if not globals()[f"TIDECHAT_VK_{_name}"] > 0:
        raise ImproperlyConfigured(f"TIDECHAT_VK_{_name} must be more than 0.")

# Passed to messages.getById with every batch.
TIDECHAT_VK_PREVIEW_LENGTH = env.int("TIDECHAT_VK_PREVIEW_LENGTH", 0)
TIDECHAT_VK_EXTENDED = env.bool("TIDECHAT_VK_EXTENDED", True)
TIDECHAT_VK_FIELDS = env.str("TIDECHAT_VK_FIELDS", "").replace(",", " ").split()
