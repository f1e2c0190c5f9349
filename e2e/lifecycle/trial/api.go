package trial

import (
	"slices"
	"strconv"
	"strings"
)

// api is the remote service. It holds one object, as it was last written.
type api struct {
	schema *Shape
	object *Value
	serial int
}

// write stores a plan, and makes up a new value for each unknown in it.
func (a *api) write(plan *Value) {
	a.object = a.schema.Rewrite(plan, func(s *Shape, v *Value) *Value {
		if v != nil && v.Later {
			return a.invent(s)
		}
		return v
	})
}

// invent sets only what is computed, and keeps to the defaults. Anything else would count as
// drift, and plan a change for ever on any framework.
func (a *api) invent(s *Shape) *Value {
	a.serial++
	switch s.Kind {
	case Object:
		v := &Value{Parts: map[string]*Value{}}
		for _, f := range s.Fields {
			if v.Parts[f.Name] = f.Default; f.Default == nil && f.Mode.IsComputed() {
				v.Parts[f.Name] = a.invent(f)
			}
		}
		return v
	case List, Set:
		return &Value{Items: []*Value{a.invent(s.Elem)}}
	case Map:
		return &Value{Parts: map[string]*Value{"made": a.invent(s.Elem)}}
	case Dynamic:
		return &Value{Text: `["a"]`}
	}
	return &Value{Text: strconv.Itoa(a.serial)}
}

// answer returns the object, respelled in each way that the schema forgives. It stays as it was
// written if two elements of a set would become one, since no provider could undo that.
func (a *api) answer() *Value {
	respelled := a.schema.Rewrite(a.object, respell)
	merged := func(s *Shape, v *Value) bool {
		return s.Kind == Set && len(s.Elem.distinct(v.Elements())) < len(v.Elements())
	}
	if a.schema.Contains(respelled, merged) {
		return a.object
	}
	return respelled
}

func respell(s *Shape, v *Value) *Value {
	// Where the framework lacks the option, a provider keeps the held form by hand.
	swaps := s.NullIsEmpty && hasNullIsEmpty
	switch {
	case v == nil:
		return only(swaps, &Value{})
	case swaps && v.IsEmpty():
		return nil
	case s.Kind == Folded || s.Kind == Lossy:
		v.Text = strings.ToUpper(v.Text)
	case s.Kind == Set:
		slices.Reverse(v.Items)
	}
	return v
}
