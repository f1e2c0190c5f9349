resource "broad_nested" "full" {
  single = { name = "a", key = "never stored" }
  list   = [{ name = "a", weight = 5 }, { name = "b", json = "[ 1 ]" }]
  map    = { first = { name = "a" } }
  set    = [{ name = "a" }, { name = "b" }]
  deep   = { inner = [{ name = "a" }] }
}

resource "broad_nested" "bare" {}
