// Quota drives the example provider as Terraform would, and needs only Go. It shows that
// a number that the API keeps as a float64 plans no change, and that real drift does.
package main

import (
	"fmt"
	"log"
	"math/big"
	"os"
	"path/filepath"

	"github.com/isoform-tf/isoform/examples/quota/internal/api"
	"github.com/isoform-tf/isoform/examples/quota/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
)

const limit = `resource "quota_limit" "photos" {
  bucket     = "photos"
  size       = "1024 MiB"
  thresholds = [{ percent = 10.4 }, { percent = 95, action = "block" }]
  notify     = ["ops@example.com"]
}`

func main() {
	t := new(program)
	defer t.finish()
	dir, err := os.MkdirTemp("", "quota")
	t.check(err)
	t.Cleanup(func() { t.check(os.RemoveAll(dir)) })
	file := filepath.Join(dir, "quota.json")

	config := fmt.Sprintf("provider \"quota\" { file = %q }\n%s", file, limit)
	w := providertest.New(t, providerserver.NewProtocol6(provider.New()))
	fmt.Printf("1. Create\n\n%s\n\n", limit)
	w.Apply(config)

	fmt.Print("2. Refresh and plan\n\n")
	w.Refresh()
	var held *big.Float
	w.Resource("quota_limit.photos").Attr("thresholds[0].percent").Get(&held)
	client := api.New(file)
	stored, err := client.ForBucket("photos")
	t.check(err)
	returned := stored.Thresholds[0].Percent
	fmt.Printf("Terraform holds:  %v (%.20f)\n", held, held)
	fmt.Printf("The API returned: %v (%.20f, a float64)\n", returned, returned)
	show(w.Plan(config))

	stored.Thresholds[0].Percent = 12.5
	fmt.Printf("\n3. Set it to %v behind the provider's back, and plan\n\n", stored.Thresholds[0].Percent)
	_, err = client.Update(stored)
	t.check(err)
	show(w.Plan(config))
}

func show(plan *providertest.Plan) {
	if plan.Empty() {
		fmt.Println("No changes.")
	} else {
		fmt.Println(plan)
	}
}

// program stands in for the *testing.T that a test would give providertest.
type program struct{ cleanups []func() }

func (*program) Helper() {}

func (p *program) Cleanup(f func()) { p.cleanups = append(p.cleanups, f) }

func (p *program) Fatalf(format string, args ...any) {
	log.Printf(format, args...)
	p.finish()
	os.Exit(1)
}

func (p *program) check(err error) {
	if err != nil {
		p.Fatalf("%v", err)
	}
}

// finish runs each cleanup once, the latest first, even if one of them fails.
func (p *program) finish() {
	for len(p.cleanups) > 0 {
		last := len(p.cleanups) - 1
		cleanup := p.cleanups[last]
		p.cleanups = p.cleanups[:last]
		cleanup()
	}
}
