package fakeprovider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

func (s *server) ValidateEphemeralResourceConfig(_ context.Context, req *tfprotov6.ValidateEphemeralResourceConfigRequest) (*tfprotov6.ValidateEphemeralResourceConfigResponse, error) {
	c := &Call{RPC: ValidateEphemeral, Type: req.TypeName, Config: decode(req.Config, typeOf(req.TypeName))}
	s.answer(c, func() {})
	return &tfprotov6.ValidateEphemeralResourceConfigResponse{Diagnostics: c.Diagnostics}, nil
}

func (s *server) OpenEphemeralResource(_ context.Context, req *tfprotov6.OpenEphemeralResourceRequest) (*tfprotov6.OpenEphemeralResourceResponse, error) {
	t := typeOf(req.TypeName)
	c := &Call{RPC: Open, Type: req.TypeName, Config: decode(req.Config, t)}
	s.online(c, func() {
		c.Value, c.Private = with(c.Config, "id", cty.StringVal("token-"+c.Config.GetAttr("name").AsString())), private(Open)
	})
	return &tfprotov6.OpenEphemeralResourceResponse{Result: encode(c.Value, t), Private: c.Private, RenewAt: c.RenewAt, Diagnostics: c.Diagnostics}, nil
}

func (s *server) RenewEphemeralResource(_ context.Context, req *tfprotov6.RenewEphemeralResourceRequest) (*tfprotov6.RenewEphemeralResourceResponse, error) {
	c := &Call{RPC: Renew, Type: req.TypeName, Private: req.Private}
	s.online(c, func() { c.Private = private(Renew) })
	return &tfprotov6.RenewEphemeralResourceResponse{Private: c.Private, RenewAt: c.RenewAt, Diagnostics: c.Diagnostics}, nil
}

func (s *server) CloseEphemeralResource(_ context.Context, req *tfprotov6.CloseEphemeralResourceRequest) (*tfprotov6.CloseEphemeralResourceResponse, error) {
	c := &Call{RPC: Close, Type: req.TypeName, Private: req.Private}
	s.online(c, func() {})
	return &tfprotov6.CloseEphemeralResourceResponse{Diagnostics: c.Diagnostics}, nil
}
