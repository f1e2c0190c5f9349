resource "gitea_repository" "web" {
  owner  = "alice"
  name   = "web"
  topics = ["go"]
  labels = [{ name = "bug", color = "#EE0701" }]
}
