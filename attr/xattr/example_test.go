package xattr_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/attr/xattr"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// Port is a custom value. Wherever a schema has its type, the framework calls ValidateAttribute.
type Port struct{ basetypes.Int64Value }

func (p Port) ValidateAttribute(_ context.Context, req xattr.ValidateAttributeRequest, resp *xattr.ValidateAttributeResponse) {
	if p.IsNull() || p.IsUnknown() {
		return
	}
	if n := p.ValueInt64(); n < 1 || n > 65535 {
		resp.Diagnostics.AddAttributeError(req.Path, "Invalid Port", req.Path.String()+" must be from 1 to 65535.")
	}
}

func ExampleValidateableAttribute() {
	var port xattr.ValidateableAttribute = Port{types.Int64Value(70000)}

	var resp xattr.ValidateAttributeResponse
	port.ValidateAttribute(context.Background(), xattr.ValidateAttributeRequest{Path: path.Root("port")}, &resp)
	fmt.Println(resp.Diagnostics[0].Detail())
	// Output: port must be from 1 to 65535.
}
