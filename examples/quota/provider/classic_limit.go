package provider

import (
	"context"
	"errors"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/examples/quota/internal/api"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types"
)

type classicLimit struct {
	ID         types.String `tfsdk:"id"`
	Bucket     types.String `tfsdk:"bucket"`
	Size       sizeValue    `tfsdk:"size"`
	Thresholds types.List   `tfsdk:"thresholds"`
	Notify     types.Set    `tfsdk:"notify"`
	Revision   types.Int64  `tfsdk:"revision"`
}

type classicThreshold struct {
	Percent types.Number `tfsdk:"percent"`
	Action  types.String `tfsdk:"action"`
}

var thresholdType = types.ObjectType{AttrTypes: map[string]attr.Type{
	"percent": types.NumberType,
	"action":  types.StringType,
}}

func (m *classicLimit) toAPI(ctx context.Context) (api.Limit, diag.Diagnostics) {
	l := api.Limit{ID: m.ID.ValueString(), Bucket: m.Bucket.ValueString()}
	l.Bytes, _ = parseSize(m.Size.ValueString()) // Its type has validated it.
	var thresholds []classicThreshold
	diags := m.Thresholds.ElementsAs(ctx, &thresholds, true)
	diags.Append(m.Notify.ElementsAs(ctx, &l.Notify, true)...)
	for _, t := range thresholds {
		l.Thresholds = append(l.Thresholds, api.Threshold{Percent: toFloat(t.Percent), Action: t.Action.ValueString()})
	}
	return l, diags
}

func (m *classicLimit) fromAPI(ctx context.Context, l api.Limit) (diags diag.Diagnostics) {
	m.ID = types.StringValue(l.ID)
	m.Bucket = types.StringValue(l.Bucket)
	m.Size = sizeValue{types.StringValue(formatSize(l.Bytes))}
	m.Revision = types.Int64Value(l.Revision)

	var thresholds []classicThreshold
	for _, t := range l.Thresholds {
		thresholds = append(thresholds, classicThreshold{Percent: fromFloat(t.Percent), Action: types.StringValue(t.Action)})
	}
	// The API does not tell empty from null, so whichever is held must stay.
	if len(thresholds) > 0 || len(m.Thresholds.Elements()) > 0 {
		m.Thresholds, diags = types.ListValueFrom(ctx, thresholdType, thresholds)
	}
	if len(l.Notify) > 0 || len(m.Notify.Elements()) > 0 {
		notify, more := types.SetValueFrom(ctx, types.StringType, l.Notify)
		diags.Append(more...)
		m.Notify = notify
	}
	return diags
}

type classicResource struct{ api *api.Client }

func (r *classicResource) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) {
	r.api, _ = req.ProviderData.(*api.Client) // There is none during validation.
}

func (*classicResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func (*classicResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_classic_limit"
}

func (*classicResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{
			Computed:      true,
			Description:   "Assigned by the API.",
			PlanModifiers: []planmodifier.String{planmodifier.UseStateForUnknown()},
		},
		"bucket": schema.StringAttribute{
			Required:      true,
			Description:   "The bucket to limit.",
			PlanModifiers: []planmodifier.String{planmodifier.RequiresReplace()},
		},
		"size": schema.StringAttribute{
			CustomType:  sizeType{},
			Required:    true,
			Description: "The most that it may hold, such as 500GiB.",
		},
		"thresholds": schema.ListNestedAttribute{
			Optional:    true,
			Description: "What happens as it fills.",
			NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
				"percent": schema.NumberAttribute{
					Required:    true,
					Description: "How full the bucket is.",
					Validators:  []validator.Number{validator.Range(0, 100)},
				},
				"action": schema.StringAttribute{
					Optional:    true,
					Computed:    true,
					Description: "Either warn or block.",
					Default:     defaults.StaticString("warn"),
					Validators:  []validator.String{validator.OneOf("warn", "block")},
				},
			}},
		},
		"notify": schema.SetAttribute{
			ElementType: types.StringType,
			Optional:    true,
			Description: "Addresses to warn.",
		},
		"revision": schema.Int64Attribute{
			Computed:    true,
			Description: "Grows with each update.",
		},
	}}
}

func (r *classicResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m classicLimit
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	wanted, diags := m.toAPI(ctx)
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	stored, err := r.api.Create(wanted)
	if err != nil {
		resp.Diagnostics.AddError("Cannot Create Limit", err.Error())
		return
	}
	resp.Diagnostics.Append(m.fromAPI(ctx, stored)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (r *classicResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m classicLimit
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	stored, err := r.api.Get(m.ID.ValueString())
	if errors.Is(err, api.ErrNotFound) {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		resp.Diagnostics.AddError("Cannot Read Limit", err.Error())
		return
	}
	resp.Diagnostics.Append(m.fromAPI(ctx, stored)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (r *classicResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var m classicLimit
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	wanted, diags := m.toAPI(ctx)
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	stored, err := r.api.Update(wanted)
	if err != nil {
		resp.Diagnostics.AddError("Cannot Update Limit", err.Error())
		return
	}
	resp.Diagnostics.Append(m.fromAPI(ctx, stored)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, m)...)
}

func (r *classicResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m classicLimit
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	if err := r.api.Delete(m.ID.ValueString()); err != nil {
		resp.Diagnostics.AddError("Cannot Delete Limit", err.Error())
	}
}
