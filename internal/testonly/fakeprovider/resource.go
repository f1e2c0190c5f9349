package fakeprovider

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
)

// private names the last call, in the framework's format, so that a trace shows where private data goes.
func private(rpc RPC) []byte {
	return must(json.Marshal(map[string][]byte{"by": fmt.Appendf(nil, "%q", rpc)}))
}

func identify(c *Call) {
	if c.Identity = cty.NilVal; c.Type == "fake_thing" && !c.Value.IsNull() && c.Value.GetAttr("id").IsKnown() {
		c.Identity = cty.ObjectVal(map[string]cty.Value{"id": c.Value.GetAttr("id")})
	}
}

func (s *server) ValidateResourceConfig(_ context.Context, req *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	c := &Call{RPC: Validate, Type: req.TypeName, Config: decode(req.Config, typeOf(req.TypeName))}
	s.answer(c, func() {
		if c.Config.GetAttr("name").IsNull() {
			Fail("Missing name")(c)
		}
	})
	return &tfprotov6.ValidateResourceConfigResponse{Diagnostics: c.Diagnostics}, nil
}

// UpgradeResourceState knows that name was called title in version 0 of fake_thing.
func (s *server) UpgradeResourceState(_ context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	t, raw := typeOf(req.TypeName), *req.RawState
	if req.Version == 0 {
		raw.JSON = bytes.Replace(raw.JSON, []byte(`"title"`), []byte(`"name"`), 1)
	}
	c := &Call{RPC: Upgrade, Type: req.TypeName}
	if stored, err := raw.Unmarshal(t); err != nil {
		Fail("Unreadable state")(c)
	} else {
		c.Value = fromTerraform(stored, t)
	}
	s.online(c, func() {})
	return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: encode(c.Value, t), Diagnostics: c.Diagnostics}, nil
}

// UpgradeResourceIdentity knows that id was called key in version 0.
func (s *server) UpgradeResourceIdentity(_ context.Context, req *tfprotov6.UpgradeResourceIdentityRequest) (*tfprotov6.UpgradeResourceIdentityResponse, error) {
	var old struct{ Key string }
	err := json.Unmarshal(req.RawIdentity.JSON, &old)
	c := &Call{RPC: UpgradeIdentity, Type: req.TypeName, Identity: cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal(old.Key)})}
	s.online(c, func() {})
	return &tfprotov6.UpgradeResourceIdentityResponse{UpgradedIdentity: encodeIdentity(c.Identity), Diagnostics: c.Diagnostics}, err
}

// ReadResource echoes the state, except after an import, which it knows by the missing name.
func (s *server) ReadResource(_ context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	t := typeOf(req.TypeName)
	c := &Call{RPC: Read, Type: req.TypeName, Prior: decode(req.CurrentState, t), Identity: decodeIdentity(req.CurrentIdentity), Private: req.Private}
	s.online(c, func() {
		if c.Value = c.Prior; !c.Prior.IsNull() && c.Prior.GetAttr("name").IsNull() {
			c.Value = s.objects[c.Prior.GetAttr("id").AsString()]
		}
		identify(c)
	})
	return &tfprotov6.ReadResourceResponse{
		NewState: encode(c.Value, t), NewIdentity: encodeIdentity(c.Identity), Private: c.Private, Diagnostics: c.Diagnostics, Deferred: c.Deferred,
	}, nil
}

func (s *server) PlanResourceChange(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	t := typeOf(req.TypeName)
	c := &Call{
		RPC: Plan, Type: req.TypeName, Prior: decode(req.PriorState, t), Config: decode(req.Config, t),
		Value: decode(req.ProposedNewState, t), Identity: decodeIdentity(req.PriorIdentity), Private: req.PriorPrivate,
	}
	if c.Config.IsNull() {
		c.RPC = PlanDestroy
	}
	s.online(c, func() {
		if c.Private = private(c.RPC); c.RPC == Plan {
			plan(c)
		}
	})
	return &tfprotov6.PlanResourceChangeResponse{
		PlannedState: encode(c.Value, t), PlannedIdentity: encodeIdentity(c.Identity), PlannedPrivate: c.Private, RequiresReplace: c.Replace,
		Diagnostics: c.Diagnostics, Deferred: c.Deferred, UnsafeToUseLegacyTypeSystem: c.Legacy,
	}, nil
}

