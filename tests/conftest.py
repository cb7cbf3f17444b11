import pytest
from django.utils import translation

pytest.register_assert_rewrite("tests.fixtures")

from tests.fixtures.broker import *  # noqa: E402, F403
from tests.fixtures.browser import *  # noqa: E402, F403
from tests.fixtures.database import *  # noqa: E402, F403
from tests.fixtures.people import *  # noqa: E402, F403
from tests.fixtures.processes import *  # noqa: E402, F403
from tests.fixtures.provider import *  # noqa: E402, F403
from tests.fixtures.topologies import *  # noqa: E402, F403


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active in the thread that served it."""
    translation.deactivate()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Browser tests go last: once Playwright runs its event loop, `asyncio.run` cannot."""
    items.sort(key=lambda item: "browser" in item.fixturenames)
