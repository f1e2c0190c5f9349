package broad_test

import (
	"fmt"
	"testing"

	"github.com/isoform-tf/isoform/e2e/internal/cli"
)

// The hooks of these libraries were written to forgive an API. Through compat they cancel no edit.
func TestLibraryHooksHideNoEdit(t *testing.T) {
	t.Parallel()
	const config = `
	  terraform {
	    required_providers {
	      broad = { source = "hashicorp/broad" }
	    }
	  }
	  resource "terraform_data" "later" { triggers_replace = %q }
	  resource "broad_quirk" "a" {
	    at   = %q
	    docs = { a = %q, b = terraform_data.later.id == "" ? "0" : "[2]" }
	  }`
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		d := c.Dir(t)
		use(d, subject(), "6")
		for step, want := range [][2]string{
			{"2026-01-01T00:00:00.000Z", "[1]"},
			{"2026-01-01T00:00:00.999Z", "[1]"},
			{"2026-01-01T00:00:00.999Z", "[ 1 ]"}, // beside an unknown that proves to be the stored value
		} {
			d.Apply(fmt.Sprintf(config, fmt.Sprint(step), want[0], want[1]))
			wantAttributes(t, stored(t, d)["broad_quirk.a"], map[string]compactJSON{
				"at": compactJSON(fmt.Sprintf("%q", want[0])), "docs": compactJSON(fmt.Sprintf(`{"a":%q,"b":"[2]"}`, want[1])),
			})
		}
		d.ExpectNoChanges()
	})
}
