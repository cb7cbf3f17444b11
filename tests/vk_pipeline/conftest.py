from itertools import count
from uuid import uuid4

import factory
import httpx
import msgspec
import pytest

from chat.factories import ChatFactory
from tests.vk_pipeline.harness import PipelineThread, Rabbit
from vk_pipeline.broker.address import Address
from vk_pipeline.demo import methods
from vk_pipeline.demo.stand_in import StandIn
from vk_pipeline.models import Community
from vk_pipeline.payloads import Batch
from vk_pipeline.vk.objects import Messages
from vk_pipeline.worker import posting, sending, supervisor

# Never reused, because the management API's figures outlive a deleted queue for a while.
_group_ids = count(1001)


class CommunityFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Community

    group_id = factory.LazyFunction(lambda: next(_group_ids))
    chat = factory.SubFactory(ChatFactory)
    token = "vk1.a.token"
    source = Community.Source.OUTSIDE


@pytest.fixture
def new_group_id():
    return lambda: next(_group_ids)


@pytest.fixture
def group_id(new_group_id):
    return new_group_id()


@pytest.fixture(autouse=True)
def stand_in(settings, monkeypatch):
    """No test can reach VK, neither from this process nor from a command that it starts."""
    monkeypatch.setattr("vk_pipeline.vk.hosts.DOMAINS", ())
    with StandIn() as server:
        settings.TIDECHAT_VK_API_URL = server.api_url
        monkeypatch.setenv("TIDECHAT_VK_API_URL", server.api_url)
        yield server


@pytest.fixture
def link(stand_in):
    """Makes a linked community; `.vk` is its side of the stand-in."""

    def make(**fields):
        vk = stand_in.add_community(next(_group_ids))
        community = CommunityFactory(**{"group_id": vk.group_id, "token": vk.token, **fields})
        community.vk = vk
        return community

    return make


@pytest.fixture
def default_queue_type():
    return "classic"


@pytest.fixture
def address(broker, default_queue_type, settings, monkeypatch):
    """The broker's own virtual host, or a new one for another default type of queue."""
    if default_queue_type == "classic":
        yield Address(broker.amqp_url, broker.management_url)
        return
    host = uuid4().hex
    urls = {"AMQP_URL": broker.amqp_url + host, "AMQP_MANAGEMENT_URL": broker.management_url}
    for name, url in urls.items():
        setattr(settings, name, url)
        monkeypatch.setenv(name, url)
    options = {"timeout": 60, "trust_env": False}
    path = f"{broker.management_url}/api/vhosts/{host}"
    httpx.put(path, json={"default_queue_type": default_queue_type}, **options).raise_for_status()
    yield Address(*urls.values())
    httpx.delete(path, **options).raise_for_status()


@pytest.fixture
def rabbit(address):
    client = Rabbit(address)
    client.clean()
    yield client
    client.close()


@pytest.fixture
def pipeline(address, rabbit, settings, monkeypatch):
    settings.TIDECHAT_VK_FLUSH_SECONDS = 0.1
    settings.TIDECHAT_VK_QUEUE_CHECK_SECONDS = 0.3
    monkeypatch.setattr(supervisor, "REFRESH_SECONDS", 0.1)
    monkeypatch.setattr("vk_pipeline.worker.fetching.PICTURES_SECONDS", 90)
    monkeypatch.setattr(sending, "POLL_SECONDS", 0.05)
    monkeypatch.setattr("vk_pipeline.incoming.arrivals.READ_WAIT_MS", 50)
    thread = PipelineThread(address)
    yield thread
    thread.stop()


@pytest.fixture
def arrive():
    """Puts a message from VK user 77 into a community's channel, as the worker would."""

    def post_one(community, text):
        message = community.vk.receive(text, 77, "Visitor 77")["object"]["message"]
        reply = methods.get_by_id(
            community.vk, {"message_ids": str(message["id"]), "extended": "1", "lang": "ru"}
        )
        options = {"preview_length": 0, "extended": True, "fields": []}
        batch = Batch(message_ids=[message["id"]], group_id=community.group_id, **options)
        posting.post(community, batch, msgspec.convert(reply, Messages))

    return post_one
