data "gitea_repository" "web" {
  owner = "alice"
  name  = "web"
}
