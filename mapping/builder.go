package mapping

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/types"
)

// convert stores src in dst. Both are addressable. A plan is a tree of these, so all
// that depends on the types alone is decided once.
type convert func(dst, src reflect.Value) error

// builder makes the plan for a pair of types. It goes on after a fault, to report all.
type builder struct {
	direction  direction
	exceptions []exception
	enclosing  []reflect.Type // the model's types above the current one
	leftOut    int            // how many of the model's fields the plan skips so far
	faults     []string
}

// exception is a name given to Except.
type exception struct {
	name string
	used bool
}

// place is the pair of fields that the builder is at.
type place struct {
	attribute  string // a path without indexes, as in rules.port
	model, api string // the Go names, as in Rule.Port
	boxed      bool   // within a typed collection
}

func newPlan(key planKey) *plan {
	b := builder{direction: key.direction}
	for name := range strings.FieldsFuncSeq(key.except, func(r rune) bool { return r == ',' }) {
		b.exceptions = append(b.exceptions, exception{name: strings.TrimSpace(name)})
	}
	c := b.nullable(key.dst, key.src, place{model: "the model", api: "the API value"})
	for _, e := range b.exceptions {
		if !e.used {
			b.fault("Except names %q, which is not an attribute that would be copied; correct the name, or drop it", e.name)
		}
	}
	if b.faults == nil {
		return &plan{convert: c}
	}
	var distinct []string
	for _, fault := range b.faults {
		if !slices.Contains(distinct, fault) {
			distinct = append(distinct, fault)
		}
	}
	p := &plan{err: fmt.Errorf("mapping.%s cannot copy %s to %s:\n  - %s",
		key.direction, typeName(key.src), typeName(key.dst), strings.Join(distinct, "\n  - "))}
	if key.direction == flatten && isPlainStruct(key.dst) && isPlainStruct(key.src) {
		p.convert = c
	}
	return p
}

// fault records why the types do not fit. The field at hand is then never copied, so the
// convert that the caller returns may be nil.
func (b *builder) fault(format string, args ...any) {
	b.faults = append(b.faults, fmt.Sprintf(format, args...))
}

// orient turns (dst, src) into (model, API), and also (model, API) into (dst, src).
func orient[T any](d direction, a, b T) (T, T) {
	if d == expand {
		return b, a
	}
	return a, b
}

// nullable converts any src. A missing one becomes the zero dst, which is null in a model.
func (b *builder) nullable(dst, src reflect.Type, at place) convert {
	if c := shortcut(dst, src); c != nil {
		return c
	}
	present, isMissing := b.present(dst, src, at), missingTest(src)
	if isMissing == nil || contentsType(src) != nil { // a missing collection has nil contents
		return present
	}
	return func(dst, src reflect.Value) error {
		if isMissing(src) {
			dst.SetZero()
			return nil
		}
		return present(dst, src)
	}
}

// present converts a src that is not missing. It takes the wrappers off src and then
// off dst, so that nothing is allocated for a pointer to a null.
func (b *builder) present(dst, src reflect.Type, at place) convert {
	at.boxed = at.boxed || contentsType(dst) != nil || contentsType(src) != nil
	switch {
	case src.Kind() == reflect.Pointer:
		return fromPointer(b.nullable(dst, src.Elem(), at))
	case contentsType(src) == dst && holdsPrimitives(dst):
		return takeContents
	case contentsType(dst) == src && holdsPrimitives(src):
		return giveContents
	case contentsType(src) != nil:
		return fromCollection(b.nullable(dst, contentsType(src), at))
	case dst.Kind() == reflect.Pointer:
		return toPointer(dst, b.present(dst.Elem(), src, at))
	case contentsType(dst) != nil:
		before := b.leftOut
		inner := b.present(contentsType(dst), src, at)
		return toCollection(contentsType(dst), inner, b.leftOut > before)
	}

	model, api := orient(b.direction, dst, src)
	if c := b.leaf(model, api); c != nil {
		return c
	}
	if slices.Contains(b.enclosing, model) {
		b.fault("%s leads back to %s, and Terraform has no recursive types; declare a type for each level", at.model, typeName(model))
		return nil
	}
	b.enclosing = append(b.enclosing, model)
	defer func() { b.enclosing = b.enclosing[:len(b.enclosing)-1] }()

	switch {
	case isPlainStruct(model) && isPlainStruct(api):
		return b.structs(model, api, at)
	case model.Kind() == reflect.Slice && api.Kind() == reflect.Slice:
		return b.slices(dst, src, at)
	case isStringMap(model) && isStringMap(api):
		return b.maps(dst, src, at)
	}
	b.fault("%s (%s) does not fit %s (%s); %s", at.model, typeName(model), at.api, typeName(api), remedy(model, api))
	return nil
}

