# The ID is owner/repository/id.
terraform import gitea_webhook.ci alice/web/7
