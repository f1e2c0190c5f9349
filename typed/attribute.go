package typed

import (
	"reflect"
	"strings"

	"github.com/isoform-tf/isoform/schema"
)

// The structs of package schema call a field by the same name in every kind of attribute. The
// functions here go by those names, in place of a switch over all the kinds.

// hookField returns a field such as Default or PlanModifiers, or the zero Value if it is not set.
func hookField(attributeOrBlock any, name string) reflect.Value {
	if v := reflect.Indirect(reflect.ValueOf(attributeOrBlock)); v.Kind() == reflect.Struct {
		if f := v.FieldByName(name); f.IsValid() && !f.IsZero() {
			return f
		}
	}
	return reflect.Value{}
}

// holds reports whether an attribute at any depth inside a schema or an attribute passes a test.
func holds[T any](outer T, test func(schema.Attribute) bool) (found bool) {
	edited(outer, func(d draft) {
		d.eachAttribute(false, func(a schema.Attribute, _ draft, _ bool) { found = found || test(a) })
	})
	return found
}

// draft is a copy of a schema, an attribute or a block that is being edited.
type draft struct{ reflect.Value }

// edited returns a changed copy of a schema, an attribute or a block.
func edited[T any](original T, edit func(draft)) T {
	v := reflect.New(reflect.TypeOf(original)).Elem()
	v.Set(reflect.ValueOf(original))
	edit(draft{v})
	result, _ := reflect.TypeAssert[T](v)
	return result
}

// field returns the zero Value if there is no such field.
func (d draft) field(name string) reflect.Value {
	if d.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	return d.FieldByName(name)
}

// clear sets fields to zero.
func (d draft) clear(names ...string) {
	for _, name := range names {
		if f := d.field(name); f.CanSet() {
			f.SetZero()
		}
	}
}

// makeOptional lets the configuration leave the attribute out, and no one else set it.
func (d draft) makeOptional() {
	if f := d.field("Optional"); f.CanSet() {
		f.SetBool(true)
		d.clear("Required", "Computed")
	}
}

// describe adds a sentence to the description.
func (d draft) describe(sentence string) {
	for _, name := range []string{"Description", "MarkdownDescription"} {
		switch f := d.field(name); {
		case !f.CanSet():
		case strings.Contains(trim(f.String()), "\n"): // It may end in a list or a code block.
			f.SetString(trim(f.String()) + "\n\n" + sentence)
		case f.String() != "":
			f.SetString(endSentence(f.String()) + " " + sentence)
		case name == "Description":
			f.SetString(sentence)
		}
	}
}

func endSentence(text string) string {
	if text = trim(text); text == "" || strings.ContainsAny(text[len(text)-1:], ".!?:") {
		return text
	}
	return text + "."
}

// eachAttribute edits a copy of every attribute below d. It tells edit whether the attribute is
// sensitive or lies in one that is.
func (d draft) eachAttribute(sensitive bool, edit func(a schema.Attribute, d draft, sensitive bool)) {
	if object := d.field("NestedObject"); object.IsValid() {
		d = draft{object}
	}
	editMap(d.field("Attributes"), func(a schema.Attribute, d draft) {
		edit(a, d, sensitive || a.IsSensitive())
		d.eachAttribute(sensitive || a.IsSensitive(), edit)
	})
	editMap(d.field("Blocks"), func(_ schema.Block, d draft) { d.eachAttribute(sensitive, edit) })
}

// editMap replaces a map of attributes or blocks, if there is one, by one of edited copies.
func editMap[T any](members reflect.Value, edit func(T, draft)) {
	if !members.CanSet() {
		return
	}
	originals, _ := reflect.TypeAssert[map[string]T](members)
	copies := make(map[string]T, len(originals))
	for name, original := range originals {
		copies[name] = edited(original, func(d draft) { edit(original, d) })
	}
	members.Set(reflect.ValueOf(copies))
}
