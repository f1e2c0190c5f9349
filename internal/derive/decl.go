// Package derive holds the parts of schema.For that need no attribute struct by name.
//
// [CheckShape] refuses a model that no schema could describe. For each field, [ReadTags] gives
// its [Tags], and these are applied to a [Decl], the attribute or block under construction.
// [Verify] then judges whether the model can hold all that the finished schema allows.
// Each step adds what is wrong to [Faults].
//
//	Port int64 `tfsdk:"port" schema:"optional" default:"443"`
//
// reads as the options Optional and Computed, and fills in an Int64Attribute. Without the
// default, Verify would refuse it: an int64 cannot be null.
package derive

import (
	"fmt"
	"reflect"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/fwschema"
)

// Faults collects what is wrong with a model.
type Faults struct{ diag.Diagnostics }

// Add records a fault whose sentence begins with subject, a Go field or type.
func (f *Faults) Add(subject, format string, args ...any) {
	f.AddError("Invalid Model", subject+" "+fmt.Sprintf(format, args...))
}

// Decl is an attribute or block under construction. The structs call a field by
// the same name in every kind, so one piece of code can fill them all.
type Decl struct{ v reflect.Value }

// NewDecl starts from a shallow copy of an attribute or block.
func NewDecl(from fwschema.Documented) Decl {
	v := reflect.New(reflect.TypeOf(from)).Elem()
	v.Set(reflect.ValueOf(from))
	return Decl{v}
}

// As returns the struct itself, or nil if it is not a T.
func As[T fwschema.Documented](d Decl) *T {
	p, _ := reflect.TypeAssert[*T](d.v.Addr())
	return p
}

// Attribute returns a copy of the struct, if it is an attribute.
func (d Decl) Attribute() (fwschema.Attribute, bool) {
	return reflect.TypeAssert[fwschema.Attribute](d.v)
}

// Block returns a copy of the struct, if it is a block.
func (d Decl) Block() (fwschema.Block, bool) { return reflect.TypeAssert[fwschema.Block](d.v) }

// String returns the name of the struct's type.
func (d Decl) String() string { return d.v.Type().String() }

// Set assigns to a field, and reports whether the struct has one that takes value.
func (d Decl) Set(name string, value any) bool {
	field, v := d.field(name), reflect.ValueOf(value)
	ok := field.CanSet() && v.IsValid() && v.Type().AssignableTo(field.Type())
	if ok {
		field.Set(v)
	}
	return ok
}

// CopyTexts gives d the descriptions and the deprecation of another struct.
func (d Decl) CopyTexts(from fwschema.Documented) {
	d.Set("Description", from.GetDescription())
	d.Set("MarkdownDescription", from.GetMarkdownDescription())
	d.Set("DeprecationMessage", from.GetDeprecationMessage())
}

// CopyValidators gives d the validators of another struct of the same kind of value.
func (d Decl) CopyValidators(from fwschema.Documented) {
	if list := (Decl{reflect.Indirect(reflect.ValueOf(from))}).field("Validators"); list.Kind() == reflect.Slice {
		d.Set("Validators", reflect.AppendSlice(reflect.Zero(list.Type()), list).Interface())
	}
}

// field returns the zero Value if there is no such field.
func (d Decl) field(name string) (field reflect.Value) {
	if d.v.Kind() == reflect.Struct {
		if f, ok := d.v.Type().FieldByName(name); ok {
			field, _ = d.v.FieldByIndexErr(f.Index)
		}
	}
	return field
}
