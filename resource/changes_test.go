package resource_test

import (
	"context"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

func TestChanges(t *testing.T) {
	type attributes = map[string]schema.Attribute
	named := attributes{"name": schema.StringAttribute{Required: true}, "uid": schema.StringAttribute{Computed: true}}
	declared := schema.Schema{Attributes: attributes{
		"host":  schema.StringAttribute{Optional: true, Computed: true, Semantic: semantic.IgnoreCase{}},
		"tags":  schema.MapAttribute{Optional: true, ElementType: types.StringType},
		"owner": schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: named},
		"disks": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: named}},
		"users": schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: named}},
	}}
	for name, tc := range map[string]struct{ before, after, want string }{
		"respelled":             {`host = "a"`, `host = "A"`, "[]"},
		"left to the provider":  {`host = "a"`, `tags = {}`, "[tags]"},
		"unknown":               {`host = "a"`, `host = later("b")`, "[host]"},
		"map entries":           {`tags = { a = 1, b = 2 }`, `tags = { b = 2, c = 3 }`, `[tags["a"],tags["c"]]`},
		"nested edit":           {`owner = { name = "a" }`, `owner = { name = "b" }`, "[owner.name]"},
		"nested removal":        {`owner = { name = "a" }`, ``, "[owner]"},
		"list edit":             {`disks = [{ name = "a" }, { name = "b" }]`, `disks = [{ name = "a" }, { name = "c" }]`, "[disks[1].name]"},
		"list of another order": {`disks = [{ name = "a" }, { name = "b" }]`, `disks = [{ name = "b" }, { name = "a" }]`, "[disks]"},
		"set edit":              {`users = [{ name = "a" }]`, `users = [{ name = "b" }]`, "[users]"},
	} {
		t.Run(name, func(t *testing.T) {
			r := &plancases.Resource{Name: "one", Declared: declared}
			w := providertest.New(t, providerserver.NewProtocol6(plancases.Provider{r}))
			w.Apply(plancases.Block("one", tc.before))

			got := "not planned"
			r.Modify = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
				paths, diags := req.ChangedPaths(ctx)
				resp.Diagnostics.Append(diags...)
				got = paths.String()
				for root := range declared.Attributes {
					changed, diags := req.HasChange(ctx, path.Root(root))
					resp.Diagnostics.Append(diags...)
					if want := slices.ContainsFunc(paths, func(p path.Path) bool { return p.Steps()[0].Equal(path.PathStepAttributeName(root)) }); changed != want {
						t.Errorf("HasChange(%s) is %t, but the changed paths are %s", root, changed, paths)
					}
				}
			}
			if w.Plan(plancases.Block("one", tc.after)); got != tc.want {
				t.Errorf("the changed paths are %s, want %s", got, tc.want)
			}
		})
	}
}

func TestChangesRefuseARequestThatFitsNoSchema(t *testing.T) {
	declared := schema.Schema{Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{Optional: true}}}
	object := func(name string) tftypes.Value {
		return tftypes.NewValue(tftypes.Object{AttributeTypes: map[string]tftypes.Type{name: tftypes.String}},
			map[string]tftypes.Value{name: tftypes.NewValue(tftypes.String, "a")})
	}
	for name, req := range map[string]resource.UpdateRequest{
		"no schema":   {},
		"other plan":  {Plan: tfsdk.Plan{Schema: declared, Raw: object("other")}, State: tfsdk.State{Raw: object("name")}},
		"other state": {Plan: tfsdk.Plan{Schema: declared, Raw: object("name")}, State: tfsdk.State{Raw: object("other")}},
	} {
		_, ofAll := req.ChangedPaths(t.Context())
		_, ofOne := req.HasChange(t.Context(), path.Root("name"))
		if !ofAll.HasError() || !ofOne.HasError() {
			t.Errorf("%s: got %v and %v, want errors", name, ofAll, ofOne)
		}
	}
}
