package broad

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework/list"
	listschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func (*account) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema.Attributes = map[string]listschema.Attribute{
		"names": listschema.ListAttribute{Required: true, ElementType: types.StringType, Validators: []validator.List{listvalidator.SizeAtMost(2)}},
	}
}

// List finds one account for each configured name.
func (r *account) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	var names []string
	if diags := req.Config.GetAttribute(ctx, path.Root("names"), &names); diags.HasError() {
		stream.Results = list.ListResultsStreamDiagnostics(diags)
		return
	}
	stream.Results = func(yield func(list.ListResult) bool) {
		for _, name := range names {
			result := req.NewListResult(ctx)
			result.DisplayName = "Account " + name
			if name != "" { // The framework must report a result that lacks its identity.
				result.Diagnostics.Append(result.Identity.Set(ctx, r.identity(types.StringValue(name)))...)
			}
			if req.IncludeResource {
				result.Diagnostics.Append(result.Resource.SetAttribute(ctx, path.Root("name"), name)...)
				result.Diagnostics.Append(result.Resource.SetAttribute(ctx, path.Root("size"), len(name))...)
			}
			if !yield(result) {
				return
			}
		}
	}
}
