package typed

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// identity is the attributes that name an object.
type identity struct {
	// names are in the order of the model's fields, which is that of the import ID.
	names  []string
	schema schema.Schema
}

// identityFields needs no schema, so that the provider can list its resources without deriving any.
func identityFields[M any]() []field {
	t := reflect.TypeFor[M]()
	if t.Kind() != reflect.Pointer || t.Elem().Kind() != reflect.Struct {
		return nil
	}
	return slices.DeleteFunc(fieldsOf(t.Elem()), func(f field) bool { return !f.isMember() || !f.is("identity") })
}

// mayChange reports whether an update can change a field of the identity, as in a rename.
func mayChange(f field) bool {
	computedOnly := f.is("computed") && !f.is("optional")
	return f.hasTag("stableunless") || !computedOnly && !f.is("replace")
}

// identityOf derives the identity, and makes its computed attributes stable in the model's schema.
func identityOf(m *model, f *faults) identity {
	id := identity{schema: schema.Schema{Attributes: map[string]schema.Attribute{}}}
	for _, member := range m.members {
		if !member.is("identity") {
			continue
		}
		a := m.schema.Attributes[member.name]
		switch part := identityAttribute(a); {
		case part == nil:
			f.add(member.label, "is tagged identity, but an import ID can hold only strings, numbers and bools. Put identity on fields of those types.")
		case a.IsSensitive() || a.IsWriteOnly():
			f.add(member.label, "is tagged identity, but is secret, and Terraform shows an identity. Put identity on another field.")
		default:
			id.names, id.schema.Attributes[member.name] = append(id.names, member.name), part
			m.schema.Attributes[member.name] = stable(member, a)
		}
	}
	return id
}

// identityAttribute returns nil if a cannot be a part of an identity.
func identityAttribute(a schema.Attribute) schema.Attribute {
	if a == nil { // a block
		return nil
	}
	optional := a.IsOptional() && !a.IsComputed()
	switch t := a.GetType().(type) {
	case basetypes.StringTypable:
		part := schema.StringAttribute{CustomType: t, Description: a.GetDescription(), RequiredForImport: !optional, OptionalForImport: optional}
		if ruled, ok := a.(interface{ GetSemantic() semantic.Rule }); ok {
			part.Semantic = ruled.GetSemantic()
		}
		return part
	case basetypes.BoolTypable:
		return schema.BoolAttribute{Description: a.GetDescription(), RequiredForImport: !optional, OptionalForImport: optional}
	}
	if a.GetType().TerraformType(context.Background()).Is(tftypes.Number) {
		return schema.NumberAttribute{Description: a.GetDescription(), RequiredForImport: !optional, OptionalForImport: optional}
	}
	return nil
}

// stable keeps a computed part of the identity through an update, which could not find its object
// otherwise. An attribute with modifiers other than that of a replacing tag stays as it is.
func stable(f field, a schema.Attribute) schema.Attribute {
	if !a.IsComputed() || hookField(a, "Default").IsValid() {
		return a
	}
	return edited(a, func(d draft) {
		modifiers, fromTags := d.field("PlanModifiers"), 0
		if f.is("replace") || f.is("replaceunlessimported") {
			fromTags = 1
		}
		if modifiers.CanSet() && modifiers.Len() <= fromTags {
			first := reflect.Append(reflect.Zero(modifiers.Type()), reflect.ValueOf(planmodifier.UseStateForUnknown()))
			modifiers.Set(reflect.AppendSlice(first, modifiers))
		}
	})
}

// lacking returns the name of a part of the identity that the object should have but does not.
func (id identity) lacking(object tftypes.Value) (name string, found bool) {
	values := attributesOf(object)
	for _, name := range id.names {
		if v := values[name]; !v.IsKnown() || v.IsNull() && id.schema.Attributes[name].IsRequiredForImport() {
			return name, true
		}
	}
	return "", false
}

// store sets the identity from the object's state. It is never read back, since older releases
// of Terraform and OpenTofu do not send it. An incomplete one is not stored, as it could not change.
func (id identity) store(ctx context.Context, object tftypes.Value, into *tfsdk.ResourceIdentity) {
	if _, incomplete := id.lacking(object); into != nil && !incomplete {
		into.Raw = objectOf(ctx, into.Schema, attributesOf(object))
	}
}

// assigned reports whether a part of the identity that the plan left open has been filled in.
// A zero does not count: that is what copying from the result of a failed call gives.
func (id identity) assigned(plan, state tftypes.Value) bool {
	return slices.ContainsFunc(id.names, func(name string) bool {
		v := attributesOf(state)[name]
		text, _ := format(v)
		isZero := text == "" || !v.Type().Is(tftypes.String) && (text == "0" || text == "false")
		return !attributesOf(plan)[name].IsKnown() && !isZero
	})
}

// joinID joins attributes of an object by slashes. It is empty while one of them is unknown.
func joinID(names []string, object tftypes.Value) string {
	values, parts := attributesOf(object), make([]string, len(names))
	for i, name := range names {
		if !values[name].IsKnown() {
			return ""
		}
		parts[i], _ = format(values[name])
	}
	return strings.Join(parts, "/")
}

// parseID reads an import ID into values for the attributes of s.
func (id identity) parseID(ctx context.Context, s schema.Schema, text string) (map[string]attr.Value, error) {
	parts := strings.SplitN(text, "/", len(id.names))
	values := map[string]attr.Value{}
	for i, name := range id.names {
		switch {
		case i >= len(parts), trim(parts[i]) == "" && id.schema.Attributes[name].IsRequiredForImport():
			return nil, fmt.Errorf("%s is missing", name)
		case trim(parts[i]) != "":
			value, err := parse(ctx, s.Attributes[name].GetType(), trim(parts[i]))
			if err != nil {
				return nil, fmt.Errorf("%s %w", name, err)
			}
			values[name] = value
		}
	}
	return values, nil
}
