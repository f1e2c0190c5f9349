package providertest_test

import (
	"context"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/types"
)

// shouting is a provider on this framework.
type shouting struct{}

func (shouting) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "shout"
}
func (shouting) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)          {}
func (shouting) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (shouting) DataSources(context.Context) []func() datasource.DataSource                        { return nil }
func (shouting) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return shout{} }, func() resource.Resource { return upper{} }}
}

// shout is a resource whose Create returns loud in capitals, and whose Read returns a tier that is not the default.
type shout struct{}

func (shout) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "shout_it"
}

func (shout) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"loud": schema.StringAttribute{Optional: true},
		"tier": schema.StringAttribute{Optional: true, Computed: true, Default: defaults.StaticString("gold")},
	}}
}

func (shout) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var loud types.String
	resp.State.Raw = req.Plan.Raw
	if req.Plan.GetAttribute(ctx, path.Root("loud"), &loud); !loud.IsNull() {
		resp.State.SetAttribute(ctx, path.Root("loud"), strings.ToUpper(loud.ValueString()))
	}
}

func (shout) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.State.SetAttribute(ctx, path.Root("tier"), "silver")
}
func (shout) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}
func (shout) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

func TestFailureShowsWhatTheFrameworkKnows(t *testing.T) {
	for _, tc := range []struct {
		name, body string
		want       []string
	}{
		{"a result that differs", `loud = "a"`, []string{"inconsistent result after apply", "Warning: Result Differs From Plan\n  at main.tf:1, shout_it.a, loud"}},
		{"unless that would show a secret", `loud = sensitive("hunter2")`, []string{"inconsistent result after apply"}},
		{"a plan that is not empty", "", []string{
			"Read changed shout_it.a (applied -> read):\n    ~ tier = \"gold\" -> \"silver\"",
			"The provider gives these causes for shout_it.a:\n    tier: the default of tier",
		}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			var r recorder
			providertest.New(&r, providerserver.NewProtocol6(shouting{})).Apply(`resource "shout_it" "a" { ` + tc.body + ` }`)
			got := strings.Join(r.failures, "")
			if contains(t, got, tc.want...); strings.Contains(got, "hunter") {
				t.Errorf("the secret shows in:\n%s", got)
			}
		})
	}
}