// leaf converts between types that have no parts to match, or else returns nil.
func (b *builder) leaf(model, api reflect.Type) convert {
	if c := dynamic(b.direction, model, api); c != nil {
		return c
	}
	if c := text(b.direction, model, api); c != nil {
		return c
	}
	if api == durationType && model != durationType {
		return nil // timeout = 30 must not mean nanoseconds
	}
	if isAny(api) {
		return scalarInAny(b.direction, model)
	}
	return scalar(orient(b.direction, model, api))
}

func remedy(model, api reflect.Type) string {
	switch {
	case api == durationType:
		return `a number has no unit, so use a string such as "30s", or tag it api:"-" and copy it yourself`
	case isUntypedCollection(model):
		return `its Go type does not tell what it holds, so use types.ListOf, SetOf, MapOf or ObjectOf, or tag it api:"-"`
	}
	return `change its type, or tag it api:"-" and copy it yourself`
}

// missingTest returns what tells whether a value of type t stands for nothing. It
// returns nil if none does.
func missingTest(t reflect.Type) func(reflect.Value) bool {
	switch kind := t.Kind(); {
	case t == rawMessageType:
		return func(v reflect.Value) bool { return isJSONNull(v.Bytes()) }
	case t == reflect.TypeFor[json.Number]():
		return reflect.Value.IsZero
	case kind == reflect.Pointer, kind == reflect.Slice, kind == reflect.Map, kind == reflect.Interface:
		return reflect.Value.IsNil
	case t == reflect.TypeFor[types.String]():
		return isUnsetValue[types.String]
	case t == reflect.TypeFor[types.Int64]():
		return isUnsetValue[types.Int64]
	case offers[attr.Value](t):
		return func(v reflect.Value) bool { return isUnset(as[attr.Value](v)) }
	case offers[instant](t):
		return func(v reflect.Value) bool { return as[instant](v).IsZero() }
	}
	return nil
}

func isUnset(v attr.Value) bool { return v.IsNull() || v.IsUnknown() }

func fromPointer(inner convert) convert {
	return func(dst, src reflect.Value) error { return inner(dst, src.Elem()) }
}

// toPointer fills a copy of what dst points to, since another value may share that.
func toPointer(t reflect.Type, inner convert) convert {
	elem := t.Elem()
	return func(dst, src reflect.Value) error {
		fresh := reflect.New(elem)
		if !dst.IsNil() {
			fresh.Elem().Set(dst.Elem())
		}
		err := inner(fresh.Elem(), src)
		if !failedAsWhole(err) {
			dst.Set(fresh)
		}
		return err
	}
}

func fromCollection(inner convert) convert {
	return func(dst, src reflect.Value) error { return inner(dst, contentsOf(src)) }
}

// toCollection starts from the collection's contents if inner leaves a part of them alone.
func toCollection(contents reflect.Type, inner convert, keeps bool) convert {
	return func(dst, src reflect.Value) error {
		fresh := reflect.New(contents).Elem()
		if keeps {
			fresh.Set(contentsOf(dst))
		}
		err := inner(fresh, src)
		types.SetContents(dst.Addr().Interface(), fresh.Interface())
		return err
	}
}
