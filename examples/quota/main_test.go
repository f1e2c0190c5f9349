package main

func Example() {
	main()
	// Output:
	// 1. Create
	//
	// resource "quota_limit" "photos" {
	//   bucket     = "photos"
	//   size       = "1024 MiB"
	//   thresholds = [{ percent = 10.4 }, { percent = 95, action = "block" }]
	//   notify     = ["ops@example.com"]
	// }
	//
	// 2. Refresh and plan
	//
	// Terraform holds:  10.4 (10.40000000000000000000)
	// The API returned: 10.4 (10.40000000000000035527, a float64)
	// No changes.
	//
	// 3. Set it to 12.5 behind the provider's back, and plan
	//
	// quota_limit.photos: update
	//   ~ revision = 2 -> (known after apply)
	//   ~ thresholds[0].percent = 12.5 -> 10.4
}
