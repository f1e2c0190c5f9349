package timeouts_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/e2e/internal/cli"
	"github.com/isoform-tf/isoform/providerserver"
)

func wantText(t *testing.T, output string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(output, want) {
			t.Errorf("the output lacks %q:\n%s", want, output)
		}
	}
}

func TestPlanAfterImport(t *testing.T) {
	objects := []struct {
		form, name, timeouts string
		updated              bool
	}{
		{"attribute", "unset", ``, false},
		{"attribute", "empty", `timeouts = {}`, false},
		{"attribute", "create", `timeouts = { create = "2h", update = "3h" }`, false},
		{"attribute", "delete", `timeouts = { delete = "4h" }`, true},
		{"block", "unset", ``, false},
		{"block", "delete", `timeouts { delete = "4h" }`, true},
	}
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		var config strings.Builder
		for _, o := range objects {
			fmt.Fprintf(&config, "resource \"slow_%s\" %q {\nname = \"a\"\n%s\n}\n", o.form, o.name, o.timeouts)
			fmt.Fprintf(&config, "import {\nto = slow_%s.%s\nid = \"a\"\n}\n", o.form, o.name)
		}
		d := c.Dir(t, cli.Protocol6("slow", providerserver.NewProtocol6(slow{})))
		out := d.Apply(config.String())
		wantText(t, out, "6 imported")
		for _, o := range objects {
			if updated := strings.Contains(out, fmt.Sprintf("slow_%s.%s will be updated", o.form, o.name)); updated != o.updated {
				t.Errorf("%s %s: updated = %t, want %t\n%s", o.form, o.name, updated, o.updated, out)
			}
		}
		d.ExpectNoChanges()

		// The update timeout was never stored, and still counts.
		wantText(t, d.Apply(strings.ReplaceAll(config.String(), `name = "a"`, `name = "b"`)), "update attribute within 3h")
		d.ExpectNoChanges()
		wantText(t, d.Run("destroy", "-auto-approve"), "delete attribute within 4h", "delete block within 4h")
	})
}

func TestTimeoutsCanBeSetAndRemoved(t *testing.T) {
	const config = `
	resource "terraform_data" "later" { input = "2h" }
	resource "slow_attribute" "a" {
	  name = "a"
	  %s
	}`
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		d := c.Dir(t, cli.Protocol6("slow", providerserver.NewProtocol6(slow{})))
		wantText(t, d.Apply(fmt.Sprintf(config, `timeouts = { create = terraform_data.later.output, delete = "4h" }`)), "create attribute within 2h")
		d.ExpectNoChanges()
		wantText(t, d.Apply(fmt.Sprintf(config, "")), "update attribute within 1h")
		d.ExpectNoChanges()
		wantText(t, d.Run("destroy", "-auto-approve"), "delete attribute within 1h")
	})
}
