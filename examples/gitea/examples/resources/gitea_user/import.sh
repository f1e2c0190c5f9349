terraform import gitea_user.alice alice
