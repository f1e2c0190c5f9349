package differential_test

import (
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

func (r round) instance(name string) *object {
	o := r.object(name)
	meta := rootOf(r.schemas.ProviderMeta)
	o.deferral, o.meta = r.deferral, wire(r.g.config(meta), meta.typ)
	return o
}

// lifecycle creates an object, edits it a few times and destroys it.
func lifecycle(name string) func(round) {
	return func(r round) {
		o := r.instance(name)
		o.validate(r.wild(o.root), !r.g.oneIn(4))
		config := r.g.config(o.root)
		for range 4 {
			o.validate(config, true)
			o.plan(blur(config))
			o.apply(config)
			if o.state.IsNull() || !o.state.IsWhollyKnown() {
				return
			}
			o.refresh()
			o.plan(config)
			config = r.g.edit(o.root, config)
		}
		o.send("GenerateResourceConfig", tfprotov6.GenerateResourceConfigRequest{TypeName: name, State: o.wire(o.state)}, o.shape)
		o.apply(cty.NullVal(o.value))
	}
}

func imports(r round) {
	r.instance("broad_item").importBy("a", nil)

	o := r.instance("broad_account")
	if r.g.oneIn(2) {
		o.importBy(pick(r.g, "ada", "gone", ""), nil)
	} else {
		o.importBy("", &tfprotov6.ResourceIdentityData{IdentityData: wire(r.g.value("", o.identity), o.identity)})
	}
	if present(o.state) {
		o.read()
	}
	if present(o.state) {
		r.configure(cty.StringVal("west"), false) // The identity now changes.
		o.read()
	}
}

func rawState(text string) *tfprotov6.RawState { return &tfprotov6.RawState{JSON: []byte(text)} }

func (r round) storedAccount() *tfprotov6.RawState {
	return rawState(pick(r.g,
		`{"id": "a", "name": "a", "size": "12", "tags": {"k": "v"}, "grant": [{"role": "r"}]}`,
		`{"id": "a", "name": "a", "size": 12, "tags": {}, "grant": [], "password": "p"}`,
		`{"id": "a", "grant": null, "dropped": [1]}`,
		`{"id": "a", "grant": [{"role": "r", "dropped": true}]}`,
		`{"id": "a", "size": "many"}`,
		`{"id": "a", "tags": ["not a map"]}`,
		`{"id": `,
		`{}`,
	))
}

func (r round) storedIdentity() *tfprotov6.RawState {
	return rawState(pick(r.g, `{"key": "north/a"}`, `{"key": "a", "dropped": 1}`, `{"key": null}`, `{"key": []}`, `{"name": "a"}`))
}

func upgrades(r round) {
	name := pick(r.g, "broad_account", "broad_account", "broad_account", "broad_item")
	o := r.instance(name)
	o.upgrade(r.g.Int64N(3), *r.storedAccount())
	o.send("UpgradeResourceIdentity", tfprotov6.UpgradeResourceIdentityRequest{
		TypeName: name, Version: r.g.Int64N(3), RawIdentity: r.storedIdentity(),
	}, o.shape)

	o = r.instance("broad_account")
	o.state = r.g.config(o.root)
	o.private = []byte(pick(r.g, "", `{}`, `null`, `{"revision":"NQ=="}`, `{".future":"MQ==","other":"e30="}`,
		`{"schema_version":"1","e2bfb730":{"create":60}}`, `{"revision":"ew=="}`, `{"revision":`, `[]`))
	o.read()
}

func moves(r round) {
	name := pick(r.g, "broad_account", "broad_account", "broad_account", "broad_item")
	r.send("MoveResourceState", tfprotov6.MoveResourceStateRequest{
		SourceProviderAddress: "example.com/test/broad",
		SourceTypeName:        pick(r.g, "broad_legacy", "broad_legacy", "broad_other"),
		SourceState:           r.storedAccount(),
		SourceIdentity:        pick(r.g, nil, r.storedIdentity()),
		SourcePrivate:         []byte(pick(r.g, "", `{"other":"MQ=="}`)),
		TargetTypeName:        name,
	}, r.object(name).shape)
}

func listing(r round) {
	const name = "broad_account"
	config, _ := r.configFor(r.schemas.ListResourceSchemas[name])
	r.send("ValidateListResourceConfig", tfprotov6.ValidateListResourceConfigRequest{TypeName: name, Config: config}, shape{})
	r.send("ListResource", tfprotov6.ListResourceRequest{
		TypeName: name, Config: config, IncludeResource: r.g.oneIn(2), Limit: r.g.Int64N(4),
	}, r.object(name).shape)
}
