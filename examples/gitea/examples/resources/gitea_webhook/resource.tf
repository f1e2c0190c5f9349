resource "gitea_webhook" "ci" {
  owner      = "alice"
  repository = "web"
  url        = "https://ci.example.com/hook"
  events     = ["push", "issues"]
}
