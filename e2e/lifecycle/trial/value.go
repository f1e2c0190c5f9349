package trial

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// Value is a configuration or a state, or a part of one. It is read through its [Shape]. Nil is null.
type Value struct {
	// Text is a string, a number, or one of [Dynamics].
	Text string `json:",omitempty"`
	// Parts are the fields of an object or the entries of a map.
	Parts map[string]*Value `json:",omitempty"`
	// Items are the elements of a list or a set.
	Items []*Value `json:",omitempty"`
	// Later makes the value unknown until the apply. With Null, it then proves to be null.
	Later bool `json:",omitempty"`
	Null  bool `json:",omitempty"`
}

// Part returns a field or an entry. Those of null are null.
func (v *Value) Part(name string) *Value {
	if v == nil {
		return nil
	}
	return v.Parts[name]
}

// Elements returns the items of v. Null has none.
func (v *Value) Elements() []*Value {
	if v == nil {
		return nil
	}
	return v.Items
}

// IsEmpty reports whether v is an empty string or collection.
func (v *Value) IsEmpty() bool { return v != nil && v.Text == "" && len(v.Parts)+len(v.Items) == 0 }

// Keys returns the names of the fields of an object, or the sorted keys of a map, each with its shape.
func (s *Shape) Keys(v *Value) iter.Seq2[string, *Shape] {
	return func(yield func(string, *Shape) bool) {
		if v == nil || v.Null {
			return
		}
		for _, f := range s.Fields {
			if !yield(f.Name, f) {
				return
			}
		}
		for _, key := range slices.Sorted(maps.Keys(only(s.Kind == Map, v.Parts))) {
			if !yield(key, s.Elem) {
				return
			}
		}
	}
}

// Rewrite returns a copy of v in which edit has had each value, null fields too, children first.
func (s *Shape) Rewrite(v *Value, edit func(*Shape, *Value) *Value) *Value {
	if v == nil {
		return edit(s, nil)
	}
	out := &Value{Text: v.Text, Parts: map[string]*Value{}, Later: v.Later, Null: v.Null}
	for key, part := range s.Keys(v) {
		out.Parts[key] = part.Rewrite(v.Parts[key], edit)
	}
	for _, item := range v.Items {
		out.Items = append(out.Items, s.Elem.Rewrite(item, edit))
	}
	return edit(s, out)
}

// Contains reports whether v, or any value in it, null fields too, passes the test.
func (s *Shape) Contains(v *Value, test func(*Shape, *Value) bool) (found bool) {
	s.Rewrite(v, func(s *Shape, v *Value) *Value {
		found = found || test(s, v)
		return v
	})
	return found
}

// Tidy returns a copy of v as Terraform would see it: the known elements of a set are distinct.
// A list or set of no blocks is null, as the frameworks present it.
func (s *Shape) Tidy(v *Value) *Value {
	return s.Rewrite(v, func(s *Shape, v *Value) *Value {
		if v != nil && s.Kind == Set {
			v.Items = s.Elem.distinct(v.Items)
		}
		if noBlocks := s.Block && s.Elem != nil && v.IsEmpty(); noBlocks && !v.Later {
			return nil
		}
		return v
	})
}

// Resolved returns a configuration as it is at the apply.
func (s *Shape) Resolved(config *Value) *Value {
	return s.Tidy(s.Rewrite(config, func(_ *Shape, v *Value) *Value {
		if v == nil || v.Null {
			return nil
		}
		v.Later = false
		return v
	}))
}

func (s *Shape) distinct(items []*Value) []*Value {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(items), func(item *Value) bool {
		text := s.Format(item)
		repeated := seen[text]
		seen[text] = !strings.Contains(text, laterOpen)
		return repeated
	})
}
