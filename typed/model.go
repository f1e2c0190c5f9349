package typed

import (
	"context"
	"maps"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

var valueType = reflect.TypeFor[attr.Value]()

// model moves values between Terraform and a struct. It goes field by field, so that the schema
// may have more than the struct (timeouts) or less (a data source has no password), and so that
// one bad field never costs the state of the others.
type model struct {
	goType reflect.Type // the struct
	schema schema.Schema
	// members hold the attributes and blocks, and others are the remaining fields.
	members, others []field
}

// modelOf describes T, a struct or a pointer to one. It returns nil if T has faults.
func modelOf[T any](f *faults) *model {
	m := &model{goType: reflect.TypeFor[T]()}
	if m.goType.Kind() == reflect.Pointer {
		m.goType = m.goType.Elem()
	}
	s, diags := schema.For[T]()
	if f.Append(diags...); diags.HasError() {
		return nil
	}
	m.schema = s
	for _, candidate := range fieldsOf(m.goType) {
		if !candidate.isMember() {
			m.others = append(m.others, candidate)
			continue
		}
		m.members = append(m.members, candidate)
		for _, nested := range nestedFields(candidate.Type) {
			if nested.is("identity") || nested.hasTag("env") || nested.hasTag("private") {
				f.add(nested.label, "is in a nested struct, where identity, env and private have no effect. Move it to %s, or drop the tag.", goName(m.goType))
			}
		}
	}
	return m
}

// objectModelOf is modelOf for the model of a resource, whose methods must be able to change it.
func objectModelOf[M any](f *faults) *model {
	if t := reflect.TypeFor[M](); t.Kind() != reflect.Pointer {
		f.add(goName(t), "is not a pointer, so its methods cannot change it. Give them pointer receivers, and write *%s.", goName(t))
		return nil
	}
	m := modelOf[M](f)
	if m != nil {
		m.refuseEnv(f)
	}
	return m
}

func (m *model) refuseEnv(f *faults) {
	for _, member := range m.members {
		if member.hasTag("env") {
			f.add(member.label, "has an env tag, which only the settings of a provider can have. Move it there, or drop the tag.")
		}
	}
}

// blank returns a pointer to a new struct, for an M that is one.
func blank[M any]() M {
	m, _ := reflect.TypeAssert[M](reflect.New(reflect.TypeFor[M]().Elem()))
	return m
}

// alone returns the data of an object with nothing but the member f. Reading and writing it takes
// a time that does not grow with the rest of the schema.
func (m *model) alone(f field, object tftypes.Value) *tfsdk.State {
	s := schema.Schema{Attributes: map[string]schema.Attribute{f.name: m.schema.Attributes[f.name]}}
	if block, ok := m.schema.Blocks[f.name]; ok {
		s = schema.Schema{Blocks: map[string]schema.Block{f.name: block}}
	}
	return &tfsdk.State{Schema: s, Raw: object}
}

// decode copies an object into the struct that target points to. A null leaves a field that
// cannot hold it at zero, as all but the identity is null after an import.
func (m *model) decode(ctx context.Context, object tftypes.Value, target any) (diags diag.Diagnostics) {
	values := attributesOf(object)
	for _, f := range m.members {
		if v, ok := values[f.name]; ok {
			if failures := m.alone(f, object).GetAttribute(ctx, path.Root(f.name), f.in(target).Addr().Interface()); !v.IsNull() {
				diags.Append(failures...)
			}
		}
	}
	return diags
}

// encode returns base with the values of the struct that source points to. Where a field cannot
// be converted at all, the value of base stays.
func (m *model) encode(ctx context.Context, source any, base tftypes.Value) (_ tftypes.Value, diags diag.Diagnostics) {
	values := maps.Clone(attributesOf(base))
	for _, f := range m.members {
		held, ok := values[f.name]
		if !ok {
			continue
		}
		content := f.in(source).Interface()
		// A types.List that was never set is null, but lacks the type that SetAttribute asks for.
		if v, ok := content.(attr.Value); ok && f.Type.Kind() == reflect.Struct && v.IsNull() {
			values[f.name] = tftypes.NewValue(held.Type(), nil)
			continue
		}
		one := m.alone(f, tftypes.Value{})
		diags.Append(one.SetAttribute(ctx, path.Root(f.name), content)...)
		maps.Copy(values, attributesOf(one.Raw))
	}
	return tftypes.NewValue(base.Type(), values), diags
}
