package main

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// legacyList lists broad_legacy, whose schemas the framework knows only in their protocol form.
type legacyList struct{}

func (legacyList) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = legacy
}

func (legacyList) ListResourceConfigSchema(context.Context, list.ListResourceSchemaRequest, *list.ListResourceSchemaResponse) {
}

func (legacyList) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	result := req.NewListResult(ctx)
	result.DisplayName = "Legacy ada"
	result.Diagnostics.Append(result.Identity.SetAttribute(ctx, path.Root("key"), "north/ada")...)
	result.Diagnostics.Append(result.Resource.SetAttribute(ctx, path.Root("tags").AtMapKey("team"), "db")...)
	stream.Results = slices.Values([]list.ListResult{result})
}

type legacyList5 struct{ legacyList }

func (legacyList5) RawV5Schemas(ctx context.Context, _ list.RawV5SchemaRequest, resp *list.RawV5SchemaResponse) {
	r := sdkProvider(legacy).ResourcesMap[legacy]
	resp.ProtoV5Schema, resp.ProtoV5IdentitySchema = r.ProtoSchema(ctx)(), r.ProtoIdentitySchema(ctx)()
}

type legacyList6 struct {
	legacyList
	schema   *tfprotov6.Schema
	identity *tfprotov6.ResourceIdentitySchema
}

func (l legacyList6) RawV6Schemas(_ context.Context, _ list.RawV6SchemaRequest, resp *list.RawV6SchemaResponse) {
	resp.ProtoV6Schema, resp.ProtoV6IdentitySchema = l.schema, l.identity
}