// plan leaves to the apply the computed values that the proposal lacks, and a new etag. A new zone replaces.
func plan(c *Call) {
	if c.Type == "fake_thing" {
		c.Value = with(c.Value, "password", cty.NullVal(cty.String))
		c.Replace = append(c.Replace, Attribute("zone"))
	}
	if c.Value.RawEquals(c.Prior) {
		return
	}
	c.Value = must(cty.Transform(c.Value, func(path cty.Path, v cty.Value) (cty.Value, error) {
		if name := lastName(path); name == "etag" || v.IsNull() && slices.Contains([]string{"id", "tier", "uid"}, name) {
			return cty.UnknownVal(cty.String), nil
		}
		return v, nil
	}))
	identify(c)
}

func lastName(path cty.Path) string {
	for _, step := range slices.Backward(path) {
		if attr, ok := step.(cty.GetAttrStep); ok {
			return attr.Name
		}
	}
	return ""
}

func (s *server) ApplyResourceChange(_ context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	t := typeOf(req.TypeName)
	c := &Call{
		RPC: Update, Type: req.TypeName, Prior: decode(req.PriorState, t), Config: decode(req.Config, t),
		Value: decode(req.PlannedState, t), Identity: decodeIdentity(req.PlannedIdentity), Private: req.PlannedPrivate,
	}
	if c.Prior.IsNull() {
		c.RPC = Create
	} else if c.Value.IsNull() {
		c.RPC = Delete
	}
	s.online(c, func() {
		if c.Private = private(c.RPC); c.RPC == Delete {
			delete(s.objects, c.Prior.GetAttr("id").AsString())
		} else {
			c.Value = fill(c.Value)
			s.objects[c.Value.GetAttr("id").AsString()] = c.Value
		}
		identify(c)
	})
	return &tfprotov6.ApplyResourceChangeResponse{
		NewState: encode(c.Value, t), NewIdentity: encodeIdentity(c.Identity), Private: c.Private,
		Diagnostics: c.Diagnostics, UnsafeToUseLegacyTypeSystem: c.Legacy,
	}, nil
}

// fill gives each unknown string a value made of its own name and the resource's, such as id-web.
func fill(planned cty.Value) cty.Value {
	name := planned.GetAttr("name").AsString()
	return must(cty.Transform(planned, func(path cty.Path, v cty.Value) (cty.Value, error) {
		if !v.IsKnown() && v.Type() == cty.String {
			return cty.StringVal(lastName(path) + "-" + name), nil
		}
		return v, nil
	}))
}

func (s *server) ImportResourceState(_ context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	c := &Call{RPC: Import, Type: req.TypeName, Config: cty.StringVal(req.ID), Identity: decodeIdentity(req.Identity)}
	s.online(c, func() {
		id := c.Config
		if !c.Identity.IsNull() {
			id = c.Identity.GetAttr("id")
		}
		c.Value, c.Private = bare(c, id, cty.NullVal(cty.String)), private(Import)
		identify(c)
	})
	return &tfprotov6.ImportResourceStateResponse{Diagnostics: c.Diagnostics, ImportedResources: []*tfprotov6.ImportedResource{{
		TypeName: req.TypeName, State: encode(c.Value, typeOf(req.TypeName)), Identity: encodeIdentity(c.Identity), Private: c.Private,
	}}}, nil
}

// bare returns an object that has nothing but an id and a name.
func bare(c *Call, id, name cty.Value) cty.Value {
	values := map[string]cty.Value{}
	for attribute, ty := range implied(c).AttributeTypes() {
		values[attribute] = cty.NullVal(ty)
	}
	values["id"], values["name"] = id, name
	return cty.ObjectVal(values)
}

// MoveResourceState carries over the id and the name from any type.
func (s *server) MoveResourceState(_ context.Context, req *tfprotov6.MoveResourceStateRequest) (*tfprotov6.MoveResourceStateResponse, error) {
	var source struct{ ID, Name string }
	err := json.Unmarshal(req.SourceState.JSON, &source)
	from := fmt.Sprintf("%s,%s,%d", req.SourceProviderAddress, req.SourceTypeName, req.SourceSchemaVersion)
	if req.SourceIdentity != nil {
		from += fmt.Sprintf(",%s,%d", bytes.Join(bytes.Fields(req.SourceIdentity.JSON), nil), req.SourceIdentitySchemaVersion)
	}
	c := &Call{RPC: Move, Type: req.TargetTypeName, Config: cty.StringVal(from), Private: req.SourcePrivate}
	s.answer(c, func() {
		c.Value, c.Private = bare(c, cty.StringVal(source.ID), cty.StringVal(source.Name)), private(Move)
		identify(c)
	})
	return &tfprotov6.MoveResourceStateResponse{
		TargetState: encode(c.Value, typeOf(c.Type)), TargetIdentity: encodeIdentity(c.Identity), TargetPrivate: c.Private, Diagnostics: c.Diagnostics,
	}, err
}
