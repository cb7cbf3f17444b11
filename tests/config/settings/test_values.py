import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured


@pytest.mark.parametrize(
    ("file", "name", "value"),
    [
        ("web", "TIDECHAT_LOG_LEVEL", "verbose"),
        ("chat", "TIDECHAT_MAX_UPLOAD_MB", "0"),
        ("vk", "TIDECHAT_VK_FLUSH_SECONDS", "0"),
        ("vk", "TIDECHAT_VK_QUEUE_CHECK_SECONDS", "nan"),
        ("vk", "TIDECHAT_VK_INACTIVITY_CHECK_SECONDS", "-1"),
        ("vk", "TIDECHAT_VK_MAX_READY_BYTES", "0"),
    ],
)
def test_a_value_that_cannot_work_is_refused_by_name(monkeypatch, settings, file, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(ImproperlyConfigured, match=name):
        runpy.run_path(settings.BASE_DIR / f"config/settings/{file}.py")
