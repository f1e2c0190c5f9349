action "fleet_reboot" "web" {
  config {
    server = "web"
  }
}
