package engine

import (
	"encoding/json"
	"errors"
	"maps"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/client"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/rules"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
	"github.com/isoform-tf/isoform/providertest/internal/state"
)

// Object is an instance in the form of the current schema. Its Value is unmarked, and null if it does not exist.
type Object struct {
	client.Object
	Schema       *shape.Resource
	Sensitive    []cty.Path
	Tainted      bool
	Dependencies []string
}

func absent(schema *shape.Resource) Object {
	return Object{Object: client.Object{Value: schema.Null(), Identity: client.NoIdentity}, Schema: schema}
}

// Marked returns the value with what is sensitive marked.
func (o Object) Marked() cty.Value { return o.Schema.Mark(o.Value, o.Sensitive) }

// shown is Marked for a value that may wrongly hold what is write-only.
func (o Object) shown() cty.Value { return o.Schema.Conceal(o.Value, o.Sensitive) }

// store writes an object to s as JSON, or removes it if it is null.
func store(s *state.State, address addr.Instance, o Object) error {
	if o.Value.IsNull() {
		delete(s.Objects, address)
		return nil
	}
	stored := state.Object{
		Version: o.Schema.Version, IdentityVersion: o.Schema.IdentityVersion,
		Private: o.Private, Sensitive: o.Sensitive, Tainted: o.Tainted, Dependencies: o.Dependencies,
	}
	var err error
	stored.Attributes, err = ctyjson.Marshal(cty.UnknownAsNull(o.Value), o.Schema.Type)
	if err == nil && !o.Identity.IsNull() {
		stored.Identity, err = ctyjson.Marshal(cty.UnknownAsNull(o.Identity), o.Schema.Identity.Type)
	}
	if err != nil {
		return report.Errorf("Cannot save state", "The object has no JSON form: %v.", err)
	}
	s.Objects[address] = stored
	return nil
}

func (e *Engine) schemaOf(address addr.Instance) (*shape.Resource, error) {
	schema := e.schema.Types(address.Data)[address.Type]
	if schema == nil {
		return nil, report.Errorf("Invalid resource type", "The state holds %s, but the provider has no such type.", address)
	}
	return schema, nil
}

func fromStored(schema *shape.Resource, stored state.Object) Object {
	o := absent(schema)
	o.Private, o.Sensitive, o.Tainted, o.Dependencies = stored.Private, stored.Sensitive, stored.Tainted, stored.Dependencies
	return o
}

// Stored decodes an object of s without asking the provider. It is null if s does not have it.
func (e *Engine) Stored(s *state.State, address addr.Instance) (Object, error) {
	schema, err := e.schemaOf(address)
	if err != nil {
		return Object{}, err
	}
	stored, ok := s.Objects[address]
	if !ok {
		return absent(schema), nil
	}
	o := fromStored(schema, stored)
	if stored.Version != schema.Version {
		return o, report.Errorf("State not upgraded", "%s is stored in schema version %d, and the provider is at %d. Call Refresh or Apply first.", address, stored.Version, schema.Version)
	}
	if o.Value, err = ctyjson.Unmarshal(stored.Attributes, schema.Type); err != nil {
		return o, report.Errorf("State does not fit the schema", "%s: %v. Call Refresh or Apply first, so that the provider reads it.", address, err)
	}
	if stored.Identity != nil && schema.Identity != nil && stored.IdentityVersion == schema.IdentityVersion {
		o.Identity, err = ctyjson.Unmarshal(stored.Identity, schema.Identity.Type)
	}
	return o, err
}

// upgraded has the provider read a stored object, which Terraform does even if the versions agree.
func (w *walk) upgraded(address addr.Instance) (Object, error) {
	schema, err := w.schemaOf(address)
	if err != nil {
		return Object{}, err
	}
	stored, ok := w.state.Objects[address]
	if !ok {
		return absent(schema), nil
	}
	o := fromStored(schema, stored)
	if stored.Version > schema.Version || stored.Identity != nil && stored.IdentityVersion > schema.IdentityVersion {
		return o, report.Errorf("Resource instance managed by newer provider version",
			"The state has schema version %d and identity version %d; the provider has %d and %d, and cannot go back.",
			stored.Version, stored.IdentityVersion, schema.Version, schema.IdentityVersion)
	}
	if stored.Version == schema.Version {
		stored.Attributes = declared(stored.Attributes, schema.Type)
	}
	if o.Value, err = w.provider.UpgradeState(address.Type, stored.Version, stored.Attributes); err != nil {
		return o, err
	}
	o.Value = schema.FillBlocks(o.Value)
	switch {
	case schema.Identity == nil:
	case stored.IdentityVersion != schema.IdentityVersion:
		// Terraform asks even if no identity is stored.
		o.Identity, err = w.provider.UpgradeIdentity(address.Type, stored.IdentityVersion, stored.Identity)
	case stored.Identity != nil:
		o.Identity, err = ctyjson.Unmarshal(stored.Identity, schema.Identity.Type)
	}
	return o, errors.Join(err,
		explain("Invalid resource state upgrade", rules.Unknowns(o.Value), view{"upgraded", o.shown()}),
		explain("Invalid resource state upgrade", rules.WriteOnly(schema.Object, o.Value)),
		checkIdentity(o))
}

// declared drops the attributes that the schema no longer has. What does not fit ty is left for the provider to reject.
func declared(stored json.RawMessage, ty cty.Type) json.RawMessage {
	var (
		members  map[string]json.RawMessage
		elements []json.RawMessage
	)
	switch {
	case ty.IsCollectionType() && ty.ElementType().IsPrimitiveType():
	case (ty.IsObjectType() || ty.IsMapType()) && json.Unmarshal(stored, &members) == nil:
		maps.DeleteFunc(members, func(name string, _ json.RawMessage) bool { return ty.IsObjectType() && !ty.HasAttribute(name) })
		for name, member := range members {
			if ty.IsMapType() {
				members[name] = declared(member, ty.ElementType())
			} else {
				members[name] = declared(member, ty.AttributeType(name))
			}
		}
		stored, _ = json.Marshal(members) // The parts were just parsed.
	case ty.IsCollectionType() && json.Unmarshal(stored, &elements) == nil:
		for i, element := range elements {
			elements[i] = declared(element, ty.ElementType())
		}
		stored, _ = json.Marshal(elements)
	}
	return stored
}

// read has the provider refresh an object.
func (w *walk) read(address addr.Instance, o Object) (Object, error) {
	var err error
	if o.Object, err = w.provider.Read(address.Type, o.Object); err != nil {
		return o, err
	}
	o.Value = o.Schema.FillBlocks(o.Value)
	return o, errors.Join(
		explain("Provider produced invalid object", rules.Unknowns(o.Value)),
		explain("Provider produced invalid object", rules.WriteOnly(o.Schema.Object, o.Value)),
		checkIdentity(o))
}

// refreshed upgrades and reads a stored object, and stores the result.
func (w *walk) refreshed(address addr.Instance) (Object, error) {
	o, err := w.upgraded(address)
	if _, stored := w.state.Objects[address]; stored && err == nil {
		o, err = w.read(address, o)
	}
	if err != nil {
		return o, err
	}
	o.Tainted = o.Tainted && !o.Value.IsNull()
	return o, store(w.state, address, o)
}
