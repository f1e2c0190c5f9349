package providerserver_test

import (
	"context"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
)

// finder lists one object of a resource type that another SDK serves.
type finder struct{ spoil func(*list.ListResult) }

func (finder) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = typeName
}

func (finder) ListResourceConfigSchema(context.Context, list.ListResourceSchemaRequest, *list.ListResourceSchemaResponse) {
}

func (f finder) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	result := req.NewListResult(ctx)
	result.DisplayName = "A"
	result.Diagnostics.Append(result.Identity.SetAttribute(ctx, path.Root("key"), "a")...)
	result.Diagnostics.Append(result.Resource.SetAttribute(ctx, path.Root("tags").AtMapKey("team"), "db")...)
	if f.spoil != nil {
		f.spoil(&result)
	}
	stream.Results = slices.Values([]list.ListResult{result})
}

type (
	finder5 struct{ finder }
	finder6 struct {
		finder
		raw list.RawV6SchemaResponse
	}
)

var (
	tags      = tftypes.Map{ElementType: tftypes.String}
	rawSchema = &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{
		Attributes: []*tfprotov6.SchemaAttribute{{Name: "tags", Type: tags, Optional: true}},
		BlockTypes: []*tfprotov6.SchemaNestedBlock{{TypeName: "rule", Nesting: tfprotov6.SchemaNestedBlockNestingModeSet, Block: &tfprotov6.SchemaBlock{}}},
	}}
	rawIdentity = &tfprotov6.ResourceIdentitySchema{
		IdentityAttributes: []*tfprotov6.ResourceIdentitySchemaAttribute{{Name: "key", Type: tftypes.String, RequiredForImport: true}},
	}
)

func (finder5) RawV5Schemas(_ context.Context, _ list.RawV5SchemaRequest, resp *list.RawV5SchemaResponse) {
	resp.ProtoV5Schema = &tfprotov5.Schema{Block: &tfprotov5.SchemaBlock{
		Attributes: []*tfprotov5.SchemaAttribute{{Name: "tags", Type: tags, Optional: true}},
		BlockTypes: []*tfprotov5.SchemaNestedBlock{{TypeName: "rule", Nesting: tfprotov5.SchemaNestedBlockNestingModeSet, Block: &tfprotov5.SchemaBlock{}}},
	}}
	resp.ProtoV5IdentitySchema = &tfprotov5.ResourceIdentitySchema{
		IdentityAttributes: []*tfprotov5.ResourceIdentitySchemaAttribute{{Name: "key", Type: tftypes.String, RequiredForImport: true}},
	}
}

func (f finder6) RawV6Schemas(_ context.Context, _ list.RawV6SchemaRequest, resp *list.RawV6SchemaResponse) {
	*resp = f.raw
}

func TestListsWithRawSchemas(t *testing.T) {
	raw := list.RawV6SchemaResponse{ProtoV6Schema: rawSchema, ProtoV6IdentitySchema: rawIdentity}
	spoilt := func(spoil func(*list.ListResult)) list.ListResource { return &finder6{finder{spoil}, raw} }
	const identity, whole = `A {"key":"a"}`, `A {"key":"a"}{"rule":[],"tags":{"team":"db"}}`
	for _, tc := range []struct {
		name        string
		list        list.ListResource
		include     bool
		want, title string
	}{
		{"of protocol 5", &finder5{}, true, whole, ""},
		{"of protocol 6", &finder6{raw: raw}, true, whole, ""},
		{"identities alone", &finder6{raw: raw}, false, identity, ""},
		{"half of the schemas", &finder6{raw: list.RawV6SchemaResponse{ProtoV6Schema: rawSchema}}, true, "", "Invalid Raw Schema"},
		{"no identity", spoilt(func(r *list.ListResult) { r.Identity = nil }), true, "", "Incomplete List Result"},
		{"no resource", spoilt(func(r *list.ListResult) { r.Resource = nil }), true, identity, "Incomplete List Result"},
		{"a panic", spoilt(func(*list.ListResult) { panic("lost") }), true, "", "Provider Panic"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			eachProtocol(t, catalog{list: tc.list}, func(t *testing.T, s server) {
				wantTitle(t, must(s.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})).Diagnostics, "")
				results := slices.Collect(must(s.ListResource(t.Context(), &tfprotov6.ListResourceRequest{
					TypeName: typeName, Config: fromJSON("{}"), IncludeResource: tc.include,
				})).Results)
				if len(results) != 1 {
					t.Fatalf("got %d results, want 1", len(results))
				}
				r, got := results[0], ""
				if r.Identity != nil {
					got = r.DisplayName + " " + shown(r.Identity.IdentityData, rawIdentity.ValueType())
				}
				wantTitle(t, r.Diagnostics, tc.title)
				want(t, "result", got+shown(r.Resource, rawSchema.ValueType()), tc.want)
			})
		})
	}
}

func TestListNeedsAResourceOrRawSchemas(t *testing.T) {
	eachProtocol(t, catalog{list: &finder{}}, func(t *testing.T, s server) {
		wantTitle(t, must(s.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})).Diagnostics,
			"ListResource Type Defined without a Matching Managed Resource Type")
	})
}
