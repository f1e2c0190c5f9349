terraform import gitea_repository.web alice/web
