package safety_test

import (
	"context"
	"slices"
	"strings"

	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Each secret holds marker, but for a number, which is pin. Those in a resource's
// configuration and state differ from those that configure the provider and the store.
const (
	marker = "S3CRET"
	pin    = "80417753"

	secrets = `"password": "pw-S3CRET \"ü\" <\\\n", "pin": 80417753, "keys": ["key-S3CRET"], "vault": {"k": ["vault-S3CRET"]},
		"blob": {"type": ["object", {"k": ["tuple", ["string"]]}], "value": {"k": ["blob-S3CRET"]}},
		"login": {"user": "ann", "pass": "login-S3CRET"}, "member": [{"user": "bob", "pass": "member-S3CRET"}]`
	common  = `"custom": "custom", "ruled": "ruled", "size": 1, "tags": {"a": "b"}, ` + secrets
	config  = `{"token": "token-S3CRET", ` + common + `}`
	planned = `{"id": "made", "note": "default", ` + common + `}`
	prior   = `{"id": "made", "note": "old", ` + common + `}`

	providerSecret, storeSecret = "provider-S3CRET", "store-S3CRET"
)

var (
	thingType    = new(probe).schema("resource").Type().TerraformType(context.Background())
	priorValue   = value(prior)
	identityType = identitySchema().Type().TerraformType(context.Background())
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func parse(t tftypes.Type, text string) tftypes.Value {
	return must((&v6.RawState{JSON: []byte(text)}).Unmarshal(t))
}

func pack(t tftypes.Type, v tftypes.Value) *v6.DynamicValue {
	packed := must(v6.NewDynamicValue(t, v))
	return &packed
}

func value(text string) tftypes.Value     { return parse(thingType, text) }
func packed(text string) *v6.DynamicValue { return pack(thingType, value(text)) }
func stored(text string) *v6.RawState     { return &v6.RawState{JSON: []byte(text)} }

// rpc is a valid request. Its name is that of the method, and then of the variant.
type rpc struct {
	name    string
	request any // the protocol's requests share no interface
}

func (r rpc) method() string { method, _, _ := strings.Cut(r.name, "/"); return method }

func find(name string) rpc {
	return rpcs[slices.IndexFunc(rpcs, func(r rpc) bool { return r.name == name })]
}

var rpcs = func() []rpc {
	const name = typeName
	cfg, plan, state, null := packed(config), packed(planned), packed(prior), packed("null")
	id := &v6.ResourceIdentityData{IdentityData: pack(identityType, parse(identityType, `{"id": "made"}`))}
	meta, private := &v6.DynamicValue{JSON: []byte(`{"module": "m"}`)}, []byte("{}")
	apply := func(config, from, to *v6.DynamicValue, id *v6.ResourceIdentityData) *v6.ApplyResourceChangeRequest {
		return &v6.ApplyResourceChangeRequest{TypeName: name, Config: config, PriorState: from, PlannedState: to, PlannedIdentity: id, PlannedPrivate: private, ProviderMeta: meta}
	}
	propose := func(config, from, to *v6.DynamicValue) *v6.PlanResourceChangeRequest {
		return &v6.PlanResourceChangeRequest{TypeName: name, Config: config, PriorState: from, ProposedNewState: to, PriorIdentity: id, PriorPrivate: private, ProviderMeta: meta}
	}
	rotated := packed(strings.ReplaceAll(config, "-"+marker, "2-"+marker))
	return []rpc{
		{"GetMetadata", &v6.GetMetadataRequest{}},
		{"GetProviderSchema", &v6.GetProviderSchemaRequest{}},
		{"GetResourceIdentitySchemas", &v6.GetResourceIdentitySchemasRequest{}},
		{"GetFunctions", &v6.GetFunctionsRequest{}},
		{"ValidateProviderConfig", &v6.ValidateProviderConfigRequest{Config: cfg}},
		{"ConfigureProvider", &v6.ConfigureProviderRequest{Config: packed(`{"password": "` + providerSecret + `"}`)}},
		{"ValidateResourceConfig", &v6.ValidateResourceConfigRequest{
			TypeName: name, Config: cfg, ClientCapabilities: &v6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
		}},
		{"PlanResourceChange/create", propose(cfg, null, cfg)},
		{"PlanResourceChange/update", propose(rotated, state, rotated)},
		{"PlanResourceChange/destroy", propose(null, state, null)},
		{"ApplyResourceChange/create", apply(cfg, null, plan, nil)},
		{"ApplyResourceChange/update", apply(cfg, state, plan, id)},
		{"ApplyResourceChange/delete", apply(null, state, null, id)},
		{"ReadResource", &v6.ReadResourceRequest{TypeName: name, CurrentState: state, CurrentIdentity: id, Private: private, ProviderMeta: meta}},
		{"ImportResourceState", &v6.ImportResourceStateRequest{TypeName: name, Identity: id}},
		{"GenerateResourceConfig", &v6.GenerateResourceConfigRequest{TypeName: name, State: state}},
		{"UpgradeResourceState/raw", &v6.UpgradeResourceStateRequest{TypeName: name, RawState: stored(prior)}},
		{"UpgradeResourceState/typed", &v6.UpgradeResourceStateRequest{TypeName: name, Version: 1, RawState: stored(prior)}},
		{"UpgradeResourceState/current", &v6.UpgradeResourceStateRequest{TypeName: name, Version: 2, RawState: stored(prior)}},
		{"UpgradeResourceIdentity", &v6.UpgradeResourceIdentityRequest{TypeName: name, RawIdentity: stored(`{"id": "made"}`)}},
		{"MoveResourceState", &v6.MoveResourceStateRequest{TargetTypeName: name, SourceState: stored(prior), SourcePrivate: private}},
		{"ValidateDataResourceConfig", &v6.ValidateDataResourceConfigRequest{TypeName: name, Config: cfg}},
		{"ReadDataSource", &v6.ReadDataSourceRequest{TypeName: name, Config: cfg, ProviderMeta: meta}},
		{"ValidateEphemeralResourceConfig", &v6.ValidateEphemeralResourceConfigRequest{TypeName: name, Config: cfg}},
		{"OpenEphemeralResource", &v6.OpenEphemeralResourceRequest{TypeName: name, Config: cfg}},
		{"RenewEphemeralResource", &v6.RenewEphemeralResourceRequest{TypeName: name, Private: private}},
		{"CloseEphemeralResource", &v6.CloseEphemeralResourceRequest{TypeName: name, Private: private}},
		{"CallFunction", &v6.CallFunctionRequest{Name: name, Arguments: []*v6.DynamicValue{{JSON: []byte(`"text"`)}}}},
		{"ValidateListResourceConfig", &v6.ValidateListResourceConfigRequest{TypeName: name, Config: cfg}},
		{"ListResource", &v6.ListResourceRequest{TypeName: name, Config: cfg}},
		{"ValidateActionConfig", &v6.ValidateActionConfigRequest{ActionType: name, Config: cfg}},
		{"PlanAction", &v6.PlanActionRequest{ActionType: name, Config: cfg}},
		{"InvokeAction", &v6.InvokeActionRequest{ActionType: name, Config: cfg}},
		{"ValidateStateStoreConfig", &v6.ValidateStateStoreConfigRequest{TypeName: name, Config: cfg}},
		{"ConfigureStateStore", &v6.ConfigureStateStoreRequest{TypeName: name, Config: packed(`{"password": "` + storeSecret + `"}`)}},
		{"GetStates", &v6.GetStatesRequest{TypeName: name}},
		{"DeleteState", &v6.DeleteStateRequest{TypeName: name, StateID: "default"}},
		{"LockState", &v6.LockStateRequest{TypeName: name, StateID: "default"}},
		{"UnlockState", &v6.UnlockStateRequest{TypeName: name, StateID: "default"}},
		{"ReadStateBytes", &v6.ReadStateBytesRequest{TypeName: name, StateID: "default"}},
		{"WriteStateBytes", &v6.WriteStateBytesStream{Chunks: func(yield func(*v6.WriteStateBytesChunk, []*v6.Diagnostic) bool) {
			yield(wholeState, nil)
		}}},
	}
}()

var wholeState = &v6.WriteStateBytesChunk{
	Meta:           &v6.WriteStateChunkMeta{TypeName: typeName, StateID: "default"},
	StateByteChunk: v6.StateByteChunk{Bytes: []byte("{}"), TotalLength: 2},
}
