from ops.stores.schema import UNFINISHED

INTERRUPT = f"""
from django.db import connection
connection.cursor().execute("CREATE TABLE {UNFINISHED} (id INT)")
connection.cursor().execute("DELETE FROM django_migrations WHERE app = 'chat'")
"""


def test_an_interrupted_first_migration_starts_again(install):
    install.python(INTERRUPT)
    assert "Creating the tables" in install.manage("sweep_files").err
    assert install.python("from ops.stores import schema; print(schema.pending())") == "[]"
