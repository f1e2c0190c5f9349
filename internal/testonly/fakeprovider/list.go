package fakeprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

func (s *server) ValidateListResourceConfig(_ context.Context, req *tfprotov6.ValidateListResourceConfigRequest) (*tfprotov6.ValidateListResourceConfigResponse, error) {
	c := &Call{
		RPC: ValidateList, Type: req.TypeName, Config: decode(req.Config, declared.ListResourceSchemas[req.TypeName].ValueType()),
		Value: cty.TupleVal([]cty.Value{decodeOrNull(req.IncludeResourceObject, tftypes.Bool), decodeOrNull(req.Limit, tftypes.Number)}),
	}
	s.answer(c, func() {})
	return &tfprotov6.ValidateListResourceConfigResponse{Diagnostics: c.Diagnostics}, nil
}

func decodeOrNull(wire *tfprotov6.DynamicValue, t tftypes.Type) cty.Value {
	if wire == nil || len(wire.MsgPack) == 0 {
		return cty.NullVal(ctyType(t))
	}
	return decode(wire, t)
}

// ListResource finds an object for each of the names that it is given, whatever the limit.
func (s *server) ListResource(_ context.Context, req *tfprotov6.ListResourceRequest) (*tfprotov6.ListResourceServerStream, error) {
	query := &Call{
		RPC: List, Type: req.TypeName, Config: decode(req.Config, declared.ListResourceSchemas[req.TypeName].ValueType()),
		Value: cty.TupleVal([]cty.Value{cty.BoolVal(req.IncludeResource), cty.NumberIntVal(req.Limit)}),
	}
	s.answer(query, func() {})
	var names []cty.Value
	if !query.Config.IsNull() && !query.Config.GetAttr("names").IsNull() {
		names = query.Config.GetAttr("names").AsValueSlice()
	}
	return &tfprotov6.ListResourceServerStream{Results: func(yield func(tfprotov6.ListResourceResult) bool) {
		for _, name := range names {
			c := &Call{RPC: Listed, Type: req.TypeName}
			s.online(c, func() {
				c.Value = bare(c, cty.StringVal("id-"+name.AsString()), name)
				if identify(c); !req.IncludeResource {
					c.Value = cty.NilVal
				}
			})
			if !yield(tfprotov6.ListResourceResult{
				DisplayName: name.AsString(), Resource: encode(c.Value, typeOf(c.Type)), Identity: encodeIdentity(c.Identity), Diagnostics: c.Diagnostics,
			}) {
				return
			}
		}
	}}, nil
}
