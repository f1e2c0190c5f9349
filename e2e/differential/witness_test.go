package differential_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/e2e/differential/witness"
)

// request is a call to the witness.
type request struct {
	method, variant string
	body            any
}

// fields is any request. A method ignores those that it lacks.
type fields map[string]any

func (f fields) with(name string, value any) fields {
	out := maps.Clone(f)
	out[name] = value
	return out
}

var witnessed = shape{typeOf(witness.Object), typeOf(witness.Object)}

func named(name string) *tfprotov6.DynamicValue {
	return wire(cty.ObjectVal(map[string]cty.Value{"name": cty.StringVal(name)}), witnessed.value)
}

// requests makes every call about the member called name, once with all that core may send and
// once with the least.
func requests(protocol int, name string) (all []request) {
	a, null := named("a"), wire(cty.NullVal(witnessed.value), witnessed.value)
	least := fields{
		"TypeName": name, "TargetTypeName": name, "ActionType": name, "Name": name, "Arguments": []any{wire(cty.StringVal("a"), cty.String)},
		"Config": a, "State": a, "CurrentState": a, "PriorState": named("prior"), "ProposedNewState": a, "PlannedState": a,
		"SourceState": rawState(`{"name": "a"}`), "RawState": rawState(`{"name": "a"}`), "RawIdentity": rawState(`{"name": "a"}`), "ID": "a",
	}
	private := []byte(`{"old":"MQ==",".kept":"MQ=="}`)
	most := least.with("ProviderMeta", named("meta")).with("Private", private).with("PriorPrivate", private).with("PlannedPrivate", private).
		with("SourcePrivate", private).with("SourceIdentity", rawState(`{"name": "a"}`)).with("SourceIdentitySchemaVersion", 3).
		with("ClientCapabilities", fields{"DeferralAllowed": true, "WriteOnlyAttributesAllowed": true}).with("IncludeResource", true).
		with("Capabilities", fields{"ChunkSize": 2}).with("StateID", "state").with("LockID", "lock").with("Operation", "apply").with("TerraformVersion", "1.15.0")
	if name == witness.Full {
		id := tfprotov6.ResourceIdentityData{IdentityData: a}
		most = most.with("CurrentIdentity", id).with("PriorIdentity", id).with("PlannedIdentity", id).with("Identity", id).with("ID", "")
	}

	for i, f := range []fields{least.with("Capabilities", fields{"ChunkSize": 8}), most} {
		add := func(methods, variant string, body fields) {
			for method := range strings.FieldsSeq(methods) {
				all = append(all, request{method, []string{"least ", "most "}[i] + variant, body})
			}
		}
		add(`ValidateProviderConfig ConfigureProvider ValidateResourceConfig ReadResource ImportResourceState MoveResourceState
			GenerateResourceConfig OpenEphemeralResource RenewEphemeralResource CloseEphemeralResource`, "", f)
		add("PlanResourceChange ApplyResourceChange", "create", f.with("PriorState", null).with("PriorIdentity", nil))
		add("PlanResourceChange ApplyResourceChange", "update", f)
		add("PlanResourceChange ApplyResourceChange", "destroy", f.with("Config", null).with("ProposedNewState", null).with("PlannedState", null))
		for version := range 4 {
			add("UpgradeResourceState UpgradeResourceIdentity", fmt.Sprint("version ", version), f.with("Version", version))
		}
		if name == witness.Bare {
			continue
		}
		add(`ValidateDataResourceConfig ReadDataSource ValidateEphemeralResourceConfig CallFunction
			ValidateActionConfig PlanAction InvokeAction ValidateListResourceConfig`, "", f)
		for limit := range 3 {
			add("ListResource", fmt.Sprint("limit ", limit), f.with("Limit", limit))
		}
		if protocol == 6 {
			add("ValidateStateStoreConfig ConfigureStateStore GetStates LockState ReadStateBytes UnlockState DeleteState", "", f)
			all = append(all, request{"WriteStateBytes", "", chunks(name, "state", `{"a": 1234}`, []int{8, 2}[i])})
		}
	}
	return all
}

func (p *pair) sendAll(all []request) {
	for _, r := range all {
		p.judge = func(_ string, differences []difference) {
			p.t.Errorf("%s (%s) differs:%v", r.method, r.variant, differences)
		}
		s := witnessed
		if r.method == "CallFunction" {
			s.value = cty.String
		}
		p.send(r.method, r.body, s)
	}
}

func TestProvidersAreCalledAndJudgedAlike(t *testing.T) {
	for _, fault := range witness.Faults {
		for _, protocol := range both {
			for _, name := range []string{witness.Full, witness.Bare} {
				t.Run(fmt.Sprintf("%s/protocol%d/%s", fault, protocol, name), func(t *testing.T) {
					start(t, protocol, fault).sendAll(append([]request{{"GetProviderSchema", "", nil}}, requests(protocol, name)...))
				})
			}
		}
	}
}

func TestBadDeclarationsAreRefusedAlike(t *testing.T) {
	for _, fault := range witness.CatalogFaults() {
		t.Run(fault, func(t *testing.T) {
			for _, method := range []string{"GetMetadata", "GetProviderSchema", "GetResourceIdentitySchemas", "GetFunctions"} {
				start(t, 6, fault).sendAll([]request{{method, "", nil}})
			}
		})
	}
}

func TestBadRequestsAreRefusedAlike(t *testing.T) {
	junk := &tfprotov6.DynamicValue{MsgPack: []byte{0xa1, 'x'}}
	id := tfprotov6.ResourceIdentityData{IdentityData: junk}
	for _, name := range []string{witness.Full, witness.Bare} {
		for field, bad := range map[string][]any{
			"Config": {junk}, "State": {junk, nil}, "CurrentState": {junk, nil}, "PriorState": {junk}, "ProposedNewState": {junk}, "PlannedState": {junk},
			"ProviderMeta": {junk}, "Private": {[]byte("{")}, "PriorPrivate": {[]byte("{")}, "PlannedPrivate": {[]byte("{")}, "SourcePrivate": {[]byte("{")},
			"CurrentIdentity": {id}, "PriorIdentity": {id}, "PlannedIdentity": {id}, "Identity": {id},
			"RawState": {rawState("{"), nil}, "RawIdentity": {rawState("{"), nil}, "SourceState": {rawState("{"), nil},
			"Arguments": {[]any{}, []any{&tfprotov6.DynamicValue{MsgPack: []byte{0x90}}}}, "Capabilities": {nil},
		} {
			for i, value := range bad {
				t.Run(fmt.Sprintf("%s/%s/%d", name, field, i), func(t *testing.T) {
					all := []request{{"GetProviderSchema", "", nil}}
					for _, r := range requests(6, name) {
						if f, ok := r.body.(fields); ok && strings.HasPrefix(r.variant, "least") {
							all = append(all, request{r.method, r.variant, f.with(field, value)})
						}
					}
					start(t, 6, "none").sendAll(all)
				})
			}
		}
	}
}
