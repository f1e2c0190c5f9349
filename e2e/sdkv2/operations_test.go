package sdkv2

import (
	"context"
	"errors"
	"testing"

	sdkdiag "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/types"
)

var operationRows = rows{
	"d.Get, d.Set":                getAndSet,
	"d.GetOk":                     getOk,
	"d.GetRawConfig":              getRawConfig,
	"d.GetChange":                 getChange,
	"d.HasChange":                 hasChange,
	`d.SetId("")`:                 gone,
	"d.Partial(true)":             partial,
	"CustomizeDiff":               customizeDiff,
	"customdiff.ForceNewIfChange": forceNewIfChange,
	"Importer":                    importer,
	"the meta argument":           meta,
}

func sizeField() fields { return fields{"size": {Type: sdk.TypeInt, Optional: true}} }

var sizeAttribute = attributes{"size": schema.Int64Attribute{Optional: true}}

// seen applies each body in turn, and checks the journal.
func seen(j *journal, bodies []string, want ...string) func(*testing.T, *providertest.Workspace) {
	return func(t *testing.T, w *providertest.Workspace) {
		for _, body := range bodies {
			w.Apply(thing(body))
		}
		j.expect(t, want...)
	}
}

func getAndSet(t *testing.T) {
	both(t, &sdk.Resource{
		Schema:        fields{"echo": {Type: sdk.TypeString, Computed: true}},
		CreateContext: withData(func(d *sdk.ResourceData) { must(t, d.Set("echo", d.Get("note"))) }),
	}, port{
		attributes: attributes{"echo": schema.StringAttribute{Computed: true}},
		create: func(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
			var m struct {
				ID   types.String `tfsdk:"id"`
				Note types.String `tfsdk:"note"`
				Echo types.String `tfsdk:"echo"`
			}
			resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...)
			m.ID, m.Echo = types.StringValue("1"), m.Note
			resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
		},
	}, func(_ *testing.T, w *providertest.Workspace) {
		w.Apply(thing(`note = "a"`))
		w.Resource(address).Expect(`{ id = "1", note = "a", echo = "a" }`)
	})
}

func getOk(t *testing.T) {
	var j journal
	both(t, &sdk.Resource{
		Schema:        sizeField(),
		UpdateContext: withData(func(d *sdk.ResourceData) { _, ok := d.GetOk("size"); j.note(ok) }),
	}, port{
		attributes: sizeAttribute,
		update: func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
			j.note(get[types.Int64](ctx, req.Plan, "size", &resp.Diagnostics).ValueInt64() != 0)
		},
	}, seen(&j, []string{"", "note = 1", "size = 1", "size = 0"}, "[false]", "[true]", "[false]"))
}

func getRawConfig(t *testing.T) {
	var j journal
	both(t, &sdk.Resource{
		Schema:        sizeField(),
		UpdateContext: withData(func(d *sdk.ResourceData) { j.note(d.GetRawConfig().GetAttr("size").IsNull()) }),
	}, port{
		attributes: sizeAttribute,
		update: func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
			j.note(get[types.Int64](ctx, req.Config, "size", &resp.Diagnostics).IsNull())
		},
	}, seen(&j, []string{"size = 1", "size = 0", "note = 1"}, "[false]", "[true]"))
}

func getChange(t *testing.T) {
	var j journal
	both(t, &sdk.Resource{
		Schema:        sizeField(),
		UpdateContext: withData(func(d *sdk.ResourceData) { j.note(d.GetChange("size")) }),
	}, port{
		attributes: sizeAttribute,
		update: func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
			j.note(get[int](ctx, req.State, "size", &resp.Diagnostics), get[int](ctx, req.Plan, "size", &resp.Diagnostics))
		},
	}, seen(&j, []string{"size = 1", "size = 2"}, "[1 2]"))
}

func hasChange(t *testing.T) {
	var j journal
	old := &sdk.Resource{Schema: sizeField(), UpdateContext: withData(func(d *sdk.ResourceData) { j.note(d.HasChange("size")) })}
	p := port{attributes: sizeAttribute, update: func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
		changed, diags := req.HasChange(ctx, path.Root("size"))
		resp.Diagnostics.Append(diags...)
		paths, diags := req.ChangedPaths(ctx)
		if resp.Diagnostics.Append(diags...); paths.Contains(path.Root("size")) != changed {
			t.Errorf("HasChange is %t, but the changed paths are %s", changed, paths)
		}
		j.note(changed)
	}}
	both(t, old, p, seen(&j, []string{"size = 1", "size = 2", "size = 2\nnote = 1", "note = 1"}, "[true]", "[false]", "[true]"))

	zeroToNull := []string{"size = 0", "note = 1"}
	seen(&j, zeroToNull, "[false]")(t, original(t, old))
	seen(&j, zeroToNull, "[true]")(t, ported(t, p))
}

