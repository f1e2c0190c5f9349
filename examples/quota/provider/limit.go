package provider

import (
	"context"
	"errors"

	"github.com/isoform-tf/isoform/examples/quota/internal/api"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types"
)

// size is a custom type, to which "1GiB" and "1024 MiB" are the same.
type size = types.Semantic[sizeRule]

type sizeRule struct{}

func (sizeRule) Equal(a, b string) bool { return sameSize(a, b) }

func (sizeRule) Validate(s string) error {
	_, err := parseSize(s)
	return err
}

type limit struct {
	ID         types.String            `tfsdk:"id" schema:"computed,stable" doc:"Assigned by the API."`
	Bucket     types.String            `tfsdk:"bucket" schema:"required,replace" doc:"The bucket to limit."`
	Size       size                    `tfsdk:"size" schema:"required" doc:"The most that it may hold, such as 500GiB."`
	Thresholds types.ListOf[threshold] `tfsdk:"thresholds" schema:"optional,nullisempty" doc:"What happens as it fills."`
	Notify     types.SetOf[string]     `tfsdk:"notify" schema:"optional,nullisempty" doc:"Addresses to warn."`
	Revision   types.Int64             `tfsdk:"revision" schema:"computed" doc:"Grows with each update."`
}

type threshold struct {
	Percent types.Number `tfsdk:"percent" schema:"required" doc:"How full the bucket is."`
	Action  string       `tfsdk:"action" schema:"optional" default:"warn" doc:"Either warn or block."`
}

func (m *threshold) Annotate(f schema.Fields) {
	f.Number(&m.Percent).Validators = []validator.Number{validator.Range(0, 100)}
	f.String(&m.Action).Validators = []validator.String{validator.OneOf("warn", "block")}
}

func (m limit) toAPI() api.Limit {
	l := api.Limit{ID: m.ID.ValueString(), Bucket: m.Bucket.ValueString(), Notify: m.Notify.Elements()}
	l.Bytes, _ = parseSize(m.Size.ValueString()) // Its type has validated it.
	for _, t := range m.Thresholds.Elements() {
		l.Thresholds = append(l.Thresholds, api.Threshold{Percent: toFloat(t.Percent), Action: t.Action})
	}
	return l
}

func limitFromAPI(l api.Limit) limit {
	var thresholds []threshold
	for _, t := range l.Thresholds {
		thresholds = append(thresholds, threshold{Percent: fromFloat(t.Percent), Action: t.Action})
	}
	return limit{
		ID:         types.StringValue(l.ID),
		Bucket:     types.StringValue(l.Bucket),
		Size:       types.Known[size](formatSize(l.Bytes)),
		Thresholds: types.NewList(thresholds),
		Notify:     types.NewSet(l.Notify),
		Revision:   types.Int64Value(l.Revision),
	}
}

type limitResource struct{ base }

func (*limitResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_limit"
}

func (*limitResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema, resp.Diagnostics = schema.For[limit]()
}

func (r *limitResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var m limit
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	stored, err := r.api.Create(m.toAPI())
	if err != nil {
		resp.Diagnostics.AddError("Cannot Create Limit", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, limitFromAPI(stored))...)
}

func (r *limitResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var m limit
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
	resp.Diagnostics.Append(resp.State.Set(ctx, limitFromAPI(stored))...)
}

func (r *limitResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var m limit
	if resp.Diagnostics.Append(req.Plan.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	stored, err := r.api.Update(m.toAPI())
	if err != nil {
		resp.Diagnostics.AddError("Cannot Update Limit", err.Error())
		return
	}
	resp.Diagnostics.Append(resp.State.Set(ctx, limitFromAPI(stored))...)
}

func (r *limitResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var m limit
	if resp.Diagnostics.Append(req.State.Get(ctx, &m)...); resp.Diagnostics.HasError() {
		return
	}
	if err := r.api.Delete(m.ID.ValueString()); err != nil {
		resp.Diagnostics.AddError("Cannot Delete Limit", err.Error())
	}
}
