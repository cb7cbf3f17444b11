"""`python -m config.openapi` prints the API's OpenAPI document. It needs no servers."""

import json
import os
import sys

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.offline"
    django.setup()
    from config.api import api

    json.dump(api.get_openapi_schema(), sys.stdout)
