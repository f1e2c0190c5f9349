package providertest

import (
	"context"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/types"
)

// Get stores the value in what target points to, by the rules of tfsdk.State.Get: in the
// resource's own model, a framework value, or a plain Go value. Sensitive values are read too.
//
// The model chooses among the types that look alike on the wire, such as Int64 and Number. Where
// it cannot say, as within a types.List, a number is a types.Number and a string a types.String;
// for the schema's own types there, put [Value.Raw] into a tfsdk.State.
func (v Value) Get(target any) {
	v.t.Helper()
	ctx, raw := context.Background(), v.Raw()
	var model *bind.Codec
	if t := reflect.TypeOf(target); t != nil {
		model = bind.CodecFor(t)
	}
	var problems []string
	for _, d := range bind.Decode(ctx, typeFor(ctx, raw.Type(), model), raw, target, bind.Options{}).Errors() {
		problems = append(problems, d.Summary()+": "+d.Detail())
	}
	if problems != nil {
		v.t.Fatalf("%s cannot be read into a %T:\n%s", v.name, target, strings.Join(problems, "\n"))
	}
}

// Raw returns the value as a provider would receive it.
func (v Value) Raw() tftypes.Value {
	v.t.Helper()
	var raw tftypes.Value
	plain, _ := v.value.UnmarkDeep()
	packed, err := msgpack.Marshal(plain, cty.DynamicPseudoType)
	if err == nil {
		raw, err = tfprotov6.DynamicValue{MsgPack: packed}.Unmarshal(tftypes.DynamicPseudoType)
	}
	if err != nil {
		v.t.Fatalf("%s cannot cross the wire: %v", v.name, err)
	}
	return raw
}

// typeFor returns the framework type that has the wire type and suits the model, which may be nil.
func typeFor(ctx context.Context, wire tftypes.Type, model *bind.Codec) attr.Type {
	for model != nil && model.Form == bind.Pointer {
		model = model.Elem
	}
	if model == nil {
		model = &bind.Codec{}
	}
	if model.Form == bind.AttrValue {
		return completed(ctx, model.OwnType(), wire)
	}
	switch wire := wire.(type) {
	case tftypes.List:
		return types.ListType{ElemType: typeFor(ctx, wire.ElementType, model.Elem)}
	case tftypes.Set:
		return types.SetType{ElemType: typeFor(ctx, wire.ElementType, model.Elem)}
	case tftypes.Map:
		return types.MapType{ElemType: typeFor(ctx, wire.ElementType, model.Elem)}
	case tftypes.Tuple:
		var elements []attr.Type
		for _, element := range wire.ElementTypes {
			elements = append(elements, typeFor(ctx, element, model.Elem))
		}
		return types.TupleType{ElemTypes: elements}
	case tftypes.Object:
		if model.Form == bind.Boxed {
			return typeFor(ctx, wire, model.Elem)
		}
		fields, attributes := map[string]*bind.Codec{}, map[string]attr.Type{}
		for _, f := range model.Fields {
			fields[f.Name] = f.Codec
		}
		for name, attribute := range wire.AttributeTypes {
			attributes[name] = typeFor(ctx, attribute, fields[name])
		}
		return types.ObjectType{AttrTypes: attributes}
	}
	for _, primitive := range []attr.Type{types.StringType, types.NumberType, types.BoolType} {
		if wire.Is(primitive.TerraformType(ctx)) {
			return primitive
		}
	}
	return types.DynamicType
}

// completed fills in the type that a zero value tells, which for a collection lacks what it holds.
func completed(ctx context.Context, own attr.Type, wire tftypes.Type) attr.Type {
	if ty := own.TerraformType(ctx); ty.Equal(wire) || ty.Is(tftypes.DynamicPseudoType) {
		return own
	}
	// A custom collection type embeds the plain one, which can be filled in.
	plain := typeFor(ctx, wire, nil)
	if custom := reflect.New(reflect.TypeOf(own)).Elem(); custom.Kind() == reflect.Struct {
		custom.Set(reflect.ValueOf(own))
		if embedded := custom.FieldByName(reflect.TypeOf(plain).Name()); embedded.CanSet() && embedded.Type() == reflect.TypeOf(plain) {
			embedded.Set(reflect.ValueOf(plain))
			plain, _ = reflect.TypeAssert[attr.Type](custom)
		}
	}
	return plain
}
