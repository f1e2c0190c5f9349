package differential_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// generator makes configurations. Its pools are small, so that edits often meet earlier values.
type generator struct {
	*rand.Rand
	faulty bool // also make values that validation must refuse
}

// pools holds the values of a primitive, by attribute name. The last of each is invalid or odd.
// No two differ in spelling alone, as isoform plans those differently on purpose.
var pools = map[string][]string{
	"json":    {`{ "a": 1 }`, `[1, 2]`, `"x"`, `{`},
	"time":    {"2024-02-29T12:00:00+01:00", "1999-12-31T23:59:59Z", "noon"},
	"create":  {"5m", "1h", "soon"},
	"secret":  {"hunter2", "swordfish", "letmein"},
	"float32": {"0.5", "0.1", "-3", "1e39"},
	"float64": {"10.4", "0.25", "7", "-1"},
	"number":  {"10.4", "1e30", "9007199254740993", "-0.5", "0.12345678901234567890123456789"},
	"int64":   {"0", "-1", "9007199254740993", "1.5"},
	"int32":   {"0", "-7", "100", "2147483648"},
	"numeric": {"1", "2", "80", "0.5"},
	"text":    {"a", "b", "c", "é \"q\"", ""},
}

func pick[T any](g generator, options ...T) T { return options[g.IntN(len(options))] }

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g generator) text(name, otherwise string) string {
	pool := pools[otherwise]
	for word := range strings.SplitSeq(name, "_") {
		if named, ok := pools[word]; ok {
			pool = named
		}
	}
	if !g.faulty {
		pool = pool[:len(pool)-1]
	}
	return pick(g, pool...)
}

// config makes a value for f.
func (g generator) config(f field) cty.Value {
	unset := !f.required && (!f.optional || g.oneIn(2))
	if g.faulty && f.name != "" && g.oneIn(12) {
		unset = !unset
	}
	switch {
	case unset && f.block && !f.typ.IsObjectType():
		return collection(f.typ, nil, nil)
	case unset:
		return cty.NullVal(f.typ)
	case f.children == nil:
		return g.value(f.name, f.typ)
	case !f.typ.IsObjectType():
		return g.several(f.typ, func() cty.Value { return g.config(f.element()) })
	}
	attributes := map[string]cty.Value{}
	for _, child := range f.children {
		attributes[child.name] = g.config(child)
	}
	return cty.ObjectVal(attributes)
}

func (g generator) value(name string, typ cty.Type) cty.Value {
	inner := func(typ cty.Type) cty.Value {
		if g.oneIn(10) {
			return cty.NullVal(typ)
		}
		return g.value(name, typ)
	}
	switch {
	case typ == cty.String:
		return cty.StringVal(g.text(name, "text"))
	case typ == cty.Number:
		return cty.MustParseNumberVal(g.text(name, "numeric"))
	case typ == cty.Bool:
		return cty.BoolVal(g.oneIn(2))
	case typ == cty.DynamicPseudoType:
		return g.value(name, pick(g, cty.String, cty.Number, cty.Set(cty.String), cty.Map(cty.Bool),
			cty.Object(map[string]cty.Type{"a": cty.Tuple([]cty.Type{cty.Bool, cty.List(cty.Number)})})))
	case typ.IsTupleType():
		var elements []cty.Value
		for _, element := range typ.TupleElementTypes() {
			elements = append(elements, inner(element))
		}
		return cty.TupleVal(elements)
	case typ.IsObjectType():
		attributes := map[string]cty.Value{}
		for _, attribute := range slices.Sorted(maps.Keys(typ.AttributeTypes())) {
			attributes[attribute] = inner(typ.AttributeType(attribute))
		}
		return cty.ObjectVal(attributes)
	}
	return g.several(typ, func() cty.Value { return inner(typ.ElementType()) })
}

func (g generator) several(typ cty.Type, element func() cty.Value) cty.Value {
	var elements []cty.Value
	byKey := map[string]cty.Value{}
	for range g.IntN(4) {
		elements = append(elements, element())
		byKey[pick(g, "k", "l", "m")] = elements[len(elements)-1]
	}
	return collection(typ, elements, byKey)
}

// edit makes some of a configuration's root attributes anew.
func (g generator) edit(root field, config cty.Value) cty.Value {
	attributes := config.AsValueMap()
	for range 1 + g.IntN(3) {
		f := pick(g, root.children...)
		attributes[f.name] = g.config(f)
	}
	return cty.ObjectVal(attributes)
}

// blur makes parts of v unknown, as they are before the resources that it refers to exist.
func blur(v cty.Value) cty.Value {
	return must(cty.Transform(v, func(at cty.Path, part cty.Value) (cty.Value, error) {
		if len(at) == 0 || part.IsNull() {
			return part, nil
		}
		// Transform visits in no fixed order, and core never leaves one element of a block unknown.
		_, isElement := at[len(at)-1].(cty.IndexStep)
		if isElement && part.Type().IsObjectType() || sha256.Sum256(fmt.Appendf(nil, "%#v %s", at, show(v)))[0] > 40 {
			return part, nil
		}
		return cty.UnknownVal(part.Type()), nil
	}))
}
