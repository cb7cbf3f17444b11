#!/usr/bin/env python3
"""Runs a command: `./manage.py` in a checkout, `tidechat` once installed."""

import os
import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

    from ops.launch import launch

    launch(sys.argv)


if __name__ == "__main__":
    main()
