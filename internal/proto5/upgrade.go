package proto5

import (
	"context"

	v5 "github.com/hashicorp/terraform-plugin-go/tfprotov5"
	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Upgrade serves protocol 6 from next, list resources and actions included.
func Upgrade(next v5.ProviderServer) v6.ProviderServer { return upgraded{next} }

type upgraded struct{ next v5.ProviderServer }

var (
	_ v6.ListResourceServer = upgraded{}
	_ v6.ActionServer       = upgraded{}
)

func (s upgraded) GetMetadata(ctx context.Context, req *v6.GetMetadataRequest) (*v6.GetMetadataResponse, error) {
	return forward[v6.GetMetadataResponse](ctx, s.next.GetMetadata, req)
}

func (s upgraded) GetProviderSchema(ctx context.Context, req *v6.GetProviderSchemaRequest) (*v6.GetProviderSchemaResponse, error) {
	return forward[v6.GetProviderSchemaResponse](ctx, s.next.GetProviderSchema, req)
}

func (s upgraded) GetResourceIdentitySchemas(ctx context.Context, req *v6.GetResourceIdentitySchemasRequest) (*v6.GetResourceIdentitySchemasResponse, error) {
	return forward[v6.GetResourceIdentitySchemasResponse](ctx, s.next.GetResourceIdentitySchemas, req)
}

func (s upgraded) ValidateProviderConfig(ctx context.Context, req *v6.ValidateProviderConfigRequest) (*v6.ValidateProviderConfigResponse, error) {
	return forward[v6.ValidateProviderConfigResponse](ctx, s.next.PrepareProviderConfig, req)
}

func (s upgraded) ConfigureProvider(ctx context.Context, req *v6.ConfigureProviderRequest) (*v6.ConfigureProviderResponse, error) {
	return forward[v6.ConfigureProviderResponse](ctx, s.next.ConfigureProvider, req)
}

func (s upgraded) StopProvider(ctx context.Context, req *v6.StopProviderRequest) (*v6.StopProviderResponse, error) {
	return forward[v6.StopProviderResponse](ctx, s.next.StopProvider, req)
}

func (s upgraded) ValidateResourceConfig(ctx context.Context, req *v6.ValidateResourceConfigRequest) (*v6.ValidateResourceConfigResponse, error) {
	return forward[v6.ValidateResourceConfigResponse](ctx, s.next.ValidateResourceTypeConfig, req)
}

func (s upgraded) UpgradeResourceState(ctx context.Context, req *v6.UpgradeResourceStateRequest) (*v6.UpgradeResourceStateResponse, error) {
	return forward[v6.UpgradeResourceStateResponse](ctx, s.next.UpgradeResourceState, req)
}

func (s upgraded) UpgradeResourceIdentity(ctx context.Context, req *v6.UpgradeResourceIdentityRequest) (*v6.UpgradeResourceIdentityResponse, error) {
	return forward[v6.UpgradeResourceIdentityResponse](ctx, s.next.UpgradeResourceIdentity, req)
}

func (s upgraded) ReadResource(ctx context.Context, req *v6.ReadResourceRequest) (*v6.ReadResourceResponse, error) {
	return forward[v6.ReadResourceResponse](ctx, s.next.ReadResource, req)
}

func (s upgraded) PlanResourceChange(ctx context.Context, req *v6.PlanResourceChangeRequest) (*v6.PlanResourceChangeResponse, error) {
	return forward[v6.PlanResourceChangeResponse](ctx, s.next.PlanResourceChange, req)
}

func (s upgraded) ApplyResourceChange(ctx context.Context, req *v6.ApplyResourceChangeRequest) (*v6.ApplyResourceChangeResponse, error) {
	return forward[v6.ApplyResourceChangeResponse](ctx, s.next.ApplyResourceChange, req)
}

func (s upgraded) ImportResourceState(ctx context.Context, req *v6.ImportResourceStateRequest) (*v6.ImportResourceStateResponse, error) {
	return forward[v6.ImportResourceStateResponse](ctx, s.next.ImportResourceState, req)
}

func (s upgraded) MoveResourceState(ctx context.Context, req *v6.MoveResourceStateRequest) (*v6.MoveResourceStateResponse, error) {
	return forward[v6.MoveResourceStateResponse](ctx, s.next.MoveResourceState, req)
}

func (s upgraded) GenerateResourceConfig(ctx context.Context, req *v6.GenerateResourceConfigRequest) (*v6.GenerateResourceConfigResponse, error) {
	return forward[v6.GenerateResourceConfigResponse](ctx, s.next.GenerateResourceConfig, req)
}

func (s upgraded) ValidateDataResourceConfig(ctx context.Context, req *v6.ValidateDataResourceConfigRequest) (*v6.ValidateDataResourceConfigResponse, error) {
	return forward[v6.ValidateDataResourceConfigResponse](ctx, s.next.ValidateDataSourceConfig, req)
}

func (s upgraded) ReadDataSource(ctx context.Context, req *v6.ReadDataSourceRequest) (*v6.ReadDataSourceResponse, error) {
	return forward[v6.ReadDataSourceResponse](ctx, s.next.ReadDataSource, req)
}

func (s upgraded) GetFunctions(ctx context.Context, req *v6.GetFunctionsRequest) (*v6.GetFunctionsResponse, error) {
	return forward[v6.GetFunctionsResponse](ctx, s.next.GetFunctions, req)
}

func (s upgraded) CallFunction(ctx context.Context, req *v6.CallFunctionRequest) (*v6.CallFunctionResponse, error) {
	return forward[v6.CallFunctionResponse](ctx, s.next.CallFunction, req)
}

func (s upgraded) ValidateEphemeralResourceConfig(ctx context.Context, req *v6.ValidateEphemeralResourceConfigRequest) (*v6.ValidateEphemeralResourceConfigResponse, error) {
	return forward[v6.ValidateEphemeralResourceConfigResponse](ctx, s.next.ValidateEphemeralResourceConfig, req)
}

func (s upgraded) OpenEphemeralResource(ctx context.Context, req *v6.OpenEphemeralResourceRequest) (*v6.OpenEphemeralResourceResponse, error) {
	return forward[v6.OpenEphemeralResourceResponse](ctx, s.next.OpenEphemeralResource, req)
}

func (s upgraded) RenewEphemeralResource(ctx context.Context, req *v6.RenewEphemeralResourceRequest) (*v6.RenewEphemeralResourceResponse, error) {
	return forward[v6.RenewEphemeralResourceResponse](ctx, s.next.RenewEphemeralResource, req)
}

func (s upgraded) CloseEphemeralResource(ctx context.Context, req *v6.CloseEphemeralResourceRequest) (*v6.CloseEphemeralResourceResponse, error) {
	return forward[v6.CloseEphemeralResourceResponse](ctx, s.next.CloseEphemeralResource, req)
}

func (s upgraded) ValidateListResourceConfig(ctx context.Context, req *v6.ValidateListResourceConfigRequest) (*v6.ValidateListResourceConfigResponse, error) {
	return forward[v6.ValidateListResourceConfigResponse](ctx, optional(s.next, v5.ListResourceServer.ValidateListResourceConfig), req)
}

func (s upgraded) ListResource(ctx context.Context, req *v6.ListResourceRequest) (*v6.ListResourceServerStream, error) {
	return forward[v6.ListResourceServerStream](ctx, optional(s.next, v5.ListResourceServer.ListResource), req)
}

func (s upgraded) ValidateActionConfig(ctx context.Context, req *v6.ValidateActionConfigRequest) (*v6.ValidateActionConfigResponse, error) {
	return forward[v6.ValidateActionConfigResponse](ctx, optional(s.next, v5.ActionServer.ValidateActionConfig), req)
}

func (s upgraded) PlanAction(ctx context.Context, req *v6.PlanActionRequest) (*v6.PlanActionResponse, error) {
	return forward[v6.PlanActionResponse](ctx, optional(s.next, v5.ActionServer.PlanAction), req)
}

func (s upgraded) InvokeAction(ctx context.Context, req *v6.InvokeActionRequest) (*v6.InvokeActionServerStream, error) {
	return forward[v6.InvokeActionServerStream](ctx, optional(s.next, v5.ActionServer.InvokeAction), req)
}

// UpgradeSchemas returns the schemas of a resource as protocol 6 has them.
func UpgradeSchemas(state *v5.Schema, identity *v5.ResourceIdentitySchema) (*v6.Schema, *v6.ResourceIdentitySchema) {
	return convert[*v6.Schema](state), convert[*v6.ResourceIdentitySchema](identity)
}
