package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// finder narrows the search for an element of a set, which would otherwise try every pair.
type finder struct {
	among []cty.Value
	// indexes has, for each choice of attributes, the positions of the elements by their values there.
	indexes map[string]map[string][]int
}

func newFinder(among []cty.Value) finder { return finder{among, map[string]map[string][]int{}} }

// like returns, in order, the positions of the elements that agree with pattern in those of its
// primitive attributes that are known and fixed. Some others may be among them.
func (f finder) like(pattern cty.Value, fixed func(name string, value cty.Value) bool) []int {
	var names []string
	for name, value := range primitives(pattern) {
		if value.IsKnown() && fixed(name, value) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	choice := strings.Join(names, " ")
	if f.indexes[choice] == nil {
		index := map[string][]int{}
		for i, element := range f.among {
			key := signature(element, names)
			index[key] = append(index[key], i)
		}
		f.indexes[choice] = index
	}
	return f.indexes[choice][signature(pattern, names)]
}

// primitives returns the strings, numbers and bools in an object, or the value itself if it is one.
func primitives(v cty.Value) map[string]cty.Value {
	switch {
	case v.Type().IsPrimitiveType():
		return map[string]cty.Value{"itself": v}
	case !shape.Present(v) || !v.Type().IsObjectType():
		return nil
	}
	values := v.AsValueMap()
	maps.DeleteFunc(values, func(_ string, value cty.Value) bool { return !value.Type().IsPrimitiveType() })
	return values
}

// signature is the same for values that are equal in the named attributes.
func signature(v cty.Value, names []string) string {
	var b strings.Builder
	values := primitives(v)
	for _, name := range names {
		switch value := values[name]; {
		case !shape.Present(value):
		case value.Type() == cty.String:
			b.WriteString(value.AsString())
		case value.Type() == cty.Number && value.AsBigFloat().IsInt():
			whole, _ := value.AsBigFloat().Int(nil)
			b.WriteString(whole.String())
		case value.Type() == cty.Number:
			b.WriteString(value.AsBigFloat().Text('f', -1))
		case value.True():
			b.WriteString("true")
		}
		b.WriteByte(0)
	}
	return b.String()
}
