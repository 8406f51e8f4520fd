"""Every format 1 database has already had this migration, so only its name is needed."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("store", "0001_initial")]
