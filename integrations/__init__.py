"""Programs that talk to the site as they would to Slack: webhooks and bots."""
