package providerserver_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
)

type upgraded struct {
	thing
	state    map[int64]resource.StateUpgrader
	identity map[int64]resource.IdentityUpgrader
}

func (r upgraded) UpgradeState(context.Context) map[int64]resource.StateUpgrader { return r.state }

func (r upgraded) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	return r.identity
}

func identityNamed(version int64, name string) schema.Schema {
	return schema.Schema{Version: version, Attributes: map[string]schema.Attribute{name: schema.StringAttribute{RequiredForImport: true}}}
}

func (upgraded) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema = identityNamed(3, "name")
}

// rename upgrades a state whose only attribute has changed its name, and signs the value.
func rename(from, to string, chain bool) resource.StateUpgrader {
	prior := stringsNamed(0, from)
	return resource.StateUpgrader{
		PriorSchema: &prior, Chain: chain,
		StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			var value string
			resp.Diagnostics.Append(req.State.GetAttribute(ctx, path.Root(from), &value)...)
			resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root(to), value+"-"+to)...)
		},
	}
}

func TestStateUpgrades(t *testing.T) {
	type upgraders = map[int64]resource.StateUpgrader
	doing := func(step resource.StateUpgrader, do func(*resource.UpgradeStateResponse)) resource.StateUpgrader {
		step.StateUpgrader = func(_ context.Context, _ resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) { do(resp) }
		return step
	}
	ab, bc, cd := rename("a", "b", true), rename("b", "c", true), rename("c", "d", true)
	const cannot = "Unable to Upgrade Resource State"
	current := stringsNamed(3, "d")
	for _, tc := range []struct {
		name                string
		upgraders           upgraders
		version             int64
		stored, want, title string
	}{
		{"a whole chain", upgraders{0: ab, 1: bc, 2: cd}, 0, `{"a":"x"}`, `{"d":"x-b-c-d"}`, ""},
		{"the end of a chain", upgraders{0: ab, 1: bc, 2: cd}, 2, `{"c":"x"}`, `{"d":"x-d"}`, ""},
		{"a chain into a direct upgrader", upgraders{0: ab, 1: rename("b", "d", false)}, 0, `{"a":"x"}`, `{"d":"x-b-d"}`, ""},
		{"no chain unless asked for", upgraders{0: rename("a", "d", false), 1: bc}, 0, `{"a":"x"}`, `{"d":"x-d"}`, ""},
		{"an encoded link", upgraders{1: doing(bc, func(r *resource.UpgradeStateResponse) { r.DynamicValue = fromJSON(`{"c":"y"}`) }), 2: cd},
			1, `{"b":"x"}`, `{"d":"y-d"}`, ""},
		{"the current version", nil, 3, `{"d":"x","dropped":1}`, `{"d":"x"}`, ""},
		{"a gap", upgraders{0: ab, 2: cd}, 0, `{"a":"x"}`, "", cannot},
		{"a later version", upgraders{0: ab}, 4, `{"a":"x"}`, "", cannot},
		{"a link that fails", upgraders{0: ab, 1: doing(bc, func(r *resource.UpgradeStateResponse) { r.Diagnostics.AddError("No", "") }), 2: cd},
			0, `{"a":"x"}`, "", "No"},
		{"a link that does nothing", upgraders{1: doing(bc, func(*resource.UpgradeStateResponse) {}), 2: cd}, 1, `{"b":"x"}`, "", "Missing Upgraded Resource State"},
		{"an upgrader that removes", upgraders{2: doing(cd, func(r *resource.UpgradeStateResponse) { r.State.RemoveResource(context.Background()) })},
			2, `{"c":"x"}`, "", "Missing Upgraded Resource State"},
		{"a misfit", upgraders{2: cd}, 2, `{"c":[]}`, "", "Unable to Read Previously Saved State for UpgradeResourceState"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			eachProtocol(t, catalog{resource: &upgraded{thing: thing{schema: current}, state: tc.upgraders}}, func(t *testing.T, s server) {
				resp := must(s.UpgradeResourceState(t.Context(), &tfprotov6.UpgradeResourceStateRequest{
					TypeName: typeName, Version: tc.version, RawState: &tfprotov6.RawState{JSON: []byte(tc.stored)},
				}))
				wantTitle(t, resp.Diagnostics, tc.title)
				want(t, "state", shown(resp.UpgradedState, typeOf(current)), tc.want)
			})
		})
	}
}

func TestIdentityUpgrades(t *testing.T) {
	prior := identityNamed(0, "key")
	r := &upgraded{identity: map[int64]resource.IdentityUpgrader{
		0: {PriorSchema: &prior, IdentityUpgrader: func(ctx context.Context, req resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
			var key string
			resp.Diagnostics.Append(req.Identity.GetAttribute(ctx, path.Root("key"), &key)...)
			resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("name"), key)...)
		}},
		1: {IdentityUpgrader: func(context.Context, resource.UpgradeIdentityRequest, *resource.UpgradeIdentityResponse) {}},
	}}
	for _, tc := range []struct {
		name                string
		version             int64
		stored, want, title string
	}{
		{"by its upgrader", 0, `{"key":"x"}`, `{"name":"x"}`, ""},
		{"a state from before identities", 0, "", "null", ""},
		{"a misfit", 0, `{"key":[]}`, "", "Unable to Read Previously Saved Identity for UpgradeResourceIdentity"},
		{"an upgrader that does nothing", 1, `{}`, "", "Missing Upgraded Resource Identity"},
		{"no upgrader", 2, `{}`, "", "Unable to Upgrade Resource Identity"},
		{"the current version", 3, `{}`, "", "Unexpected Identity Upgrade Request"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			eachProtocol(t, catalog{resource: r}, func(t *testing.T, s server) {
				resp := must(s.UpgradeResourceIdentity(t.Context(), &tfprotov6.UpgradeResourceIdentityRequest{
					TypeName: typeName, Version: tc.version, RawIdentity: &tfprotov6.RawState{JSON: []byte(tc.stored)},
				}))
				wantTitle(t, resp.Diagnostics, tc.title)
				got := ""
				if resp.UpgradedIdentity != nil {
					got = shown(resp.UpgradedIdentity.IdentityData, typeOf(identityNamed(3, "name")))
				}
				want(t, "identity", got, tc.want)
			})
		})
	}
}
