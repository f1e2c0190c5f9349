resource "broad_item" "full" {
  name      = "full"
  secret    = "hunter2"
  zone      = "b"
  int32     = -7
  int64     = 9007199254740993
  float32   = 0.1
  float64   = 10.4
  number    = 1 / 3
  list      = ["b", null, "é"]
  set       = [2, 1]
  map       = { "a.b" = [true, false], empty = [] }
  object    = { x = 1, label = null }
  dynamic   = { any = ["shape", 1, true] }
  json      = "{ \"a\": [1, 2] }"
  json_list = ["[ 1 ]", "{ }"]
  time      = "2024-02-29T12:00:00+01:00"

  default_string = "chosen"

  rule {
    port = 80
    source { host = "a" }
    source { host = "b" }
  }
  rule {
    port     = 53
    protocol = "udp"
  }
  member { name = "ada" }
  member { name = "bob" }
  options { mode = "fast" }
  timeouts { create = "5m" }
}

resource "broad_item" "bare" {
  name = broad_item.full.etag
  key  = "never stored"
}

resource "broad_account" "ada" {
  name     = "ada"
  size     = 3
  password = "never stored"
  tags     = data.broad_lookup.ada.regions
  grant { role = "admin" }
}

data "broad_lookup" "ada" {
  name = "ada"
  json = "[ 1 ]"
}

output "revision" { value = broad_account.ada.revision }
