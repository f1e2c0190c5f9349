package broad

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// echoResource stores its plan, whatever its schema, for resources whose planning alone matters.
type echoResource struct {
	name   string
	schema schema.Schema
}

func (r echoResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.name
}

func (r echoResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = r.schema
}

func (echoResource) Create(_ context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = resolve(req.Plan.Raw, &resp.Diagnostics)
}

func (echoResource) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.State.Raw = resolve(req.Plan.Raw, &resp.Diagnostics)
}

func (echoResource) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (echoResource) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}

// resolve gives each unknown string a value that depends on its place, and makes other unknowns null.
func resolve(plan tftypes.Value, diags *diag.Diagnostics) tftypes.Value {
	state, err := tftypes.Transform(plan, func(at *tftypes.AttributePath, v tftypes.Value) (tftypes.Value, error) {
		switch {
		case v.IsKnown():
			return v, nil
		case v.Type().Is(tftypes.String):
			return tftypes.NewValue(tftypes.String, digest(at.String())), nil
		}
		return tftypes.NewValue(v.Type(), nil), nil
	})
	if err != nil {
		diags.AddError("Cannot Resolve Plan", err.Error())
	}
	return state
}

func digest(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }
