package manual_test

import (
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/e2e/internal/cli"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

type attributes = map[string]schema.Attribute

// secondPlans are the edits that the page on planning says Terraform rejects once.
var secondPlans = []struct {
	name          string
	v             schema.Attribute
	before, after string
}{
	{
		"respelled plain list", schema.ListAttribute{Required: true, ElementType: types.StringType, Semantic: semantic.IgnoreCase{}},
		`["a", "b"]`, `["A", later("b")]`,
	},
	{
		"reordered list", schema.ListAttribute{Required: true, ElementType: types.StringType, Unordered: true},
		`["a", "b"]`, `["b", later("a")]`,
	},
}

func TestRejectedSecondPlanPassesOnTheNextRun(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		for _, tc := range secondPlans {
			edit := func(exact bool) (d *cli.Dir, rejected bool) {
				r := &plancases.Resource{
					Name: "one", Declared: schema.Schema{Attributes: attributes{"v": tc.v}},
					Behavior: resource.ResourceBehavior{DisableSemanticPlanning: exact},
				}
				d = c.Dir(t, cli.Protocol6("plans", providerserver.NewProtocol6(plancases.Provider{r})))
				d.Apply(plancases.Block("one", "v = "+tc.before))
				d.Write("main.tf", plancases.Block("one", "v = "+tc.after))
				out, err := d.Try("apply", "-auto-approve")
				if err != nil && !strings.Contains(out, "inconsistent final plan") {
					t.Fatalf("%s: %s", tc.name, out)
				}
				if warned := strings.Contains(out, "Respelled Value May Fail At Apply"); warned != (err != nil) {
					t.Errorf("%s: the warning does not agree with the result:\n%s", tc.name, out)
				}
				return d, err != nil
			}
			d, rejected := edit(false)
			if !rejected {
				t.Errorf("%s is not rejected: take it off the page", tc.name)
			}
			d.Run("apply", "-auto-approve")
			d.ExpectNoChanges()
			if _, rejected := edit(true); rejected {
				t.Errorf("%s is rejected without semantic planning too", tc.name)
			}
		}
	})
}
