package validator

import (
	"context"

	"github.com/isoform-tf/isoform/attr"
)

// RequiredSize is [Size] for a collection that must be there. It refuses null and empty, so it
// makes a list or set block required, as Required does in SDKv2. A least of 0 counts as 1.
func RequiredSize(least, most int) Collection {
	if least == 0 {
		least = 1
	}
	bounds := span{least, most}
	return requiredSizeCheck{sizeCheck{bounds.describe("element"), bounds}}
}

type requiredSizeCheck struct{ sizeCheck }

func (c requiredSizeCheck) ValidateList(ctx context.Context, req ListRequest, resp *Response) {
	c.sizeCheck.ValidateList(ctx, req, resp)
	c.refuseNull(widen(req), resp)
}

func (c requiredSizeCheck) ValidateMap(ctx context.Context, req MapRequest, resp *Response) {
	c.sizeCheck.ValidateMap(ctx, req, resp)
	c.refuseNull(widen(req), resp)
}

func (c requiredSizeCheck) ValidateSet(ctx context.Context, req SetRequest, resp *Response) {
	c.sizeCheck.ValidateSet(ctx, req, resp)
	c.refuseNull(widen(req), resp)
}

func (c requiredSizeCheck) refuseNull(req Request[attr.Value], resp *Response) {
	if req.ConfigValue.IsNull() && c.fault() == "" {
		resp.refuse(req.Path, c.description, " Add it to the configuration.")
	}
}
