package provider

import (
	"context"
	"errors"
	"fmt"

	"github.com/isoform-tf/isoform/examples/quota/internal/api"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/typed"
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
	ID         types.String            `tfsdk:"id" schema:"computed,stable,identity" doc:"Assigned by the API."`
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

func (m *limit) toAPI() api.Limit {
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

// take fills the model from what a call of the API has returned.
func (m *limit) take(stored api.Limit, err error) error {
	if errors.Is(err, api.ErrNotFound) {
		return fmt.Errorf("%w: %w", typed.ErrNotFound, err)
	}
	if err == nil {
		*m = limitFromAPI(stored)
	}
	return err
}

func (m *limit) Create(_ context.Context, c *api.Client) error {
	return m.take(c.Create(m.toAPI()))
}

func (m *limit) Read(_ context.Context, c *api.Client) error {
	return m.take(c.Get(m.ID.ValueString()))
}

func (m *limit) Update(_ context.Context, c *api.Client, _ *limit) error {
	return m.take(c.Update(m.toAPI()))
}

func (m *limit) Delete(_ context.Context, c *api.Client) error {
	return c.Delete(m.ID.ValueString())
}
