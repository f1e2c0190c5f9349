package providerserver_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
)

// Each of these defers for a reason of its own, if the client allows it.
type (
	lateResource   struct{ thing }
	lateDataSource struct{}
	lateEphemeral  struct{}
	lateAction     struct{ action.Action }
)

var lateSchema = stringsNamed(0, "name")

func ifAllowed[D any](allowed bool, deferred D) *D {
	if !allowed {
		return nil
	}
	return &deferred
}

var absent = resource.Deferred{Reason: resource.DeferredReasonAbsentPrereq}

func (lateResource) Read(_ context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Deferred = ifAllowed(req.ClientCapabilities.DeferralAllowed, absent)
}

func (lateResource) ModifyPlan(_ context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	resp.Deferred = ifAllowed(req.ClientCapabilities.DeferralAllowed, absent)
}

func (lateResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
	resp.Deferred = ifAllowed(req.ClientCapabilities.DeferralAllowed, absent)
}

func (lateDataSource) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = typeName
}

func (lateDataSource) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	resp.Schema = lateSchema
}

func (lateDataSource) Read(_ context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.Deferred = ifAllowed(req.ClientCapabilities.DeferralAllowed, datasource.Deferred{Reason: datasource.DeferredReasonAbsentPrereq})
}

func (lateEphemeral) Metadata(_ context.Context, _ ephemeral.MetadataRequest, resp *ephemeral.MetadataResponse) {
	resp.TypeName = typeName
}

func (lateEphemeral) Schema(_ context.Context, _ ephemeral.SchemaRequest, resp *ephemeral.SchemaResponse) {
	resp.Schema = lateSchema
}

func (lateEphemeral) Open(_ context.Context, req ephemeral.OpenRequest, resp *ephemeral.OpenResponse) {
	resp.Deferred = ifAllowed(req.ClientCapabilities.DeferralAllowed, ephemeral.Deferred{Reason: ephemeral.DeferredReasonAbsentPrereq})
}

func (lateAction) Metadata(_ context.Context, _ action.MetadataRequest, resp *action.MetadataResponse) {
	resp.TypeName = typeName
}

func (lateAction) Schema(_ context.Context, _ action.SchemaRequest, resp *action.SchemaResponse) {
	resp.Schema = lateSchema
}

func (lateAction) ModifyPlan(_ context.Context, req action.ModifyPlanRequest, resp *action.ModifyPlanResponse) {
	resp.Deferred = ifAllowed(req.ClientCapabilities.DeferralAllowed, action.Deferred{Reason: action.DeferredReasonAbsentPrereq})
}

func configure(t *testing.T, s server, allowed bool) []*tfprotov6.Diagnostic {
	t.Helper()
	return must(s.ConfigureProvider(t.Context(), &tfprotov6.ConfigureProviderRequest{
		Config: fromJSON("{}"), ClientCapabilities: &tfprotov6.ConfigureProviderClientCapabilities{DeferralAllowed: allowed},
	})).Diagnostics
}

func TestDeferral(t *testing.T) {
	const known = `{"name":"a"}`
	own := &tfprotov6.Deferred{Reason: tfprotov6.DeferredReasonAbsentPrereq}
	providers := &tfprotov6.Deferred{Reason: tfprotov6.DeferredReasonProviderConfigUnknown}
	for _, tc := range []struct {
		name                      string
		allowed, provider, modify bool
		plan, rest                *tfprotov6.Deferred
		fetched                   string // by an import, a data source or an ephemeral resource
	}{
		{name: "not allowed", fetched: known},
		{name: "by each member", allowed: true, plan: own, rest: own, fetched: known},
		{name: "by the provider", allowed: true, provider: true, plan: providers, rest: providers, fetched: "unknown"},
		{name: "by the provider, but planning runs", allowed: true, provider: true, modify: true, plan: own, rest: providers, fetched: "unknown"},
	} {
		r := &lateResource{thing{schema: lateSchema}}
		r.behavior.ProviderDeferred.EnablePlanModification = tc.modify
		p := catalog{defers: tc.provider, resource: r, dataSource: lateDataSource{}, ephemeral: lateEphemeral{}, action: lateAction{}}
		t.Run(tc.name, func(t *testing.T) {
			eachProtocol(t, p, func(t *testing.T, s server) {
				ctx, value, typ := t.Context(), fromJSON(known), typeOf(lateSchema)
				wantTitle(t, configure(t, s, tc.allowed), "")

				read := must(s.ReadResource(ctx, &tfprotov6.ReadResourceRequest{
					TypeName: typeName, CurrentState: value, Private: []byte(`{"k":"MQ=="}`),
					ClientCapabilities: &tfprotov6.ReadResourceClientCapabilities{DeferralAllowed: tc.allowed},
				}))
				want(t, "read", read.Deferred, tc.rest)
				want(t, "read state", shown(read.NewState, typ)+string(read.Private), known+`{"k":"MQ=="}`)

				plan := must(s.PlanResourceChange(ctx, &tfprotov6.PlanResourceChangeRequest{
					TypeName: typeName, Config: value, ProposedNewState: value, PriorState: fromJSON("null"),
					ClientCapabilities: &tfprotov6.PlanResourceChangeClientCapabilities{DeferralAllowed: tc.allowed},
				}))
				want(t, "plan", plan.Deferred, tc.plan)
				want(t, "planned state", shown(plan.PlannedState, typ), known)

				imported := must(s.ImportResourceState(ctx, &tfprotov6.ImportResourceStateRequest{
					TypeName: typeName, ID: "a", ClientCapabilities: &tfprotov6.ImportResourceStateClientCapabilities{DeferralAllowed: tc.allowed},
				}))
				want(t, "import", imported.Deferred, tc.rest)
				want(t, "imported state", shown(imported.ImportedResources[0].State, typ), tc.fetched)

				data := must(s.ReadDataSource(ctx, &tfprotov6.ReadDataSourceRequest{
					TypeName: typeName, Config: value, ClientCapabilities: &tfprotov6.ReadDataSourceClientCapabilities{DeferralAllowed: tc.allowed},
				}))
				want(t, "data source", data.Deferred, tc.rest)
				want(t, "data", shown(data.State, typ), tc.fetched)

				opened := must(s.OpenEphemeralResource(ctx, &tfprotov6.OpenEphemeralResourceRequest{
					TypeName: typeName, Config: value, ClientCapabilities: &tfprotov6.OpenEphemeralResourceClientCapabilities{DeferralAllowed: tc.allowed},
				}))
				want(t, "ephemeral resource", opened.Deferred, tc.rest)
				want(t, "ephemeral result", shown(opened.Result, typ), tc.fetched)

				want(t, "action", must(s.PlanAction(ctx, &tfprotov6.PlanActionRequest{
					ActionType: typeName, Config: value, ClientCapabilities: &tfprotov6.PlanActionClientCapabilities{DeferralAllowed: tc.allowed},
				})).Deferred, tc.rest)
			})
		})
	}
}

func TestProviderDefersOnlyIfAllowed(t *testing.T) {
	eachProtocol(t, catalog{defers: true}, func(t *testing.T, s server) {
		wantTitle(t, configure(t, s, false), "Invalid Deferred Provider Response")
	})
}
