package providerserver_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
)

// unfinished stores its plan, with each "?" in it unknown, and then fails.
type unfinished struct{ thing }

func (r unfinished) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.Update(ctx, resource.UpdateRequest{Plan: req.Plan}, (*resource.UpdateResponse)(resp))
}

func (unfinished) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = must(tftypes.Transform(req.Plan.Raw, func(_ *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		if v.Equal(tftypes.NewValue(tftypes.String, "?")) {
			return tftypes.NewValue(tftypes.String, tftypes.UnknownValue), nil
		}
		return v, nil
	}))
	resp.Diagnostics.AddError("Never Became Ready", "")
}

func TestUnknownsBesideAnError(t *testing.T) {
	disk := schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{Computed: true}, "name": schema.StringAttribute{Required: true}, "size": schema.Int64Attribute{Optional: true},
	}}
	keyed := disk
	keyed.Key = []string{"name"}
	const (
		disks  = `[{"id":"1","name":"a","size":1},{"id":"2","name":"b","size":1}]`
		object = `{"value":{"a":"x","b":"x"},"type":["object",{"a":"string","b":"string"}]}`
	)
	for _, test := range []struct {
		name                string
		attribute           schema.Attribute
		prior, result, want string // of the attribute; a create has no prior
	}{
		{"create", schema.StringAttribute{Computed: true}, "", `"?"`, `null`},
		{"update", schema.StringAttribute{Computed: true}, `"old"`, `"?"`, `"old"`},
		{"update that got as far as the value", schema.StringAttribute{Computed: true}, `"old"`, `"new"`, `"new"`},
		{
			"map", schema.MapAttribute{Computed: true, ElementType: types.StringType},
			`{"a":"1","b":"2"}`, `{"a":"?","b":"3","c":"?"}`, `{"a":"1","b":"3","c":null}`,
		},
		{
			"create with a set", schema.SetNestedAttribute{Required: true, NestedObject: disk},
			"", `[{"id":"?","name":"a"}]`, `[{"id":null,"name":"a","size":null}]`,
		},
		{
			"list, by position", schema.ListNestedAttribute{Required: true, NestedObject: disk}, `[{"id":"1","name":"a"}]`,
			`[{"id":"?","name":"a","size":2},{"id":"?","name":"b"}]`, `[{"id":"1","name":"a","size":2},{"id":null,"name":"b","size":null}]`,
		},
		{
			"list, by key", schema.ListNestedAttribute{Required: true, NestedObject: keyed}, disks,
			`[{"id":"?","name":"b","size":2},{"id":"?","name":"c","size":1}]`, `[{"id":"2","name":"b","size":2},{"id":null,"name":"c","size":1}]`,
		},
		{
			"set, by what is known", schema.SetNestedAttribute{Required: true, NestedObject: disk}, disks,
			`[{"id":"?","name":"b","size":1},{"id":"?","name":"c","size":1}]`, `[{"id":"2","name":"b","size":1},{"id":null,"name":"c","size":1}]`,
		},
		{
			"within a dynamic value", schema.DynamicAttribute{Computed: true}, object,
			`{"value":{"a":"?","b":"y"},"type":["object",{"a":"string","b":"string"}]}`, `{"value":{"a":"x","b":"y"},"type":["object",{"a":"string","b":"string"}]}`,
		},
		{
			"within a dynamic value of another type", schema.DynamicAttribute{Computed: true}, object,
			`{"value":["?"],"type":["list","string"]}`, `{"value":[null],"type":["list","string"]}`,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			declared := schema.Schema{Attributes: map[string]schema.Attribute{"v": test.attribute}}
			prior, plan := fromJSON("null"), fromJSON(`{"v":`+test.result+`}`)
			if test.prior != "" {
				prior = fromJSON(`{"v":` + test.prior + `}`)
			}
			eachProtocol(t, catalog{resource: unfinished{thing{schema: declared}}}, func(t *testing.T, s server) {
				resp := must(s.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
					TypeName: typeName, PriorState: prior, PlannedState: plan, Config: plan,
				}))
				wantTitle(t, resp.Diagnostics, "Never Became Ready")
				want(t, "state", shown(resp.NewState, typeOf(declared)), `{"v":`+test.want+`}`)
			})
		})
	}
}
