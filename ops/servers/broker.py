"""The private RabbitMQ, as the VK pipeline asks for it through TIDECHAT_BROKER_STARTER."""

from django.conf import settings

from ops.servers import lease
from ops.servers.rabbitmq import PortMapper, RabbitMQ


def start() -> tuple[str, str]:
    """Keeps the broker up until this process ends. Returns its AMQP and management URLs."""
    lease.hold(settings.DATA_DIR, [PortMapper.name])
    lease.hold(settings.DATA_DIR, [RabbitMQ.name])
    broker = RabbitMQ(settings.DATA_DIR)
    return broker.amqp_url, broker.management_url
