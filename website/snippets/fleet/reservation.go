package fleet

import (
	"context"
	"encoding/json"

	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
)

// reservations have no attributes. All that the API gives for one is a receipt.
type reservations struct{ api *api }

func (reservations) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_reservation"
}

func (reservations) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Description: "Keeps room for one more server."}
}

func (reservations) Read(context.Context, resource.ReadRequest, *resource.ReadResponse)       {}
func (reservations) Update(context.Context, resource.UpdateRequest, *resource.UpdateResponse) {}

// --8<-- [start:private]
func (r reservations) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	receipt, _ := json.Marshal(r.api.reserve()) // A string always encodes.
	resp.State.Raw = req.Plan.Raw
	resp.Diagnostics.Append(resp.Private.SetKey(ctx, "receipt", receipt)...)
}

func (r reservations) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	stored, diags := req.Private.GetKey(ctx, "receipt") // It is nil if the key is missing.
	if resp.Diagnostics.Append(diags...); resp.Diagnostics.HasError() {
		return
	}
	var receipt string
	if json.Unmarshal(stored, &receipt) != nil || !r.api.cancel(receipt) {
		resp.Diagnostics.AddError("No Valid Receipt", "Cancel the reservation by hand, and remove it from the state.")
	}
}

// --8<-- [end:private]
