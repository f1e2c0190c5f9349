package witness

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/list"
	listschema "github.com/hashicorp/terraform-plugin-framework/list/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

type listing struct{ member }

func (w listing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = w.name
}

func (w listing) ListResourceConfigSchema(_ context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	resp.Schema.Attributes = map[string]listschema.Attribute{w.attribute(&resp.Diagnostics): listschema.StringAttribute{Optional: true}}
}

func (w listing) Configure(_ context.Context, req resource.ConfigureRequest, resp *resource.ConfigureResponse) {
	w.configure(req, &resp.Diagnostics)
}

func (w listing) ValidateListResourceConfig(ctx context.Context, req list.ValidateConfigRequest, resp *list.ValidateConfigResponse) {
	w.act(ctx, "ValidateListResourceConfig", req, resp)
}

// List gives two results, so that it shows whether a bad one ends the stream. A limit of 1 gets no
// stream at all, and a limit of 2 only diagnostics.
func (w listing) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	w.note("List request", reflect.ValueOf(req))
	switch req.Limit {
	case 1:
	case 2:
		stream.Results = list.ListResultsStreamDiagnostics(w.diagnostics("List"))
	default:
		stream.Results = func(yield func(list.ListResult) bool) {
			for _, name := range []string{"", "second"} {
				result := req.NewListResult(ctx)
				w.note("NewListResult", reflect.ValueOf(result))
				w.answer(ctx, "List", reflect.ValueOf(&result).Elem())
				if result.DisplayName = name; !yield(result) {
					return
				}
			}
		}
	}
}
