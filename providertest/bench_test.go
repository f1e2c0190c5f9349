package providertest_test

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

// BenchmarkSetOfObjects creates a set, edits one element and destroys it.
func BenchmarkSetOfObjects(b *testing.B) {
	for _, w := range walls() {
		for _, size := range []int{100, 1000} {
			b.Run(fmt.Sprint(w.form, "/", size), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					w.exercise(b, size)
				}
			})
		}
	}
}

// Allocations stand in for time, as they do not depend on the machine.
func TestCostGrowsInStepWithASet(t *testing.T) {
	if testing.Short() {
		t.Skip("it applies large sets")
	}
	for _, w := range walls() {
		t.Run(w.form, func(t *testing.T) {
			allocations := func(size int) float64 { return testing.AllocsPerRun(1, func() { w.exercise(t, size) }) }
			if ratio := allocations(300) / allocations(30); ratio > 12 {
				t.Errorf("ten times the objects take %.1f times the allocations, and may take 12", ratio)
			}
		})
	}
}

// wall is a resource with a set of objects, in one of the forms that a schema can give it.
type wall struct {
	form   string
	schema schema.Schema
}

func walls() []wall {
	rule := func(sensitive bool) attributes {
		return attributes{
			"id":   schema.StringAttribute{Computed: true, Sensitive: sensitive},
			"name": schema.StringAttribute{Required: true},
			"port": schema.Int64Attribute{Required: true},
		}
	}
	nested := func(rule attributes) schema.Schema {
		return schema.Schema{Attributes: attributes{"rules": schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: rule}}}}
	}
	object := types.ObjectType{AttrTypes: map[string]attr.Type{"id": types.StringType, "name": types.StringType, "port": types.Int64Type}}
	return []wall{
		{"nested", nested(rule(false))},
		{"sensitive", nested(rule(true))},
		{"blocks", schema.Schema{Blocks: map[string]schema.Block{"rules": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: rule(false)}}}}},
		{"plain", schema.Schema{Attributes: attributes{"rules": schema.SetAttribute{Required: true, ElementType: object}}}},
	}
}

func (w wall) config(size, firstPort int) string {
	rules := make([]string, size)
	for i := range rules {
		name, port := fmt.Sprint("rule-", i), cmp.Or(i, firstPort)
		if rules[i] = fmt.Sprintf("name = %q\nport = %d\n", name, port); w.form == "plain" {
			rules[i] += fmt.Sprintf("id = \"id-%s\"\n", name)
		}
	}
	body := "rules = [{\n" + strings.Join(rules, "}, {\n") + "}]"
	if w.form == "blocks" {
		body = "rules {\n" + strings.Join(rules, "}\nrules {\n") + "}"
	}
	return "resource \"shout_wall\" \"a\" {\n" + body + "\n}"
}

func (w wall) exercise(t providertest.T, size int) {
	workspace := providertest.New(t, providerserver.NewProtocol6(walled{wall: w}))
	workspace.Apply(w.config(size, 1))
	workspace.Apply(w.config(size, 2))
	workspace.Destroy()
}

// walled is a provider of one wall.
type walled struct {
	shouting
	wall wall
}

func (p walled) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.wall }}
}

type wallModel struct {
	Rules []struct {
		ID   types.String `tfsdk:"id"`
		Name string       `tfsdk:"name"`
		Port int64        `tfsdk:"port"`
	} `tfsdk:"rules"`
}

func (wall) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "shout_wall"
}

func (w wall) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = w.schema
}

func (wall) write(ctx context.Context, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	var m wallModel
	diags := plan.Get(ctx, &m)
	for i, rule := range m.Rules {
		m.Rules[i].ID = types.StringValue("id-" + rule.Name)
	}
	return append(diags, state.Set(ctx, m)...)
}

func (w wall) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = w.write(ctx, req.Plan, &resp.State)
}

func (w wall) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = w.write(ctx, req.Plan, &resp.State)
}

func (wall) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (wall) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
