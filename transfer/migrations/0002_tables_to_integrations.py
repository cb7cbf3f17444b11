from django.db import migrations

MODELS = ["webhook", "importedchat", "importedperson"]


class Migration(migrations.Migration):
    dependencies = [("transfer", "0001_initial")]

    operations = [
        *(migrations.AlterModelTable(name, f"integrations_{name}") for name in MODELS),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel(name) for name in MODELS]
        ),
    ]
