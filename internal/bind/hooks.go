package bind

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// HookCaller is a type of the schema that calls the [Codec.Hooks] of a Go type.
type HookCaller interface{ CallsHooksOf() *Codec }

// hooksOf goes by name alone, so that a method with the wrong signature is noticed.
func hooksOf(t reflect.Type) (names []string) {
	note := func(method reflect.Method, found bool) {
		if found {
			names = append(names, method.Name)
		}
	}
	// No loop: unless each name is a constant, the linker keeps every method of the program.
	p := reflect.PointerTo(t)
	note(p.MethodByName("ListSemanticEquals"))
	note(p.MethodByName("SetSemanticEquals"))
	note(p.MethodByName("MapSemanticEquals"))
	note(p.MethodByName("ObjectSemanticEquals"))
	note(p.MethodByName("ValidateAttribute"))
	return names
}

var collectionNames = map[tfvalue.Kind]string{tfvalue.List: "List", tfvalue.Set: "Set", tfvalue.Map: "Map", tfvalue.Object: "Object"}

// warnOfIdleHooks reports hooks that the model has and the schema will not call. Only here
// does a hand-written schema meet its model. It is no error, since the value can be read.
func (w *walk) warnOfIdleHooks(c *Codec, typ attr.Type) {
	if c.Hooks == nil {
		return
	}
	if caller, ok := typ.(HookCaller); ok && caller.CallsHooksOf().Type == c.Type || reflect.TypeOf(typ.ValueType(w.ctx)) == c.Type {
		return
	}
	p := w.trail.Path(w.ctx)
	if len(p.Steps()) == 0 { // a conversion outside any schema
		return
	}
	w.diags.AddAttributeWarning(p, "Unused Method", fmt.Sprintf(
		"%[1]s is read into a %[2]s, but its attribute does not call that type's %[3]s. "+
			"Give the attribute types.%[4]sTypeOf[%[2]s]() as its CustomType or ElementType, or use schema.For. "+
			"If you have, give each method a value receiver and the signature in basetypes.%[4]sValuableWithSemanticEquals or xattr.ValidateableAttribute.",
		tfvalue.Place(p), TypeName(c.Type), strings.Join(c.Hooks, " and "), collectionNames[c.Holds]))
}
