list "fleet_server" "all" {
  provider = fleet
}
