package fakeprovider

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/json"
	"github.com/zclconf/go-cty/cty/msgpack"
)

// must panics on an error, which here is a mistake in a test.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ctyType(t tftypes.Type) cty.Type {
	return must(json.UnmarshalType(must(t.MarshalJSON()))) //nolint:staticcheck // It is the wire form of a type.
}

// decode goes by way of tftypes, as a real provider does, which drops what is known about unknowns.
func decode(wire *tfprotov6.DynamicValue, t tftypes.Type) cty.Value {
	if wire == nil {
		return cty.NilVal
	}
	return fromTerraform(must(wire.Unmarshal(t)), t)
}

func fromTerraform(v tftypes.Value, t tftypes.Type) cty.Value {
	return must(msgpack.Unmarshal(must(tfprotov6.NewDynamicValue(t, v)).MsgPack, ctyType(t)))
}

func encode(v cty.Value, t tftypes.Type) *tfprotov6.DynamicValue {
	if v.Type() == cty.NilType {
		return nil
	}
	return &tfprotov6.DynamicValue{MsgPack: must(msgpack.Marshal(v, ctyType(t)))}
}

func decodeIdentity(wire *tfprotov6.ResourceIdentityData) cty.Value {
	if wire == nil {
		return cty.NilVal
	}
	return decode(wire.IdentityData, identitySchema.ValueType())
}

func encodeIdentity(v cty.Value) *tfprotov6.ResourceIdentityData {
	if v.IsNull() {
		return nil
	}
	return &tfprotov6.ResourceIdentityData{IdentityData: encode(v, identitySchema.ValueType())}
}

func evaluate(expression string) cty.Value {
	expr, diags := hclsyntax.ParseExpression([]byte(expression), "", hcl.InitialPos)
	if diags.HasErrors() {
		panic(diags)
	}
	v, diags := expr.Value(&hcl.EvalContext{Variables: map[string]cty.Value{"unknown": cty.DynamicVal}})
	if diags.HasErrors() {
		panic(diags)
	}
	return v
}

func with(object cty.Value, name string, v cty.Value) cty.Value {
	values := object.AsValueMap()
	values[name] = v
	return cty.ObjectVal(values)
}

// text renders a value without its nulls.
func text(v cty.Value) string {
	switch {
	case v.IsNull():
		return ""
	case !v.IsKnown():
		return "?"
	case v.Type().IsPrimitiveType():
		return string(hclwrite.TokensForValue(v).Bytes())
	}
	var parts []string
	for key, element := range v.Elements() {
		switch {
		case !v.Type().IsObjectType() && !v.Type().IsMapType():
			parts = append(parts, text(element))
		case !element.IsNull():
			parts = append(parts, key.AsString()+":"+text(element))
		}
	}
	return "{" + strings.Join(parts, ",") + "}"
}
