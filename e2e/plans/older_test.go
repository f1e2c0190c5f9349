package plans_test

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"

	"github.com/isoform-tf/isoform/e2e/internal/cli"
	"github.com/isoform-tf/isoform/internal/compile"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
)

// olderReleases of Terraform are the oldest that the manual names, and the last under an open-source licence.
var olderReleases = []string{"1.3.9", "1.5.7"}

func eachOlder(t *testing.T, test func(t *testing.T, release string, c cli.CLI)) {
	t.Helper()
	for _, release := range olderReleases {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			test(t, release, cli.OlderTerraform(t, release))
		})
	}
}

// limits are the cases that Terraform cannot do, up to and including some release.
// The manual's page of guarantees tells users of each.
var limits = []struct {
	upTo, reason string
	applies      func(plancases.Case) bool
}{
	{"1.5.7", "it has no write-only attributes", hasWriteOnly},
	{
		"1.5.7", "it rounds such an integer in its own plan, and then finds that plan inconsistent, even for terraform_data",
		named("long float keeps its digits"),
	},
	{"1.3.9", "it has no import blocks", func(c plancases.Case) bool { return c.Steps[0].Import != "" }},
	{"1.3.9", "it crashes as it prints an unknown element of a nested set", named("unknown element of a set", "element that is unknown as a whole in a set")},
}

func named(names ...string) func(plancases.Case) bool {
	return func(c plancases.Case) bool { return slices.Contains(names, c.Name) }
}

func hasWriteOnly(c plancases.Case) bool {
	return compile.Schema(context.Background(), schema.Schema{Attributes: c.Attributes, Blocks: c.Blocks}).Has(tree.WriteOnly)
}

func TestCasesUnderOlderTerraform(t *testing.T) {
	eachOlder(t, func(t *testing.T, release string, c cli.CLI) {
		cases := plancases.All()
		for _, limit := range limits {
			if version.Must(version.NewVersion(release)).GreaterThan(version.Must(version.NewVersion(limit.upTo))) {
				continue
			}
			if !slices.ContainsFunc(cases, limit.applies) {
				t.Errorf("no case is left out because %s", limit.reason)
			}
			for _, left := range cases {
				if limit.applies(left) {
					t.Run(left.Name, func(t *testing.T) { t.Skipf("Terraform %s cannot do this: %s", release, limit.reason) })
				}
			}
			cases = slices.DeleteFunc(cases, limit.applies)
		}
		plancases.Run(t, cases, func(p plancases.Provider) func(string) {
			return applier(c.Dir(t, cli.Protocol6("plans", providerserver.NewProtocol6(p))))
		})
	})
}

// These releases send an integer as a float64 whenever that holds it exactly.
func TestLongIntegersKeepTheirDigitsUnderOlderTerraform(t *testing.T) {
	const digits = "9223372036854775808"
	eachOlder(t, func(t *testing.T, _ string, c cli.CLI) {
		r := &plancases.Resource{
			Name:     "long",
			Declared: schema.Schema{Attributes: map[string]schema.Attribute{"v": schema.NumberAttribute{Optional: true, Computed: true}}},
			API:      plancases.Through(func(types.Number) types.Number { return types.NumberValue(new(big.Float).SetUint64(1 << 63)) }),
		}
		d := c.Dir(t, cli.Protocol6("plans", providerserver.NewProtocol6(plancases.Provider{r})))
		d.Write("main.tf", plancases.Block("long", "v = "+digits))
		d.Run("plan")

		d.Apply(plancases.Block("long", ""))
		d.Run("apply", "-refresh-only", "-auto-approve")
		if state := d.Read("terraform.tfstate"); !strings.Contains(state, digits) {
			t.Errorf("the state lacks %s:\n%s", digits, state)
		}
	})
}
