// Package mapping copies a model to and from the structs of an API's SDK.
//
//	var options api.CreateOptions
//	err := mapping.Expand(model, &options)
//	...
//	err = mapping.Flatten(server, model)
//
// # Fields
//
// A field of the model is matched with the API's field that its api tag names. The tag
// holds a name, a path such as "Owner.Login", or "-" for none. The last step of a path
// may be the key of a map. Without the tag, the match is the field whose JSON name is
// the attribute's name, or else the one of the same Go name. Case and underscores do
// not count.
//
// No field of the model is dropped in silence. One without a counterpart is an error,
// unless it is tagged api:"-" or named in [Except]. Expand also excuses a field whose
// schema tag makes it computed only, and Flatten never touches a write-only one. The
// API may have any number of fields that the model lacks.
//
// # Values
//
// Null and unknown expand to nil or zero. Nil and the zero time flatten to null. Either
// side may use pointers, named types and embedded structs, at any depth.
//
//	Model                          API
//	string, String, Semantic       string; time.Time, as RFC 3339; time.Duration, as "1m30s";
//	                               []byte, as base64; json.RawMessage; a text marshaler
//	bool, Bool                     bool
//	any number                     any Go number; big.Int; big.Float; json.Number
//	struct, ObjectOf               struct
//	slice, ListOf, SetOf           slice
//	map, MapOf                     map with string keys
//	Dynamic                        json.RawMessage; any; a slice or map of those
//
// A custom value counts as the value that it is built on. A string, bool or number may
// also stand in an any. A number keeps its decimal digits, so a float32 of 10.4 is 10.4
// in a Float64. A fraction may be rounded to fit a float, but a whole number never is.
package mapping

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
)

// Expand copies model to the API value that target points to. Fields of the API that
// the model lacks stay as they are.
//
// If the two types do not fit, the error lists every reason and nothing is copied. If a
// value does not fit, the error has its path and all other values are copied.
func Expand(model, target any, options ...Option) error {
	return expand.run(model, target, options)
}

// Flatten copies the API value source to the model that target points to. It reports
// errors as [Expand] does. But even if the types do not fit, it copies those fields of
// the model that do, so the ID of a new object is not lost.
//
// Fields of the model that are left out keep their values. In a list or set, an element
// takes them from the former element with the same key fields or, if none is tagged key,
// from the one that agrees with it in all the strings, bools and numbers that were set.
func Flatten(source, target any, options ...Option) error {
	return flatten.run(source, target, options)
}

// CheckExpand returns the error that [Expand] has for these types, whatever the values.
func CheckExpand[Model, API any](options ...Option) error {
	return planFor(expand, pointee(reflect.TypeFor[API]()), pointee(reflect.TypeFor[Model]()), options).err
}

// CheckFlatten returns the error that [Flatten] has for these types, whatever the values.
func CheckFlatten[API, Model any](options ...Option) error {
	return planFor(flatten, pointee(reflect.TypeFor[Model]()), pointee(reflect.TypeFor[API]()), options).err
}

// An Option changes one call.
type Option struct {
	except string // each name is followed by a comma; a slice could not be part of a map's key
}

// Except leaves out the named attributes, whether or not they have a counterpart. A
// nested one is named by its path without indexes, as in "rules.port". A name that the
// model lacks is an error.
func Except(attributes ...string) Option {
	var names strings.Builder
	size := len(attributes)
	for _, name := range attributes {
		size += len(name)
	}
	names.Grow(size)
	for _, name := range attributes {
		names.WriteString(name)
		names.WriteByte(',')
	}
	return Option{except: names.String()}
}

// direction says which of the two sides is the model.
type direction string

const (
	expand  direction = "Expand"
	flatten direction = "Flatten"
)

func (d direction) run(source, target any, options []Option) error {
	dst, src := reflect.ValueOf(target), reflect.ValueOf(source)
	if dst.Kind() != reflect.Pointer || dst.IsNil() {
		return fmt.Errorf("mapping.%s cannot fill its second argument (%T); pass a pointer that is not nil", d, target)
	}
	if src.Kind() == reflect.Pointer && !src.IsNil() {
		src = src.Elem()
	}
	// A whole struct of nulls is never what was meant, and would wipe the state.
	nilForStruct := src.Kind() == reflect.Pointer && src.IsNil() && isPlainStruct(dst.Type().Elem())
	if !src.IsValid() || nilForStruct {
		return fmt.Errorf("mapping.%s has nothing to copy, as its first argument (%T) is nil; test for nil first", d, source)
	}
	// After Flatten(reply, &m), where m is a pointer already, all who hold m must see the result.
	if inner := dst.Elem(); inner.Kind() == reflect.Pointer && !inner.IsNil() && isPlainStruct(src.Type()) {
		dst = inner
	}
	p := planFor(d, dst.Type().Elem(), src.Type(), options)
	if p.convert == nil {
		return p.err
	}
	err := p.convert(dst.Elem(), addressable(src))
	if p.err != nil {
		return errors.Join(p.err, err)
	}
	return err
}

// plan is how to convert one type to another, or why that cannot be done. It has both if
// a part can be done.
type plan struct {
	convert convert
	err     error
}

type planKey struct {
	direction direction
	dst, src  reflect.Type
	except    string
}

var plans = struct {
	sync.RWMutex
	byKey map[planKey]*plan
}{byKey: map[planKey]*plan{}}

func planFor(d direction, dst, src reflect.Type, options []Option) *plan {
	key := planKey{direction: d, dst: dst, src: src}
	for _, o := range options {
		key.except += o.except
	}
	plans.RLock()
	p := plans.byKey[key]
	plans.RUnlock()
	if p == nil {
		p = newPlan(key)
		plans.Lock()
		defer plans.Unlock()
		plans.byKey[key] = p
	}
	return p
}
