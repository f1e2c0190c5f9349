package providerserver_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
)

var loginIdentity = schema.Schema{Attributes: map[string]schema.Attribute{
	"login": schema.StringAttribute{RequiredForImport: true, Semantic: semantic.IgnoreCase{}},
}}

// identified sets the login that its API gives in each operation: none if that is nil, and null if it is empty.
type identified struct {
	thing
	login *string
}

func (identified) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = loginIdentity
}

func (r identified) set(ctx context.Context, id *tfsdk.ResourceIdentity) {
	switch {
	case r.login == nil:
	case *r.login == "":
		id.SetAttribute(ctx, path.Root("login"), (*string)(nil))
	default:
		id.SetAttribute(ctx, path.Root("login"), r.login)
	}
}

func (r identified) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	r.set(ctx, resp.Identity)
}

func (r identified) Update(ctx context.Context, _ resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.set(ctx, resp.Identity)
}

func (r identified) ModifyPlan(ctx context.Context, _ resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	r.set(ctx, resp.Identity)
}

func (r identified) ImportState(ctx context.Context, _ resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	r.set(ctx, resp.Identity)
}

func TestIdentityAcrossOperations(t *testing.T) {
	type identity = *tfprotov6.ResourceIdentityData
	state := fromJSON(`{"name": "a"}`)
	operations := map[string]func(server, identity) (identity, []*tfprotov6.Diagnostic){
		"Read": func(s server, id identity) (identity, []*tfprotov6.Diagnostic) {
			resp := must(s.ReadResource(t.Context(), &tfprotov6.ReadResourceRequest{TypeName: typeName, CurrentState: state, CurrentIdentity: id}))
			return resp.NewIdentity, resp.Diagnostics
		},
		"ModifyPlan": func(s server, id identity) (identity, []*tfprotov6.Diagnostic) {
			resp := must(s.PlanResourceChange(t.Context(), &tfprotov6.PlanResourceChangeRequest{
				TypeName: typeName, Config: state, PriorState: state, ProposedNewState: state, PriorIdentity: id,
			}))
			return resp.PlannedIdentity, resp.Diagnostics
		},
		"Update": func(s server, id identity) (identity, []*tfprotov6.Diagnostic) {
			resp := must(s.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
				TypeName: typeName, Config: state, PriorState: state, PlannedState: state, PlannedIdentity: id,
			}))
			return resp.NewIdentity, resp.Diagnostics
		},
		"ImportState": func(s server, id identity) (identity, []*tfprotov6.Diagnostic) {
			resp := must(s.ImportResourceState(t.Context(), &tfprotov6.ImportResourceStateRequest{TypeName: typeName, Identity: id}))
			return resp.ImportedResources[0].Identity, resp.Diagnostics
		},
	}

	const ada, bob = `{"login":"Ada"}`, `{"login":"bob"}`
	respelled, other, cleared := "ADA", "bob", ""
	stored := []string{"Read", "ModifyPlan", "Update"}
	for _, test := range []struct {
		name        string
		in          []string
		mutable     bool
		sent        string
		returned    *string
		want, title string
	}{
		{name: "respelled", in: []string{"Read", "ModifyPlan", "Update", "ImportState"}, sent: ada, returned: &respelled, want: ada},
		{name: "respelled and mutable", in: stored, mutable: true, sent: ada, returned: &respelled, want: ada},
		{name: "another object", in: stored, sent: ada, returned: &other, want: bob, title: "Unexpected Identity Change"},
		{name: "another object and mutable", in: stored, mutable: true, sent: ada, returned: &other, want: bob},
		{name: "left alone", in: stored, sent: ada, want: ada},
		{name: "neither sent nor set", in: stored, want: "null"},
		{name: "set for the first time", in: stored, returned: &other, want: bob},
		{name: "lost", in: []string{"Read"}, mutable: true, sent: ada, returned: &cleared, want: `{"login":null}`, title: "Missing Resource Identity After Read"},
		{name: "lost", in: []string{"Update"}, mutable: true, sent: ada, returned: &cleared, want: `{"login":null}`, title: "Missing Resource Identity After Update"},
	} {
		r := identified{thing{schema: stringsNamed(0, "name"), behavior: resource.ResourceBehavior{MutableIdentity: test.mutable}}, test.returned}
		var sent identity
		if test.sent != "" {
			sent = &tfprotov6.ResourceIdentityData{IdentityData: fromJSON(test.sent)}
		}
		for _, operation := range test.in {
			t.Run(test.name+" in "+operation, func(t *testing.T) {
				eachProtocol(t, catalog{resource: r}, func(t *testing.T, s server) {
					got, diags := operations[operation](s, sent)
					wantTitle(t, diags, test.title)
					want(t, "identity", shown(got.IdentityData, typeOf(loginIdentity)), test.want)
				})
			})
		}
	}
}
