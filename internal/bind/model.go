package bind

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// Members stands for the object type of a schema. To build that type, in both of its
// forms, would be a third of the cost of reading or writing a model.
type Members interface {
	Len() int
	// TypeOf returns nil if there is no such member.
	TypeOf(name string) attr.Type
}

// model returns the codec of src and the type of each field, if src is a plain
// struct with a field for each member.
func model(members Members, src reflect.Value) (c *Codec, types []attr.Type, ok bool) {
	if src.Kind() != reflect.Struct {
		return nil, nil, false
	}
	c = CodecFor(src.Type())
	if c.Form != Struct || c.Err != nil || c.converter || c.creator || c.unknownable || c.nullable || len(c.Fields) != members.Len() {
		return nil, nil, false
	}
	types = make([]attr.Type, len(c.Fields))
	for i := range types {
		if types[i] = members.TypeOf(c.Fields[i].Name); types[i] == nil {
			return nil, nil, false
		}
	}
	return c, types, true
}

// DecodeModel is [Decode] for a known object and a struct that fits it. It leaves
// any other case, and the message about it, to that function.
func DecodeModel(ctx context.Context, members Members, raw tftypes.Value, target any) (_ diag.Diagnostics, handled bool) {
	ptr := reflect.ValueOf(target)
	if ptr.Kind() != reflect.Pointer || !tfvalue.Present(raw) || tfvalue.KindOf(raw.Type()) != tfvalue.Object {
		return nil, false
	}
	c, types, ok := model(members, ptr.Elem())
	if !ok {
		return nil, false
	}
	d := decoder{walk: walk{ctx: ctx}, read: new(tfvalue.Reader)}
	if dst := reflect.New(c.Type).Elem(); d.fields(c, func(i int) attr.Type { return types[i] }, raw, dst) {
		ptr.Elem().Set(dst)
	}
	return d.diags, true
}

// EncodeModel is to [Encode] what [DecodeModel] is to [Decode].
func EncodeModel(ctx context.Context, members Members, source any) (_ tftypes.Value, _ diag.Diagnostics, handled bool) {
	src := reflect.Indirect(reflect.ValueOf(source))
	c, types, ok := model(members, src)
	if !ok {
		return tftypes.Value{}, nil, false
	}
	// As in a draft, both maps are filled after tftypes has checked them.
	rawTypes, values := make(map[string]tftypes.Type, len(types)), make(map[string]tftypes.Value, len(types))
	raw := tftypes.NewValue(tftypes.Object{AttributeTypes: rawTypes}, values)
	e := encoder{walk: walk{ctx: ctx}}
	if !e.fields(c, src, values, func(i int) goal {
		g := goal{types[i], types[i].TerraformType(ctx)}
		rawTypes[c.Fields[i].Name] = g.raw
		return g
	}) {
		raw = tftypes.Value{}
	}
	return raw, e.diags, true
}
