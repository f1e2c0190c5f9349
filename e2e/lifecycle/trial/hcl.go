package trial

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A value that is unknown at first is written between these, as in later<"a">.
const laterOpen, laterClose = "later<", ">"

// configuration returns the whole of a working directory's HCL.
func (s *Shape) configuration(v *Value) string {
	config := "resource \"lifecycle_thing\" \"a\" {\n" + s.body(v) + "}\n"
	if !strings.Contains(config, laterOpen) {
		return config
	}
	// Each workspace has yet to create the source, so its index is unknown in the plan.
	return "resource \"lifecycle_source\" \"a\" {}\n" +
		strings.NewReplacer(laterOpen, "[", laterClose, "][lifecycle_source.a.index]").Replace(config)
}

func (s *Shape) body(v *Value) string {
	var b strings.Builder
	for name, f := range s.Keys(v) {
		switch part := v.Parts[name]; {
		case part == nil:
		case f.Block:
			b.WriteString(f.blocks(part))
		default:
			fmt.Fprintf(&b, "%s = %s\n", name, f.Format(part))
		}
	}
	return b.String()
}

// blocks writes static blocks or, to leave them unknown, a dynamic block for each.
func (s *Shape) blocks(v *Value) string {
	object, items := s.Elem, v.Items
	if s.Kind == Object {
		object, items = s, only(!v.Null, []*Value{v})
	}
	dynamic := func(each, body string) string {
		return fmt.Sprintf("dynamic %q {\nfor_each = %s\ncontent {\n%s}\n}\n", s.Name, laterOpen+each+laterClose, body)
	}
	if v.Later && len(items) == 0 {
		return dynamic("[]", object.unusedBody())
	}
	var b strings.Builder
	for _, item := range items {
		if v.Later {
			b.WriteString(dynamic("[0]", object.body(item)))
		} else {
			fmt.Fprintf(&b, "%s {\n%s}\n", s.Name, object.body(item))
		}
	}
	return b.String()
}

// unusedBody is the content of a dynamic block that makes no block. It must still name what is required.
func (s *Shape) unusedBody() string {
	v := &Value{Parts: map[string]*Value{}}
	for _, f := range s.Fields {
		v.Parts[f.Name] = only(f.Mode == Required, &Value{Later: true, Null: true})
	}
	return s.body(v)
}

// Format writes v as an expression on one line, without its null fields. Equal values give equal texts.
func (s *Shape) Format(v *Value) string {
	if v != nil && v.Later {
		known := *v
		known.Later = false
		return laterOpen + s.Format(&known) + laterClose
	}
	var parts []string
	switch {
	case v == nil || v.Null:
		return "null"
	case s.Kind.IsString():
		return strconv.Quote(v.Text)
	case s.Kind == Object || s.Kind == Map:
		for key, part := range s.Keys(v) {
			if v.Parts[key] != nil {
				parts = append(parts, key+" = "+part.Format(v.Parts[key]))
			}
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case s.Kind == List || s.Kind == Set:
		for _, item := range v.Items {
			parts = append(parts, s.Elem.Format(item))
		}
		if s.Kind == Set {
			slices.Sort(parts)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return v.Text
}
