package list_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
)

// servers finds the instances of the resource of the same name. The slice stands in for an API.
type servers struct{ names []string }

// server serves as the resource's model and as its identity.
type server struct {
	Name string `tfsdk:"name" schema:"required"`
}

func (servers) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_server"
}

// This list has no filters, so its schema is empty.
func (servers) ListResourceConfigSchema(context.Context, list.ListResourceSchemaRequest, *list.ListResourceSchemaResponse) {
}

func (l servers) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	stream.Results = func(yield func(list.ListResult) bool) {
		for _, name := range l.names {
			result := req.NewListResult(ctx)
			result.DisplayName = name
			result.Diagnostics.Append(result.Identity.Set(ctx, server{name})...)
			if req.IncludeResource {
				result.Diagnostics.Append(result.Resource.Set(ctx, server{name})...)
			}
			if !yield(result) {
				return
			}
		}
	}
}

func ExampleListResource() {
	var l list.ListResource = servers{[]string{"web", "db"}}

	// The rest is the framework's part.
	model, _ := schema.For[server]()
	identity := schema.Schema{Attributes: map[string]schema.Attribute{"name": schema.StringAttribute{RequiredForImport: true}}}
	var stream list.ListResultsStream
	l.List(context.Background(), list.ListRequest{ResourceSchema: model, ResourceIdentitySchema: identity}, &stream)
	for result := range stream.Results {
		fmt.Println(result.DisplayName, result.Diagnostics)
	}
	// Output:
	// web []
	// db []
}
