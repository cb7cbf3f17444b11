"""The broker's HTTP API, for what AMQP cannot tell: which queues exist, and their sizes."""

from itertools import count
from typing import Any
from urllib.parse import quote

import httpx
import msgspec

from vk_pipeline.broker import names
from vk_pipeline.broker.address import Address

PAGE_SIZE = 500


class ManagementError(ConnectionError):
    pass


class QueueFigures(msgspec.Struct):
    """Some seconds stale. A queue that is too new to have figures counts as empty."""

    name: str
    messages: int = 0
    message_bytes_ready: int = 0
    message_bytes_unacknowledged: int = 0


class Management:
    def __init__(self, address: Address) -> None:
        self._root = address.management_root
        self._virtual_host = quote(address.virtual_host, safe="")
        # Like the AMQP connection, this one is direct, whatever proxy the environment names.
        self.http = httpx.AsyncClient(auth=address.management_login, timeout=30, trust_env=False)

    async def queues(self, prefix: str) -> list[QueueFigures]:
        found: list[QueueFigures] = []
        query = {
            "name": f"^{prefix}",
            "use_regex": "true",
            "columns": ",".join(QueueFigures.__struct_fields__),
            "page_size": PAGE_SIZE,
        }
        for page in count(1):
            reply = await self._get(f"queues/{self._virtual_host}", page=page, **query)
            found += msgspec.convert(reply["items"], list[QueueFigures])
            if page >= reply["page_count"]:
                break
        return found

    async def group_queues(self, prefix: str) -> dict[int, QueueFigures]:
        queues = await self.queues(prefix)
        return {group: queue for queue in queues if (group := names.group_of(queue.name))}

    async def is_quorum(self, queue: str) -> bool:
        found = await self._get(f"queues/{self._virtual_host}/{queue}", columns="type")
        return bool(found["type"] == "quorum")

    async def exchange_type(self, name: str) -> str | None:
        exchanges = await self._get(f"exchanges/{self._virtual_host}", columns="name,type")
        return next((each["type"] for each in exchanges if each["name"] == name), None)

    async def offered_exchange_types(self) -> set[str]:
        overview = await self._get("overview", columns="exchange_types")
        return {each["name"] for each in overview["exchange_types"]}

    async def _get(self, path: str, **query: Any) -> Any:
        try:
            response = await self.http.get(f"{self._root}/api/{path}", params=query)
            if response.status_code == httpx.codes.OK:
                return response.json()
            cause = f"HTTP {response.status_code}"
        except (httpx.HTTPError, ValueError) as error:
            cause = repr(error)
        raise ManagementError(
            f"RabbitMQ's management API at {self._root} failed: {cause}. "
            "It needs the rabbitmq_management plugin and a user with the management tag; "
            "AMQP_MANAGEMENT_URL sets its address."
        )
