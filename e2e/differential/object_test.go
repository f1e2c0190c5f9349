package differential_test

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// object is one resource instance, kept as core keeps it between calls.
type object struct {
	*pair
	shape
	name     string
	version  int64
	root     field
	state    cty.Value
	private  []byte
	known    *tfprotov6.ResourceIdentityData
	meta     *tfprotov6.DynamicValue
	deferral bool
}

func (p *pair) object(name string) *object {
	s := p.schemas.ResourceSchemas[name]
	o := &object{pair: p, name: name, version: s.Version, root: rootOf(s)}
	o.value, o.state = o.root.typ, cty.NullVal(o.root.typ)
	if identity, ok := p.identities[name]; ok {
		o.identity = typeOf(identity.ValueType())
	}
	return o
}

func (o *object) wire(v cty.Value) *tfprotov6.DynamicValue { return wire(v, o.value) }

func (o *object) identityIn(a answer, key string) *tfprotov6.ResourceIdentityData {
	if v, ok := a.values[key+".IdentityData"]; ok {
		return &tfprotov6.ResourceIdentityData{IdentityData: wire(v, o.identity)}
	}
	return nil
}

// keep stores what a successful call returned under the given keys.
func (o *object) keep(a answer, state, private, identity string) {
	if v, ok := a.values[state]; ok && !a.failed() {
		o.state, o.private, o.known = v, []byte(a.facts[private]), o.identityIn(a, identity)
	}
}

func (o *object) validate(config cty.Value, writeOnly bool) {
	o.send("ValidateResourceConfig", tfprotov6.ValidateResourceConfigRequest{
		TypeName: o.name, Config: o.wire(config),
		ClientCapabilities: &tfprotov6.ValidateResourceConfigClientCapabilities{WriteOnlyAttributesAllowed: writeOnly},
	}, o.shape)
}

func (o *object) plan(config cty.Value) answer {
	return o.send("PlanResourceChange", tfprotov6.PlanResourceChangeRequest{
		TypeName: o.name, Config: o.wire(config), PriorState: o.wire(o.state), ProposedNewState: o.wire(o.root.propose(o.state, config)),
		PriorPrivate: o.private, PriorIdentity: o.known, ProviderMeta: o.meta,
		ClientCapabilities: &tfprotov6.PlanResourceChangeClientCapabilities{DeferralAllowed: o.deferral},
	}, o.shape)
}

// apply plans config and carries the plan out. It never replaces, so identities can be seen to change.
func (o *object) apply(config cty.Value) {
	plan := o.plan(config)
	if plan.failed() || plan.values["PlannedState"].RawEquals(o.state) {
		return
	}
	o.keep(o.send("ApplyResourceChange", tfprotov6.ApplyResourceChangeRequest{
		TypeName: o.name, Config: o.wire(config), PriorState: o.wire(o.state), PlannedState: o.wire(plan.values["PlannedState"]),
		PlannedPrivate: []byte(plan.facts["PlannedPrivate"]), PlannedIdentity: o.identityIn(plan, "PlannedIdentity"), ProviderMeta: o.meta,
	}, o.shape), "NewState", "Private", "NewIdentity")
}

func (o *object) read() {
	o.keep(o.send("ReadResource", tfprotov6.ReadResourceRequest{
		TypeName: o.name, CurrentState: o.wire(o.state), Private: o.private, CurrentIdentity: o.known, ProviderMeta: o.meta,
		ClientCapabilities: &tfprotov6.ReadResourceClientCapabilities{DeferralAllowed: o.deferral},
	}, o.shape), "NewState", "Private", "NewIdentity")
}

func (o *object) upgrade(version int64, raw tfprotov6.RawState) answer {
	return o.send("UpgradeResourceState", tfprotov6.UpgradeResourceStateRequest{TypeName: o.name, Version: version, RawState: &raw}, o.shape)
}

// refresh takes the state through the JSON of a state file, then reads.
func (o *object) refresh() {
	o.state = o.upgrade(o.version, tfprotov6.RawState{JSON: must(ctyjson.Marshal(o.state, o.value))}).values["UpgradedState"]
	o.read()
}

func (o *object) importBy(id string, identity *tfprotov6.ResourceIdentityData) {
	o.keep(o.send("ImportResourceState", tfprotov6.ImportResourceStateRequest{
		TypeName: o.name, ID: id, Identity: identity,
		ClientCapabilities: &tfprotov6.ImportResourceStateClientCapabilities{DeferralAllowed: o.deferral},
	}, o.shape), "ImportedResources[0].State", "ImportedResources[0].Private", "ImportedResources[0].Identity")
}
