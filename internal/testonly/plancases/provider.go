package plancases

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// API changes a state as a remote service might.
type API func(context.Context, *tfsdk.State) diag.Diagnostics

// Each is the API that edits every value of the named attribute, or all values
// if the name is empty. It sees children before their parents.
func Each(name string, edit func(tftypes.Value) tftypes.Value) API {
	return func(_ context.Context, state *tfsdk.State) (diags diag.Diagnostics) {
		var err error
		state.Raw, err = tftypes.Transform(state.Raw, func(p *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
			if name == "" || p.LastStep() == tftypes.AttributeName(name) {
				v = edit(v)
			}
			return v, nil
		})
		if err != nil {
			diags.AddError("Cannot edit the state", err.Error())
		}
		return diags
	}
}

// Through is the API that takes the root attribute v through a Go value.
func Through[T any](edit func(T) T) API {
	return func(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
		var v T
		if diags := state.GetAttribute(ctx, path.Root("v"), &v); diags.HasError() {
			return diags
		}
		return state.SetAttribute(ctx, path.Root("v"), edit(v))
	}
}

// Resource stores its plan, and records what it was asked to do.
type Resource struct {
	// Name follows "plans_" in the type's name.
	Name string
	// Declared is the whole schema.
	Declared schema.Schema
	// API, if set, runs after each create, read and update.
	API API
	// Modify, if set, is the resource's ModifyPlan.
	Modify   func(context.Context, resource.ModifyPlanRequest, *resource.ModifyPlanResponse)
	Behavior resource.ResourceBehavior
	// OnUpdate, if set, gets to see each request to update.
	OnUpdate func(context.Context, resource.UpdateRequest)

	mu            sync.Mutex
	drift         API // runs after each read, until the next write
	serial        int
	calls         []string
	planned, held string
}

// Metadata names the type.
func (r *Resource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName, resp.ResourceBehavior = "plans_"+r.Name, r.Behavior
}

// Schema returns what is declared.
func (r *Resource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.Declared
}

// ModifyPlan runs Modify.
func (r *Resource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if r.Modify != nil && !req.Plan.Raw.IsNull() {
		r.Modify(ctx, req, resp)
	}
}

// Create stores the plan.
func (r *Resource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = r.write(ctx, Create, req.Plan, &resp.State)
}

// Update stores the plan.
func (r *Resource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	if r.OnUpdate != nil {
		r.OnUpdate(ctx, req)
	}
	resp.Diagnostics = r.write(ctx, Update, req.Plan, &resp.State)
}

// write makes up a new string for each unknown one. Other unknowns become null.
func (r *Resource) write(ctx context.Context, operation string, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.calls, r.planned, r.drift, state.Raw = append(r.calls, operation), format(plan.Raw), nil, plan.Raw
	r.serial++
	return run(ctx, state, Each("", func(v tftypes.Value) tftypes.Value {
		switch {
		case v.IsKnown():
			return v
		case v.Type().Is(tftypes.String):
			return tftypes.NewValue(v.Type(), fmt.Sprint("made-", r.serial))
		}
		return tftypes.NewValue(v.Type(), nil)
	}), r.API)
}

// Read returns what the API makes of the state.
func (r *Resource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.held = format(req.State.Raw)
	resp.Diagnostics = run(ctx, &resp.State, r.API, r.drift)
}

// Delete only takes note.
func (r *Resource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.calls = append(r.calls, "delete")
}

// ImportState takes the ID for the value of v.
func (r *Resource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("v"), req, resp)
}

func run(ctx context.Context, state *tfsdk.State, apis ...API) (diags diag.Diagnostics) {
	for _, api := range apis {
		if api != nil {
			diags.Append(api(ctx, state)...)
		}
	}
	return diags
}

func format(v tftypes.Value) string {
	return strings.ReplaceAll(tree.OfRaw(v.Type()).Format(v), "(known after apply)", "?")
}

// Provider is the provider "plans" with these resources.
type Provider []*Resource

// Metadata names the provider.
func (Provider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "plans"
}

// Schema is empty.
func (Provider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

// Configure has nothing to do.
func (Provider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

// DataSources returns none.
func (Provider) DataSources(context.Context) []func() datasource.DataSource { return nil }

// Resources adds plans_source, whose value v is its argument "of" but unknown
// until that has been applied.
func (p Provider) Resources(context.Context) (all []func() resource.Resource) {
	source := &Resource{Name: "source", Declared: schema.Schema{Attributes: attributes{"of": required, "v": computed}}}
	source.API = func(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
		var of string
		return append(state.GetAttribute(ctx, path.Root("of"), &of), state.SetAttribute(ctx, path.Root("v"), of)...)
	}
	for _, r := range append([]*Resource{source}, p...) {
		all = append(all, func() resource.Resource { return r })
	}
	return all
}
