package broad

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework-timeouts/resource/timeouts"
	"github.com/hashicorp/terraform-plugin-framework-timetypes/timetypes"
	"github.com/hashicorp/terraform-plugin-framework-validators/resourcevalidator"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// item is broad_item, which has every kind of attribute and block that both protocols carry.
type item struct{ probe probe }

// itemModel mixes framework values, custom types and plain Go types.
type itemModel struct {
	defaultsModel

	ID       types.String           `tfsdk:"id"`
	ETag     types.String           `tfsdk:"etag"`
	Name     *string                `tfsdk:"name"`
	Zone     types.String           `tfsdk:"zone"`
	Secret   types.String           `tfsdk:"secret"`
	Key      types.String           `tfsdk:"key"`
	Alias    types.String           `tfsdk:"alias"`
	Enabled  *bool                  `tfsdk:"enabled"`
	Int32    types.Int32            `tfsdk:"int32"`
	Int64    *int                   `tfsdk:"int64"`
	Float32  types.Float32          `tfsdk:"float32"`
	Float64  *float64               `tfsdk:"float64"`
	Number   *big.Float             `tfsdk:"number"`
	List     []types.String         `tfsdk:"list"`
	Set      types.Set              `tfsdk:"set"`
	Map      map[string][]*bool     `tfsdk:"map"`
	Object   *point                 `tfsdk:"object"`
	Dynamic  types.Dynamic          `tfsdk:"dynamic"`
	Mirror   types.Dynamic          `tfsdk:"mirror"`
	JSON     jsontypes.Normalized   `tfsdk:"json"`
	JSONList []jsontypes.Normalized `tfsdk:"json_list"`
	Time     timetypes.RFC3339      `tfsdk:"time"`
	Rules    []rule                 `tfsdk:"rule"`
	Members  []member               `tfsdk:"member"`
	Options  types.Object           `tfsdk:"options"`
	Timeouts timeouts.Value         `tfsdk:"timeouts"`
}

type defaultsModel struct {
	DefaultBool    types.Bool    `tfsdk:"default_bool"`
	DefaultString  types.String  `tfsdk:"default_string"`
	DefaultInt32   types.Int32   `tfsdk:"default_int32"`
	DefaultInt64   types.Int64   `tfsdk:"default_int64"`
	DefaultFloat32 types.Float32 `tfsdk:"default_float32"`
	DefaultFloat64 types.Float64 `tfsdk:"default_float64"`
	DefaultNumber  types.Number  `tfsdk:"default_number"`
	DefaultDynamic types.Dynamic `tfsdk:"default_dynamic"`
	DefaultObject  types.Object  `tfsdk:"default_object"`
	DefaultList    types.List    `tfsdk:"default_list"`
	DefaultSet     types.Set     `tfsdk:"default_set"`
	DefaultMap     types.Map     `tfsdk:"default_map"`
}

type point struct {
	X     *int64       `tfsdk:"x"`
	Label types.String `tfsdk:"label"`
}

type rule struct {
	Port     types.Int64  `tfsdk:"port"`
	Protocol string       `tfsdk:"protocol"`
	Note     *string      `tfsdk:"note"`
	UID      types.String `tfsdk:"uid"`
	Sources  types.Set    `tfsdk:"source"`
}

type member struct {
	Name types.String `tfsdk:"name"`
	UID  types.String `tfsdk:"uid"`
}

func (item) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_item"
	resp.ResourceBehavior.ProviderDeferred.EnablePlanModification = true
}

func (item) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{resourcevalidator.Conflicting(path.MatchRoot("secret"), path.MatchRoot("key"))}
}

func (r item) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	var planned, prior, module types.String
	resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("secret"), &planned)...)
	resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root("secret"), &prior)...)
	if !req.Plan.Raw.IsNull() && planned.IsNull() && !prior.IsNull() {
		resp.RequiresReplace.Append(path.Root("secret"))
	}
	if planned.IsUnknown() && req.ClientCapabilities.DeferralAllowed {
		resp.Deferred = &resource.Deferred{Reason: resource.DeferredReasonResourceConfigUnknown}
	}
	if !req.ProviderMeta.Raw.IsNull() {
		resp.Diagnostics.Append(req.ProviderMeta.GetAttribute(ctx, path.Root("module"), &module)...)
	}
	resp.Diagnostics.Append(r.probe.report(path.Root("id"), "planned for module %s", module)...)
}

func (item) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	saveItem(ctx, req.Plan.Get, &resp.State, &resp.Diagnostics)
}

func (item) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	saveItem(ctx, req.State.Get, &resp.State, &resp.Diagnostics)
}

func (item) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	saveItem(ctx, req.Plan.Get, &resp.State, &resp.Diagnostics)
}

func (item) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

// saveItem answers as an API would: it fills in what is unknown and respells what it can.
func saveItem(ctx context.Context, get func(context.Context, any) diag.Diagnostics, state *tfsdk.State, diags *diag.Diagnostics) {
	var m itemModel
	if diags.Append(get(ctx, &m)...); diags.HasError() {
		return
	}
	fill(&m.ID, "item")
	fill(&m.ETag, fmt.Sprint(len(m.Rules), " rules"))
	fill(&m.Zone, "a")
	for i := range m.Rules {
		fill(&m.Rules[i].UID, "rule-"+m.Rules[i].Port.String())
	}
	for i := range m.Members {
		fill(&m.Members[i].UID, "member-"+m.Members[i].Name.ValueString())
	}
	if m.Mirror.IsUnknown() {
		m.Mirror = m.Dynamic
	}
	if !m.Float32.IsNull() {
		m.Float32 = types.Float32Value(m.Float32.ValueFloat32())
	}
	slices.Reverse(m.Members)
	m.JSON = compact(m.JSON)
	for i, doc := range m.JSONList {
		m.JSONList[i] = compact(doc)
	}
	diags.Append(state.Set(ctx, m)...)
}

func fill(s *types.String, text string) {
	if s.IsUnknown() {
		*s = types.StringValue(text)
	}
}

func compact(doc jsontypes.Normalized) jsontypes.Normalized {
	var short bytes.Buffer
	if json.Compact(&short, []byte(doc.ValueString())) != nil {
		return doc
	}
	return jsontypes.NewNormalizedValue(short.String())
}
