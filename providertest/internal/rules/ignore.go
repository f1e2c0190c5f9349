package rules

import (
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// Keeping returns v with the values of prior at the paths, as ignore_changes does. A key of a
// map may come or go. Any other path counts only if both values have it.
func Keeping(prior, v cty.Value, paths []cty.Path) cty.Value {
	for _, path := range paths {
		v = keeping(prior, v, path)
	}
	return v
}

func keeping(prior, v cty.Value, path cty.Path) cty.Value {
	if len(path) == 0 {
		return prior
	}
	if _, byName := path[0].(cty.GetAttrStep); byName && !v.Type().IsObjectType() {
		return v // So tags.a ignores nothing: it must be tags["a"].
	}
	key := render.Key(path[0])
	held, wasThere := shape.Element(prior, key)
	if len(path) == 1 && key.Type() == cty.String && v.Type().IsMapType() && v.IsKnown() {
		return withKey(v, key.AsString(), held, wasThere)
	}
	if _, isThere := shape.Element(v, key); !wasThere || !isThere {
		return v
	}
	return shape.MapElements(v, func(k, element cty.Value) cty.Value {
		if k.RawEquals(key) {
			return keeping(held, element, path[1:])
		}
		return element
	})
}

// withKey returns a map, which may be null, with an element set or taken out.
func withKey(m cty.Value, key string, element cty.Value, present bool) cty.Value {
	elements := map[string]cty.Value{}
	if !m.IsNull() && m.LengthInt() > 0 {
		elements = m.AsValueMap()
	}
	if delete(elements, key); present {
		elements[key] = element
	}
	switch {
	case len(elements) == 0 && !m.IsNull():
		return cty.MapValEmpty(m.Type().ElementType())
	case len(elements) == 0 || !cty.CanMapVal(elements):
		return m
	default:
		return cty.MapVal(elements)
	}
}
