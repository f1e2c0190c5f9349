// Package manual_test runs the manual's configurations, and checks its claims, under real CLIs.
package manual_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/e2e/internal/cli"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/website/snippets/fleet"
)

func TestFleet(t *testing.T) {
	d := cli.Terraform(t, "1.14.0").Dir(t, cli.Protocol6("fleet", providerserver.NewProtocol6(fleet.New())))
	d.Write("providers.tf", "terraform {\nrequired_providers {\nfleet = { source = \"hashicorp/fleet\" }\n}\n}")

	// Each step adds its file to those before it.
	for _, step := range []struct{ file, command, want string }{
		{"function.tf", "apply -auto-approve", "memory_mib = 2048"},
		{"ephemeral.tf", "plan", "ephemeral.fleet_password.root: Opening complete"},
		{"action.tf", "apply -auto-approve -invoke=action.fleet_reboot.web", "Rebooting web"},
		{"servers.tfquery.hcl", "query", "name=web"},
		{"import.tf", "plan -state=empty.tfstate", "1 to import, 0 to add, 0 to change"},
	} {
		text, err := os.ReadFile(filepath.Join("../../website/snippets/fleet/testdata", step.file))
		if err != nil {
			t.Fatal(err)
		}
		d.Write(step.file, string(text))
		if out := d.Run(strings.Fields(step.command)...); !strings.Contains(out, step.want) {
			t.Errorf("%s: the output lacks %q:\n%s", step.file, step.want, out)
		}
	}
}
