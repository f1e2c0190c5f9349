package proto5

import (
	"context"

	v5 "github.com/hashicorp/terraform-plugin-go/tfprotov5"
	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Downgrade serves protocol 5 from next, list resources and actions included. State stores
// are left out, and a nested attribute makes GetProviderSchema report an error.
func Downgrade(next v6.ProviderServer) v5.ProviderServer { return downgraded{next} }

type downgraded struct{ next v6.ProviderServer }

var (
	_ v5.ListResourceServer = downgraded{}
	_ v5.ActionServer       = downgraded{}
)

func (s downgraded) GetMetadata(ctx context.Context, req *v5.GetMetadataRequest) (*v5.GetMetadataResponse, error) {
	return forward[v5.GetMetadataResponse](ctx, s.next.GetMetadata, req)
}

func (s downgraded) GetProviderSchema(ctx context.Context, req *v5.GetProviderSchemaRequest) (*v5.GetProviderSchemaResponse, error) {
	resp, err := s.next.GetProviderSchema(ctx, convert[*v6.GetProviderSchemaRequest](req))
	return convert[*v5.GetProviderSchemaResponse](refuseNested(resp)), err
}

func (s downgraded) GetResourceIdentitySchemas(ctx context.Context, req *v5.GetResourceIdentitySchemasRequest) (*v5.GetResourceIdentitySchemasResponse, error) {
	return forward[v5.GetResourceIdentitySchemasResponse](ctx, s.next.GetResourceIdentitySchemas, req)
}

func (s downgraded) PrepareProviderConfig(ctx context.Context, req *v5.PrepareProviderConfigRequest) (*v5.PrepareProviderConfigResponse, error) {
	return forward[v5.PrepareProviderConfigResponse](ctx, s.next.ValidateProviderConfig, req)
}

func (s downgraded) ConfigureProvider(ctx context.Context, req *v5.ConfigureProviderRequest) (*v5.ConfigureProviderResponse, error) {
	return forward[v5.ConfigureProviderResponse](ctx, s.next.ConfigureProvider, req)
}

func (s downgraded) StopProvider(ctx context.Context, req *v5.StopProviderRequest) (*v5.StopProviderResponse, error) {
	return forward[v5.StopProviderResponse](ctx, s.next.StopProvider, req)
}

func (s downgraded) ValidateResourceTypeConfig(ctx context.Context, req *v5.ValidateResourceTypeConfigRequest) (*v5.ValidateResourceTypeConfigResponse, error) {
	return forward[v5.ValidateResourceTypeConfigResponse](ctx, s.next.ValidateResourceConfig, req)
}

func (s downgraded) UpgradeResourceState(ctx context.Context, req *v5.UpgradeResourceStateRequest) (*v5.UpgradeResourceStateResponse, error) {
	return forward[v5.UpgradeResourceStateResponse](ctx, s.next.UpgradeResourceState, req)
}

func (s downgraded) UpgradeResourceIdentity(ctx context.Context, req *v5.UpgradeResourceIdentityRequest) (*v5.UpgradeResourceIdentityResponse, error) {
	return forward[v5.UpgradeResourceIdentityResponse](ctx, s.next.UpgradeResourceIdentity, req)
}

func (s downgraded) ReadResource(ctx context.Context, req *v5.ReadResourceRequest) (*v5.ReadResourceResponse, error) {
	return forward[v5.ReadResourceResponse](ctx, s.next.ReadResource, req)
}

func (s downgraded) PlanResourceChange(ctx context.Context, req *v5.PlanResourceChangeRequest) (*v5.PlanResourceChangeResponse, error) {
	return forward[v5.PlanResourceChangeResponse](ctx, s.next.PlanResourceChange, req)
}

func (s downgraded) ApplyResourceChange(ctx context.Context, req *v5.ApplyResourceChangeRequest) (*v5.ApplyResourceChangeResponse, error) {
	return forward[v5.ApplyResourceChangeResponse](ctx, s.next.ApplyResourceChange, req)
}

func (s downgraded) ImportResourceState(ctx context.Context, req *v5.ImportResourceStateRequest) (*v5.ImportResourceStateResponse, error) {
	return forward[v5.ImportResourceStateResponse](ctx, s.next.ImportResourceState, req)
}

func (s downgraded) MoveResourceState(ctx context.Context, req *v5.MoveResourceStateRequest) (*v5.MoveResourceStateResponse, error) {
	return forward[v5.MoveResourceStateResponse](ctx, s.next.MoveResourceState, req)
}

func (s downgraded) GenerateResourceConfig(ctx context.Context, req *v5.GenerateResourceConfigRequest) (*v5.GenerateResourceConfigResponse, error) {
	return forward[v5.GenerateResourceConfigResponse](ctx, s.next.GenerateResourceConfig, req)
}

func (s downgraded) ValidateDataSourceConfig(ctx context.Context, req *v5.ValidateDataSourceConfigRequest) (*v5.ValidateDataSourceConfigResponse, error) {
	return forward[v5.ValidateDataSourceConfigResponse](ctx, s.next.ValidateDataResourceConfig, req)
}

func (s downgraded) ReadDataSource(ctx context.Context, req *v5.ReadDataSourceRequest) (*v5.ReadDataSourceResponse, error) {
	return forward[v5.ReadDataSourceResponse](ctx, s.next.ReadDataSource, req)
}

func (s downgraded) GetFunctions(ctx context.Context, req *v5.GetFunctionsRequest) (*v5.GetFunctionsResponse, error) {
	return forward[v5.GetFunctionsResponse](ctx, s.next.GetFunctions, req)
}

func (s downgraded) CallFunction(ctx context.Context, req *v5.CallFunctionRequest) (*v5.CallFunctionResponse, error) {
	return forward[v5.CallFunctionResponse](ctx, s.next.CallFunction, req)
}

func (s downgraded) ValidateEphemeralResourceConfig(ctx context.Context, req *v5.ValidateEphemeralResourceConfigRequest) (*v5.ValidateEphemeralResourceConfigResponse, error) {
	return forward[v5.ValidateEphemeralResourceConfigResponse](ctx, s.next.ValidateEphemeralResourceConfig, req)
}

func (s downgraded) OpenEphemeralResource(ctx context.Context, req *v5.OpenEphemeralResourceRequest) (*v5.OpenEphemeralResourceResponse, error) {
	return forward[v5.OpenEphemeralResourceResponse](ctx, s.next.OpenEphemeralResource, req)
}

func (s downgraded) RenewEphemeralResource(ctx context.Context, req *v5.RenewEphemeralResourceRequest) (*v5.RenewEphemeralResourceResponse, error) {
	return forward[v5.RenewEphemeralResourceResponse](ctx, s.next.RenewEphemeralResource, req)
}

func (s downgraded) CloseEphemeralResource(ctx context.Context, req *v5.CloseEphemeralResourceRequest) (*v5.CloseEphemeralResourceResponse, error) {
	return forward[v5.CloseEphemeralResourceResponse](ctx, s.next.CloseEphemeralResource, req)
}

func (s downgraded) ValidateListResourceConfig(ctx context.Context, req *v5.ValidateListResourceConfigRequest) (*v5.ValidateListResourceConfigResponse, error) {
	return forward[v5.ValidateListResourceConfigResponse](ctx, optional(s.next, v6.ListResourceServer.ValidateListResourceConfig), req)
}

func (s downgraded) ListResource(ctx context.Context, req *v5.ListResourceRequest) (*v5.ListResourceServerStream, error) {
	return forward[v5.ListResourceServerStream](ctx, optional(s.next, v6.ListResourceServer.ListResource), req)
}

func (s downgraded) ValidateActionConfig(ctx context.Context, req *v5.ValidateActionConfigRequest) (*v5.ValidateActionConfigResponse, error) {
	return forward[v5.ValidateActionConfigResponse](ctx, optional(s.next, v6.ActionServer.ValidateActionConfig), req)
}

func (s downgraded) PlanAction(ctx context.Context, req *v5.PlanActionRequest) (*v5.PlanActionResponse, error) {
	return forward[v5.PlanActionResponse](ctx, optional(s.next, v6.ActionServer.PlanAction), req)
}

func (s downgraded) InvokeAction(ctx context.Context, req *v5.InvokeActionRequest) (*v5.InvokeActionServerStream, error) {
	return forward[v5.InvokeActionServerStream](ctx, optional(s.next, v6.ActionServer.InvokeAction), req)
}
