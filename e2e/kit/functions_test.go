package kit_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/e2e/internal/cli"
	"github.com/isoform-tf/isoform/internal/testonly/kitcases"
)

// TestNoFunctionIsUnheardOf guards try and can, which would take the kit's ignorance for a failure of the call.
func TestNoFunctionIsUnheardOf(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		out := c.Dir(t).Run("metadata", "functions", "-json")
		var metadata struct {
			Functions map[string]json.RawMessage `json:"function_signatures"`
		}
		if err := json.Unmarshal([]byte(out[max(0, strings.Index(out, "{")):]), &metadata); err != nil || len(metadata.Functions) == 0 {
			t.Fatalf("no functions: %v\n%s", err, out)
		}
		kit := kitcases.NewKit("")
		for name := range metadata.Functions {
			kit.Validate("locals { a = " + name + "() }")
			for _, d := range kit.Errors() {
				if strings.HasPrefix(d.Summary, "Call to unknown function") {
					t.Errorf("the kit neither has nor refuses %s", name)
				}
			}
		}
	})
}