func gone(t *testing.T) {
	both(t, &sdk.Resource{ReadContext: withData(func(d *sdk.ResourceData) { d.SetId("") })},
		port{read: func(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
			resp.State.RemoveResource(ctx)
		}},
		func(t *testing.T, w *providertest.Workspace) {
			w.ApplyOnce(thing(""))
			if got := w.Plan(thing("")).Action(address); got != providertest.Create {
				t.Errorf("got %s, want create", got)
			}
		})
}

func partial(t *testing.T) {
	both(t, &sdk.Resource{UpdateContext: func(_ context.Context, d *sdk.ResourceData, _ any) sdkdiag.Diagnostics {
		d.Partial(true)
		return sdkdiag.Errorf("refused")
	}}, port{update: func(_ context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
		resp.Diagnostics.AddError("refused", "")
	}}, func(_ *testing.T, w *providertest.Workspace) {
		w.Apply(thing(`note = "old"`))
		w.ExpectError("refused").Apply(thing(`note = "new"`))
		w.Resource(address).Attr("note").Expect(`"old"`)
	})
}

func customizeDiff(t *testing.T) {
	var sawDestroy bool
	old := &sdk.Resource{CustomizeDiff: func(_ context.Context, d *sdk.ResourceDiff, _ any) error {
		if sawDestroy = sawDestroy || d.GetRawPlan().IsNull(); d.Get("note") == "bad" {
			return errors.New("refused")
		}
		return nil
	}}
	p := port{modifyPlan: func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		if req.Plan.Raw.IsNull() {
			sawDestroy = true
		} else if get[types.String](ctx, req.Plan, "note", &resp.Diagnostics).ValueString() == "bad" {
			resp.Diagnostics.AddError("refused", "")
		}
	}}
	for w, runsOnDestroy := range map[*providertest.Workspace]bool{original(t, old): false, ported(t, p): true} {
		sawDestroy = false
		w.Apply(thing(""))
		w.ExpectError("refused").Plan(thing(`note = "bad"`))
		if w.Destroy(); sawDestroy != runsOnDestroy {
			t.Errorf("saw a destroy: %t, want %t", sawDestroy, runsOnDestroy)
		}
	}
}

func forceNewIfChange(t *testing.T) {
	shrinks := func(_ context.Context, before, after, _ any) bool {
		from, _ := before.(int)
		to, _ := after.(int)
		return to < from
	}
	ifShrunk := planmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.Int64Request, resp *planmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = req.PlanValue.ValueInt64() < req.StateValue.ValueInt64()
	}, "", "")
	both(t, &sdk.Resource{Schema: sizeField(), CustomizeDiff: customdiff.ForceNewIfChange("size", shrinks)},
		port{attributes: attributes{"size": schema.Int64Attribute{Optional: true, PlanModifiers: []planmodifier.Int64{ifShrunk}}}},
		edits("size = 2", actions{"size = 1": replace, "size = 3": update, "size = 2": noOp}))
}

func importer(t *testing.T) {
	both(t, &sdk.Resource{Importer: &sdk.ResourceImporter{StateContext: sdk.ImportStatePassthroughContext}}, port{},
		func(_ *testing.T, w *providertest.Workspace) {
			w.Import(address, providertest.Import{ID: "7", Config: thing("")}).Expect(`{ id = "7" }`)
		})
}

func meta(t *testing.T) {
	var j journal
	seen(&j, []string{""}, "[client]")(t, originalIn(t,
		&sdk.Provider{ConfigureContextFunc: func(context.Context, *sdk.ResourceData) (any, sdkdiag.Diagnostics) { return "client", nil }},
		&sdk.Resource{CreateContext: func(_ context.Context, _ *sdk.ResourceData, meta any) sdkdiag.Diagnostics { j.note(meta); return nil }}))

	var client any
	w := ported(t, port{
		configureProvider: func(_ context.Context, _ provider.ConfigureRequest, resp *provider.ConfigureResponse) {
			resp.ResourceData = "client"
		},
		configure: func(req resource.ConfigureRequest) { client = req.ProviderData },
		create:    func(context.Context, resource.CreateRequest, *resource.CreateResponse) { j.note(client) },
	})
	seen(&j, []string{""}, "[client]")(t, w)
	if w.Validate(thing("")); client != nil {
		t.Errorf("during validation the provider's data is %v, want nil", client)
	}
}
