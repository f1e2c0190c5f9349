terraform {
  required_providers {
    files = { source = "example.com/tutorial/files" }
  }
}

resource "files_json" "settings" {
  path    = "settings.json"
  content = jsonencode({ debug = false, retries = 3 })
}
