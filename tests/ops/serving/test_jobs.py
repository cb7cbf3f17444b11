from ops.serving.jobs import jobs


def test_mail_and_backups_run_only_where_they_are_set_up(settings):
    always = {job.args[0] for job in jobs()}
    settings.EMAIL_URL, settings.TIDECHAT_BACKUP_DIR = "memorymail://", "backups"
    assert always == {"deliver_delayed", "prune_history", "sweep_files", "doctor"}
    assert {job.args[0] for job in jobs()} - always == {"send_notices", "backup"}
