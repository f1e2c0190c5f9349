package proto5_test

import (
	"context"

	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// recorder keeps the request of any RPC and gives a prepared answer.
type recorder struct {
	request, response any
	err               error
}

func answer[Response any](r *recorder, req any) (*Response, error) {
	r.request = req
	resp, _ := r.response.(*Response)
	return resp, r.err
}

func (r *recorder) GetMetadata(_ context.Context, req *v6.GetMetadataRequest) (*v6.GetMetadataResponse, error) {
	return answer[v6.GetMetadataResponse](r, req)
}

func (r *recorder) GetProviderSchema(_ context.Context, req *v6.GetProviderSchemaRequest) (*v6.GetProviderSchemaResponse, error) {
	return answer[v6.GetProviderSchemaResponse](r, req)
}

func (r *recorder) GetResourceIdentitySchemas(_ context.Context, req *v6.GetResourceIdentitySchemasRequest) (*v6.GetResourceIdentitySchemasResponse, error) {
	return answer[v6.GetResourceIdentitySchemasResponse](r, req)
}

func (r *recorder) ValidateProviderConfig(_ context.Context, req *v6.ValidateProviderConfigRequest) (*v6.ValidateProviderConfigResponse, error) {
	return answer[v6.ValidateProviderConfigResponse](r, req)
}

func (r *recorder) ConfigureProvider(_ context.Context, req *v6.ConfigureProviderRequest) (*v6.ConfigureProviderResponse, error) {
	return answer[v6.ConfigureProviderResponse](r, req)
}

func (r *recorder) StopProvider(_ context.Context, req *v6.StopProviderRequest) (*v6.StopProviderResponse, error) {
	return answer[v6.StopProviderResponse](r, req)
}

func (r *recorder) ValidateResourceConfig(_ context.Context, req *v6.ValidateResourceConfigRequest) (*v6.ValidateResourceConfigResponse, error) {
	return answer[v6.ValidateResourceConfigResponse](r, req)
}

func (r *recorder) UpgradeResourceState(_ context.Context, req *v6.UpgradeResourceStateRequest) (*v6.UpgradeResourceStateResponse, error) {
	return answer[v6.UpgradeResourceStateResponse](r, req)
}

func (r *recorder) UpgradeResourceIdentity(_ context.Context, req *v6.UpgradeResourceIdentityRequest) (*v6.UpgradeResourceIdentityResponse, error) {
	return answer[v6.UpgradeResourceIdentityResponse](r, req)
}

func (r *recorder) ReadResource(_ context.Context, req *v6.ReadResourceRequest) (*v6.ReadResourceResponse, error) {
	return answer[v6.ReadResourceResponse](r, req)
}

func (r *recorder) PlanResourceChange(_ context.Context, req *v6.PlanResourceChangeRequest) (*v6.PlanResourceChangeResponse, error) {
	return answer[v6.PlanResourceChangeResponse](r, req)
}

func (r *recorder) ApplyResourceChange(_ context.Context, req *v6.ApplyResourceChangeRequest) (*v6.ApplyResourceChangeResponse, error) {
	return answer[v6.ApplyResourceChangeResponse](r, req)
}

func (r *recorder) ImportResourceState(_ context.Context, req *v6.ImportResourceStateRequest) (*v6.ImportResourceStateResponse, error) {
	return answer[v6.ImportResourceStateResponse](r, req)
}

func (r *recorder) MoveResourceState(_ context.Context, req *v6.MoveResourceStateRequest) (*v6.MoveResourceStateResponse, error) {
	return answer[v6.MoveResourceStateResponse](r, req)
}

func (r *recorder) GenerateResourceConfig(_ context.Context, req *v6.GenerateResourceConfigRequest) (*v6.GenerateResourceConfigResponse, error) {
	return answer[v6.GenerateResourceConfigResponse](r, req)
}

func (r *recorder) ValidateDataResourceConfig(_ context.Context, req *v6.ValidateDataResourceConfigRequest) (*v6.ValidateDataResourceConfigResponse, error) {
	return answer[v6.ValidateDataResourceConfigResponse](r, req)
}

func (r *recorder) ReadDataSource(_ context.Context, req *v6.ReadDataSourceRequest) (*v6.ReadDataSourceResponse, error) {
	return answer[v6.ReadDataSourceResponse](r, req)
}

func (r *recorder) GetFunctions(_ context.Context, req *v6.GetFunctionsRequest) (*v6.GetFunctionsResponse, error) {
	return answer[v6.GetFunctionsResponse](r, req)
}

func (r *recorder) CallFunction(_ context.Context, req *v6.CallFunctionRequest) (*v6.CallFunctionResponse, error) {
	return answer[v6.CallFunctionResponse](r, req)
}

func (r *recorder) ValidateEphemeralResourceConfig(_ context.Context, req *v6.ValidateEphemeralResourceConfigRequest) (*v6.ValidateEphemeralResourceConfigResponse, error) {
	return answer[v6.ValidateEphemeralResourceConfigResponse](r, req)
}

func (r *recorder) OpenEphemeralResource(_ context.Context, req *v6.OpenEphemeralResourceRequest) (*v6.OpenEphemeralResourceResponse, error) {
	return answer[v6.OpenEphemeralResourceResponse](r, req)
}

func (r *recorder) RenewEphemeralResource(_ context.Context, req *v6.RenewEphemeralResourceRequest) (*v6.RenewEphemeralResourceResponse, error) {
	return answer[v6.RenewEphemeralResourceResponse](r, req)
}

func (r *recorder) CloseEphemeralResource(_ context.Context, req *v6.CloseEphemeralResourceRequest) (*v6.CloseEphemeralResourceResponse, error) {
	return answer[v6.CloseEphemeralResourceResponse](r, req)
}

func (r *recorder) ValidateListResourceConfig(_ context.Context, req *v6.ValidateListResourceConfigRequest) (*v6.ValidateListResourceConfigResponse, error) {
	return answer[v6.ValidateListResourceConfigResponse](r, req)
}

func (r *recorder) ListResource(_ context.Context, req *v6.ListResourceRequest) (*v6.ListResourceServerStream, error) {
	return answer[v6.ListResourceServerStream](r, req)
}

func (r *recorder) ValidateActionConfig(_ context.Context, req *v6.ValidateActionConfigRequest) (*v6.ValidateActionConfigResponse, error) {
	return answer[v6.ValidateActionConfigResponse](r, req)
}

func (r *recorder) PlanAction(_ context.Context, req *v6.PlanActionRequest) (*v6.PlanActionResponse, error) {
	return answer[v6.PlanActionResponse](r, req)
}

func (r *recorder) InvokeAction(_ context.Context, req *v6.InvokeActionRequest) (*v6.InvokeActionServerStream, error) {
	return answer[v6.InvokeActionServerStream](r, req)
}
