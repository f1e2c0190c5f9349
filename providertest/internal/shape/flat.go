package shape

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// go-cty sorts a set each time anything looks into it, and renders both elements for each
// comparison. A plan and an apply look some fifty times. So the engine works on the flat form
// of a schema, in which each set of objects is a list that was put in order once. Both forms
// are the same on the wire and in the state, and [Object.Recast] turns a value of one into the other.

// Flat returns the form of o in which sets of objects are lists. [Field.IsSet] still holds for them.
func (o *Object) Flat() *Object { return cmp.Or(o.flat, o) }

// Declared returns the form of o that the provider declared.
func (o *Object) Declared() *Object { return cmp.Or(o.declared, o) }

// Flat returns r with the flat form of its schema.
func (r Resource) Flat() *Resource {
	r.Object = r.Object.Flat()
	return &r
}

// Declared returns r with the declared form of its schema.
func (r Resource) Declared() *Resource {
	r.Object = r.Object.Declared()
	return &r
}

// hasTwoForms reports whether the field differs between the forms. Within a dynamic value the wire
// tells a list from a set, so a collection that holds one is left as it is.
func (f *Field) hasTwoForms() bool {
	switch {
	case f.Nested == nil:
		return f.IsSet() && f.Type.ElementType().IsObjectType() && !f.Type.HasDynamicTypes()
	case f.Nesting.Collection() && f.Nested.Type.HasDynamicTypes():
		return false
	default:
		return f.Nesting == Set || f.Nested.Flat() != f.Nested.Declared()
	}
}

// twin returns the flat form of a field that has two.
func (f Field) twin() *Field {
	if f.Nested != nil {
		f.Nested = f.Nested.Flat()
		f.Type = f.Nesting.of(f.Nested.Type)
	}
	if f.flat = true; f.Type.IsSetType() {
		f.Type = cty.List(f.Type.ElementType())
	}
	return &f
}

// flatten gives o its flat form, if that differs.
func (o *Object) flatten() {
	if !slices.ContainsFunc(o.Fields, (*Field).hasTwoForms) {
		return
	}
	flat, types := &Object{declared: o}, map[string]cty.Type{}
	for _, f := range o.Fields {
		if f.hasTwoForms() {
			f = f.twin()
		}
		flat.Fields, types[f.Name] = append(flat.Fields, f), f.Type
	}
	flat.Type, o.flat = cty.Object(types), flat
}

// Recast returns an unmarked value of either form in that of o. In the flat form it puts each
// set in order and merges its duplicates, so call it after any change to the elements.
func (o *Object) Recast(v cty.Value) cty.Value {
	switch {
	case v.IsNull() && v.Type() != cty.NilType:
		return o.Null()
	case !v.IsKnown():
		return cty.UnknownVal(o.Type)
	case v.IsNull(), o.Flat() == o.Declared() && v.Type().Equals(o.Type):
		return v
	}
	values := v.AsValueMap()
	for _, f := range o.Fields {
		if f.hasTwoForms() || f.isMistyped(values[f.Name]) {
			values[f.Name] = f.recast(values[f.Name])
		}
	}
	return cty.ObjectVal(values)
}

// isMistyped finds what go-cty's conversion can leave in an empty or null collection: an
// element type whose attributes are still optional, which no sibling's type equals.
func (f *Field) isMistyped(v cty.Value) bool {
	return f.Nested != nil && !f.Type.HasDynamicTypes() && !v.Type().Equals(f.Type)
}

func (f *Field) recast(v cty.Value) cty.Value {
	switch {
	case v.IsNull():
		return cty.NullVal(f.Type)
	case !v.IsKnown():
		return cty.UnknownVal(f.Type)
	case f.Nested != nil && !f.Nesting.Collection():
		return f.Nested.Recast(v)
	case v.LengthInt() == 0:
		return empty(f.Type)
	case f.Nesting == Map:
		return cty.MapVal(MapElements(v, func(_, element cty.Value) cty.Value { return f.Nested.Recast(element) }).AsValueMap())
	}
	elements := v.AsValueSlice()
	if f.Nested != nil {
		for i, element := range elements {
			elements[i] = f.Nested.Recast(element)
		}
	}
	switch {
	case f.Type.IsSetType():
		return cty.SetVal(elements)
	case f.IsSet():
		return cty.ListVal(asSet(elements))
	default:
		return cty.ListVal(elements)
	}
}

func empty(collection cty.Type) cty.Value {
	switch element := collection.ElementType(); {
	case collection.IsSetType():
		return cty.SetValEmpty(element)
	case collection.IsListType():
		return cty.ListValEmpty(element)
	default:
		return cty.MapValEmpty(element)
	}
}

// asSet returns objects as a go-cty set would yield them, which is the order in which Terraform
// sends them. Those that hold an unknown value are never duplicates.
func asSet(objects []cty.Value) []cty.Value {
	type member struct {
		cty.Value
		key string
	}
	members := make([]member, len(objects))
	for i, object := range objects {
		members[i] = member{object, sortKey(object)}
	}
	slices.SortStableFunc(members, func(a, b member) int {
		if a.key == b.key { // Numbers may differ beyond the ten digits in the key.
			return strings.Compare(a.GoString(), b.GoString())
		}
		return strings.Compare(a.key, b.key)
	})
	members = slices.CompactFunc(members, func(a, b member) bool { return a.key == b.key && a.Equals(b.Value).RawEquals(cty.True) })
	objects = objects[:0]
	for _, m := range members {
		objects = append(objects, m.Value)
	}
	return objects
}

// SetsHashAlike reports whether Terraform, too, would find two equal flat values equal. It looks
// up the elements of a set by their first ten digits, which equal numbers of different
// precisions, such as 1.0078873245, may round differently.
func (o *Object) SetsHashAlike(a, b cty.Value) bool {
	if o.declared == nil {
		return true
	}
	keys := func(v cty.Value) (all []string) {
		o.Transform(v, func(f *Field, _ cty.Path, value cty.Value) cty.Value {
			if f.flat && f.IsSet() {
				all = append(all, sortKey(value))
			}
			return value
		})
		slices.Sort(all)
		return all
	}
	return slices.Equal(keys(a), keys(b))
}

// sortKey returns a text that sorts as go-cty sorts the objects of a set.
func sortKey(v cty.Value) string {
	switch ty := v.Type(); {
	case !v.IsKnown():
		return "?"
	case v.IsNull():
		return "~"
	case ty == cty.String:
		return strconv.Quote(v.AsString())
	case ty == cty.Number:
		return v.AsBigFloat().String()
	case ty == cty.Bool && v.True():
		return "T"
	case ty == cty.Bool:
		return "F"
	case ty.IsObjectType():
		var b strings.Builder
		for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
			b.WriteString(sortKey(v.GetAttr(name)) + ";")
		}
		return "<" + b.String() + ">"
	}
	var b strings.Builder
	for key, element := range v.Elements() {
		if v.Type().IsMapType() {
			b.WriteString(sortKey(key) + ":")
		}
		b.WriteString(sortKey(element) + ";")
	}
	switch {
	case v.Type().IsMapType():
		return "{" + b.String() + "}"
	case v.Type().IsTupleType():
		return "<" + b.String() + ">"
	default:
		return "[" + b.String() + "]"
	}
}
