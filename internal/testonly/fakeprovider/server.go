package fakeprovider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
)

type server struct {
	tfprotov6.ProviderServer // nil: the calls that no test makes
	*Provider
	configured bool
}

// online is answer for the calls that need the API.
func (s *server) online(c *Call, respond func()) {
	s.answer(c, func() {
		if respond(); !s.configured {
			Fail("Provider not configured")(c)
		}
	})
}

func (s *server) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	c := &Call{RPC: Schema}
	s.answer(c, func() { c.Schemas = schemas() })
	c.Schemas.Diagnostics = c.Diagnostics
	return c.Schemas, nil
}

func (*server) GetResourceIdentitySchemas(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return &tfprotov6.GetResourceIdentitySchemasResponse{IdentitySchemas: map[string]*tfprotov6.ResourceIdentitySchema{"fake_thing": identitySchema}}, nil
}

func (s *server) ValidateProviderConfig(_ context.Context, req *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	c := &Call{RPC: ValidateProvider, Config: decode(req.Config, declared.Provider.ValueType())}
	s.answer(c, func() {})
	return &tfprotov6.ValidateProviderConfigResponse{Diagnostics: c.Diagnostics}, nil
}

func (s *server) ConfigureProvider(_ context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	c := &Call{RPC: Configure, Config: decode(req.Config, declared.Provider.ValueType())}
	s.answer(c, func() { s.configured = true })
	return &tfprotov6.ConfigureProviderResponse{Diagnostics: c.Diagnostics}, nil
}

func (s *server) ValidateDataResourceConfig(_ context.Context, req *tfprotov6.ValidateDataResourceConfigRequest) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	c := &Call{RPC: ValidateData, Type: req.TypeName, Config: decode(req.Config, typeOf(req.TypeName))}
	s.answer(c, func() {})
	return &tfprotov6.ValidateDataResourceConfigResponse{Diagnostics: c.Diagnostics}, nil
}

func (s *server) ReadDataSource(_ context.Context, req *tfprotov6.ReadDataSourceRequest) (*tfprotov6.ReadDataSourceResponse, error) {
	t := typeOf(req.TypeName)
	c := &Call{RPC: ReadData, Type: req.TypeName, Config: decode(req.Config, t)}
	s.online(c, func() { c.Value = with(c.Config, "id", cty.StringVal("found-"+c.Config.GetAttr("name").AsString())) })
	return &tfprotov6.ReadDataSourceResponse{State: encode(c.Value, t), Diagnostics: c.Diagnostics, Deferred: c.Deferred}, nil
}

// CallFunction is join(separator, parts...), which rejects an empty separator.
func (s *server) CallFunction(_ context.Context, req *tfprotov6.CallFunctionRequest) (*tfprotov6.CallFunctionResponse, error) {
	var args []string
	for _, arg := range req.Arguments {
		args = append(args, decode(arg, tftypes.String).AsString())
	}
	if args[0] == "" {
		return &tfprotov6.CallFunctionResponse{Error: &tfprotov6.FunctionError{Text: "the separator is empty", FunctionArgument: new(int64)}}, nil
	}
	c := &Call{RPC: Function}
	s.answer(c, func() { c.Value = cty.StringVal(strings.Join(args[1:], args[0])) })
	return &tfprotov6.CallFunctionResponse{Result: encode(c.Value, tftypes.String)}, nil
}
