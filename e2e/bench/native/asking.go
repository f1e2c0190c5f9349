package native

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
)

// Update is a request as the server gave it to a resource.
type Update struct{ request resource.UpdateRequest }

// HasChange asks about the attribute that [Sibling] names. It panics on an error.
func (u *Update) HasChange(ctx context.Context, sibling int) bool {
	changed, diags := u.request.HasChange(ctx, path.Root(Sibling(sibling)))
	if diags.HasError() {
		panic(diags)
	}
	return changed
}

// Asking has n optional strings, and saves the request of its latest update. It serves for updates only.
func Asking(name string, n int, latest *Update) tfprotov6.ProviderServer {
	declare := func() (schema.Schema, diag.Diagnostics) {
		attributes := map[string]schema.Attribute{}
		for i := range n {
			attributes[Sibling(i)] = schema.StringAttribute{Optional: true}
		}
		return schema.Schema{Attributes: attributes}, nil
	}
	return providerserver.NewProtocol6(single{asking{modelled[struct{}]{name: name, declare: declare}, latest}})()
}

type asking struct {
	modelled[struct{}]
	latest *Update
}

func (r asking) Update(_ context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.latest.request, resp.State.Raw = req, req.Plan.Raw
}
