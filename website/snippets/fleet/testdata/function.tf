resource "fleet_server" "web" {
  name       = "web"
  memory_mib = provider::fleet::mebibytes(2)
}
