# The token comes from GITEA_TOKEN.
provider "gitea" {
  url = "https://gitea.example.com"
}
