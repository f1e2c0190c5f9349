package planner_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

var seeds = flag.Uint64("seeds", 150, "how many random schemas to try")

// respelling is the API that changes all that carries no meaning.
func respelling(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
	state.Raw, _ = tftypes.Transform(state.Raw, func(p *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		var kind string
		for _, step := range p.Steps() {
			if name, ok := step.(tftypes.AttributeName); ok {
				kind, _, _ = strings.Cut(string(name), "_")
			}
		}
		var text string
		var items []tftypes.Value
		switch {
		case v.IsNull():
		case v.As(&text) == nil && kind != "text":
			return tftypes.NewValue(v.Type(), strings.ToUpper(text)), nil
		case v.As(&items) == nil && kind != "list":
			items = slices.Clone(items)
			slices.Reverse(items)
			return tftypes.NewValue(v.Type(), items), nil
		}
		return v, nil
	})
	return plancases.Floats(ctx, state)
}

// TestRandomSchemas relies on the kit, which rejects an invalid plan, an
// inconsistent result, and a plan that is not empty after an apply.
func TestRandomSchemas(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			root := &shape{kind: "one", mode: "required", fields: randomFields(r, 1+int(seed%3), true)}
			attributes, blocks := members(root.fields)
			attributes["text_etag"] = schema.StringAttribute{Computed: true}
			w := providertest.New(t, providerserver.NewProtocol6(plancases.Provider{
				{Name: "random", Declared: schema.Schema{Attributes: attributes, Blocks: blocks}, API: respelling},
			}))
			t.Log(root)
			root.fields = append(root.fields, &shape{name: "text_etag", kind: "text", mode: "computed"})

			var current *setting
			for step := range 5 {
				current = root.edit(r, current)
				config := plancases.Block("random", speller{r: r, respell: step%2 == 1, unknowns: step >= 3}.body(root, current))
				t.Log(config)
				w.Apply(config)
				if state := w.Resource("plans_random.a"); !root.honours(current, state.Raw()) {
					t.Fatalf("an edit was hidden; the state is %s", state)
				}

				respelled := plancases.Block("random", speller{r: r, respell: true}.body(root, current))
				if plan := w.Plan(respelled); plan.Action("plans_random.a") != providertest.NoOp {
					t.Fatalf("a respelling shows:\n%s\n%s", respelled, plan)
				}
			}
		})
	}
}
