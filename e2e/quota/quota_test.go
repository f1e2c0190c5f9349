// Package quota_test takes the example provider through its life under real CLIs.
package quota_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"
	"github.com/hashicorp/terraform-plugin-testing/plancheck"
	"github.com/hashicorp/terraform-plugin-testing/terraform"

	"github.com/isoform-tf/isoform/e2e/internal/cli"
	"github.com/isoform-tf/isoform/examples/quota/provider"
	"github.com/isoform-tf/isoform/providerserver"
)

const typed, classic = "quota_limit.a", "quota_classic_limit.a"

func config(file, size, percent string) string {
	limit := fmt.Sprintf(`
		size       = %q
		thresholds = [{ percent = %s }, { percent = 95, action = "block" }]
		notify     = ["b@example.com", "a@example.com"]`, size, percent)
	return fmt.Sprintf(`
		provider "quota" { file = %q }
		resource "quota_limit" "a" {
		  bucket = "typed" %[2]s
		}
		resource "quota_classic_limit" "a" {
		  bucket = "classic" %[2]s
		}
		data "quota_limit" "a" { bucket = quota_limit.a.bucket }`, file, limit)
}

func planning(action plancheck.ResourceActionType) resource.ConfigPlanChecks {
	return resource.ConfigPlanChecks{PreApply: []plancheck.PlanCheck{
		plancheck.ExpectResourceAction(typed, action), plancheck.ExpectResourceAction(classic, action),
	}}
}

func holding(percent, revision string) resource.TestCheckFunc {
	var checks []resource.TestCheckFunc
	for _, address := range []string{typed, classic, "data." + typed} {
		checks = append(checks,
			resource.TestCheckResourceAttr(address, "thresholds.0.percent", percent),
			resource.TestCheckResourceAttr(address, "thresholds.0.action", "warn"),
			resource.TestCheckResourceAttr(address, "revision", revision))
	}
	return resource.ComposeAggregateTestCheckFunc(checks...)
}

// Each step that applies also demands an empty plan afterwards.
func TestLifeCycle(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		file := filepath.Join(t.TempDir(), "quota.json")
		drift := func() {
			text, err := os.ReadFile(file)
			if err == nil {
				err = os.WriteFile(file, []byte(strings.ReplaceAll(string(text), "80.1", "80.10000000000001")), 0o600)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		c.Test(t, resource.TestCase{
			ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){"quota": providerserver.NewProtocol6WithError(provider.New())},
			Steps: []resource.TestStep{
				{Config: config(file, "1024 MiB", "10.4"), ConfigPlanChecks: planning(plancheck.ResourceActionCreate), Check: holding("10.4", "1")},
				{Config: config(file, "1GiB", "10.4"), ConfigPlanChecks: planning(plancheck.ResourceActionNoop)},
				{Config: config(file, "2GiB", "80.1"), ConfigPlanChecks: planning(plancheck.ResourceActionUpdate), Check: holding("80.1", "2")},
				{ResourceName: typed, ImportState: true, ImportStateVerify: true},
				{ResourceName: classic, ImportState: true, ImportStateVerify: true},
				{PreConfig: drift, Config: config(file, "2GiB", "80.1"), ConfigPlanChecks: planning(plancheck.ResourceActionUpdate), Check: holding("80.1", "3")},
			},
			CheckDestroy: func(*terraform.State) error {
				text, err := os.ReadFile(file)
				if strings.Contains(string(text), "bucket") {
					return fmt.Errorf("limits remain:\n%s", text)
				}
				return err
			},
		})
	})
}

func TestBinary(t *testing.T) {
	folder := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-C", "../..", "-o", folder, "./examples/quota/terraform-provider-quota").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		d := c.Dir(t, cli.Binary("quota", folder))
		d.Apply(config("quota.json", "1024 MiB", "10.4"))
		d.ExpectNoChanges()

		// An import stores the API's spelling, which the configuration does not use.
		d.Run("state", "rm", typed, classic)
		d.Write("quota.json", `{"limits": [`+stored("typed")+`,`+stored("classic")+`]}`)
		d.Run("import", typed, "typed-id")
		d.Run("import", classic, "classic-id")
		d.ExpectNoChanges()
	})
}

func stored(bucket string) string {
	return fmt.Sprintf(`{"id": "%s-id", "bucket": %[1]q, "bytes": 1073741824, "revision": 7, "notify": ["a@example.com", "b@example.com"],
		"thresholds": [{"percent": 10.4, "action": "warn"}, {"percent": 95, "action": "block"}]}`, bucket)
}
