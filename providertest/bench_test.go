package providertest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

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
	for _, size := range []int{100, 1000} {
		config := func(firstPort int) string {
			var rules strings.Builder
			for i := 1; i < size; i++ {
				fmt.Fprintf(&rules, "{ name = \"rule-%d\", port = %d },\n", i, i)
			}
			return fmt.Sprintf("resource \"shout_wall\" \"a\" {\nrules = [\n%s{ name = \"first\", port = %d }]\n}", &rules, firstPort)
		}
		before, after := config(1), config(2)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				w := providertest.New(b, providerserver.NewProtocol6(shouting{}))
				w.Apply(before)
				w.Apply(after)
				w.Destroy()
			}
		})
	}
}

// wall is a resource with a set of objects, each of which has a computed id.
type wall struct{}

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

func (wall) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"rules": schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
			"id":   schema.StringAttribute{Computed: true},
			"name": schema.StringAttribute{Required: true},
			"port": schema.Int64Attribute{Required: true},
		}}},
	}}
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
