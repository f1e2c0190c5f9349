terraform {
  required_providers {
    demo = { source = "example.com/test/demo" }
  }
}

resource "demo_limit" "a" {
  percent = 10.4
}
