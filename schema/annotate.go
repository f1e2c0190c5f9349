package schema

import (
	"reflect"

	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/derive"
	"github.com/isoform-tf/isoform/internal/fwschema"
)

type annotator interface{ Annotate(Fields) }

// annotation is one call of a model's Annotate method.
type annotation struct {
	method  string
	root    *Schema
	members map[any]*member // by the typed address of the field
	faults  *derive.Faults
}

func annotate(c *bind.Codec, members []*member, root *Schema, faults *derive.Faults) {
	model, name := reflect.New(c.Type), bind.TypeName(c.Type)
	annotator, ok := reflect.TypeAssert[annotator](model)
	if !ok {
		if mentionsAnnotate(c.Type) {
			faults.Add(name, "has or embeds an Annotate method that cannot be called. Give it one of its own, "+
				"func (m *Model) Annotate(f schema.Fields), which calls those of the structs that it embeds.")
		}
		return
	}
	a := &annotation{method: name + ".Annotate", root: root, members: map[any]*member{}, faults: faults}
	for _, m := range members {
		a.members[m.In(model).Addr().Interface()] = m
	}
	defer func() {
		if cause := recover(); cause != nil {
			faults.Add(a.method, "panicked: %v. It runs on an empty model; reach a nested struct's fields from that struct's own Annotate.", cause)
		}
	}()
	annotator.Annotate(Fields{a})
}

// mentionsAnnotate finds a method with the wrong signature, and two that hide each other.
func mentionsAnnotate(t reflect.Type) bool {
	_, found := reflect.PointerTo(t).MethodByName("Annotate")
	for i := 0; !found && i < t.NumField(); i++ {
		if f := t.Field(i); f.Tag.Get("tfsdk") != "-" {
			embedded := bind.EmbeddedStruct(f)
			found = embedded != nil && mentionsAnnotate(embedded)
		}
	}
	return found
}

// member returns nil if field is not the address of one.
func (a *annotation) member(field any) (m *member) {
	if a == nil {
		return nil
	}
	if reflect.ValueOf(field).Kind() == reflect.Pointer { // other keys may not be hashable
		m = a.members[field]
	}
	if m == nil {
		a.faults.Add(a.method, "passes a %s that is not the address of one of the model's own tagged fields. Give the method a pointer receiver "+
			"and write &m.Field; reach a nested struct's fields from that struct's own Annotate.", bind.TypeName(reflect.TypeOf(field)))
	}
	return m
}

func (a *annotation) replace(field any, with fwschema.Documented) {
	switch m := a.member(field); {
	case m == nil:
	case with == nil:
		a.faults.Add(m.Label, "is replaced with nil in Annotate. To leave a field out, tag it `tfsdk:\"-\"`.")
	default:
		m.faults = derive.Faults{}
		m.declare(derive.NewDecl(with))
	}
}
