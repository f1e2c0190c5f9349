package providerserver_test

import (
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/schema"
)

func TestGeneratedConfiguration(t *testing.T) {
	type attributes = map[string]schema.Attribute
	both := schema.StringAttribute{Optional: true, Computed: true}
	rules := schema.NestedBlockObject{Attributes: attributes{"id": both, "uid": schema.StringAttribute{Computed: true}}}
	for _, tc := range []struct {
		name        string
		schema      schema.Schema
		state, want string
	}{
		{"computed", schema.Schema{Attributes: attributes{"id": both, "uid": schema.StringAttribute{Computed: true}, "zone": both}},
			`{"id":"1","uid":"2","zone":"a"}`, `{"id":null,"uid":null,"zone":"a"}`},
		{"a required id", schema.Schema{Attributes: attributes{"id": schema.StringAttribute{Required: true}}}, `{"id":"1"}`, `{"id":"1"}`},
		{"empty strings", schema.Schema{Attributes: attributes{"may": schema.StringAttribute{Optional: true}, "must": schema.StringAttribute{Required: true}}},
			`{"may":"","must":""}`, `{"may":null,"must":""}`},
		{"inside a block", schema.Schema{Blocks: map[string]schema.Block{"rule": schema.ListNestedBlock{NestedObject: rules}}},
			`{"rule":[{"id":"1","uid":"2"}]}`, `{"rule":[{"id":"1","uid":null}]}`},
		{"deprecated", schema.Schema{
			Attributes: attributes{"old": schema.StringAttribute{Optional: true, DeprecationMessage: "Drop it."}},
			Blocks:     map[string]schema.Block{"rule": schema.ListNestedBlock{NestedObject: rules, DeprecationMessage: "Drop it."}},
		}, `{"old":"a","rule":[{"id":"1","uid":"2"}]}`, `{"old":null,"rule":[]}`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			eachProtocol(t, catalog{resource: &thing{schema: tc.schema}}, func(t *testing.T, s server) {
				resp := must(s.GenerateResourceConfig(t.Context(), &tfprotov6.GenerateResourceConfigRequest{TypeName: typeName, State: fromJSON(tc.state)}))
				wantTitle(t, resp.Diagnostics, "")
				want(t, "configuration", shown(resp.Config, typeOf(tc.schema)), tc.want)
			})
		})
	}
}
