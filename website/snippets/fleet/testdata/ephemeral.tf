ephemeral "fleet_password" "root" {}
