#!/usr/bin/env python3
"""Runs a command: `./manage.py` in a checkout, `tidechat` once installed."""

import os
import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    from ops.servers.server import ServerError

    try:
        settings.INSTALLED_APPS  # noqa: B018 (Django would hide a bad setting as "Unknown command")
        execute_from_command_line()
    except (ImproperlyConfigured, ServerError) as error:
        sys.exit(f"{type(error).__name__}: {error}")


if __name__ == "__main__":
    main()
