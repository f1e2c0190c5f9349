package client

import (
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// codec converts the values of one call and keeps the failures, so that they are checked once.
type codec struct{ err error }

func (c *codec) fail(summary string, err error) {
	d := report.Diagnostic{Summary: summary, Detail: "The value does not fit the schema: " + err.Error() + "."}
	if located := (cty.PathError{}); errors.As(err, &located) {
		d.Path = render.Path(located.Path)
	}
	c.err = errors.Join(c.err, d)
}

func (c *codec) encode(v cty.Value, ty cty.Type) *tfprotov6.DynamicValue {
	packed, err := msgpack.Marshal(v, ty)
	if err != nil {
		c.fail("Cannot encode value", err)
	}
	return &tfprotov6.DynamicValue{MsgPack: packed}
}

func (c *codec) decode(wire *tfprotov6.DynamicValue, ty cty.Type) cty.Value {
	v := cty.NullVal(ty)
	var err error
	switch {
	case wire == nil:
	case len(wire.MsgPack) > 0:
		v, err = msgpack.Unmarshal(wire.MsgPack, ty)
	case len(wire.JSON) > 0:
		v, err = ctyjson.Unmarshal(wire.JSON, ty)
	}
	if err != nil {
		c.fail("Provider produced undecodable value", err)
		return cty.NullVal(ty)
	}
	return v
}

// meta is the provider_meta value of a configuration that has no such block.
func (c *codec) meta(p *shape.Provider) *tfprotov6.DynamicValue {
	if p.Meta == nil {
		return nil
	}
	return c.encode(p.Meta.Null(), p.Meta.Type)
}

func (c *codec) encodeIdentity(v cty.Value, r *shape.Resource) *tfprotov6.ResourceIdentityData {
	if v.IsNull() {
		return nil
	}
	return &tfprotov6.ResourceIdentityData{IdentityData: c.encode(v, r.Identity.Type)}
}

func (c *codec) decodeIdentity(wire *tfprotov6.ResourceIdentityData, r *shape.Resource) cty.Value {
	switch {
	case wire == nil || wire.IdentityData == nil:
		return NoIdentity
	case r.Identity == nil:
		c.err = errors.Join(c.err, report.Errorf("Provider produced invalid identity",
			"The provider returned an identity for a resource type that has no identity schema. Declare one."))
		return NoIdentity
	default:
		return c.decode(wire.IdentityData, r.Identity.Type)
	}
}

// decodePath ends the path at a set, because the protocol has no step for an element of one.
func decodePath(wire *tftypes.AttributePath) cty.Path {
	var path cty.Path
	for _, step := range wire.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			path = path.GetAttr(string(step))
		case tftypes.ElementKeyString:
			path = path.IndexString(string(step))
		case tftypes.ElementKeyInt:
			path = path.IndexInt(int(step))
		default:
			return path
		}
	}
	return path
}
