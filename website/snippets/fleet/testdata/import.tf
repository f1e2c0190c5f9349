import {
  to       = fleet_server.web
  identity = { name = "web" }
}
