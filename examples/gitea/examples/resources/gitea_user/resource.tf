variable "password" {
  type      = string
  sensitive = true
}

resource "gitea_user" "alice" {
  name     = "alice"
  email    = "alice@example.com"
  password = var.password
}
