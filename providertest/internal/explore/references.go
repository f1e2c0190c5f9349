package explore

import (
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// references holds the values by which a configuration may name other objects.
type references struct {
	// expressions has, by rendered value, how to write it: quota_limit.a.id for "limit-1".
	expressions map[string]string
	// words match the same values where they are part of a longer text, as in "limits/limit-1".
	words []*regexp.Regexp
}

// references returns the ids and the other strings, at any depth, of the objects that a block refers to.
func (x *exploration) references(i int, r *config.Resource) *references {
	refs, reached := &references{expressions: map[string]string{}}, x.examples[i].Reach(r.Refs...)
	for _, address := range x.world.State.Instances() {
		o, err := x.world.Stored(x.world.State, address)
		if err != nil || !slices.Contains(reached, address.Resource.String()) {
			continue
		}
		rootSlot(o.Schema.Object, namesOf(o.Sensitive)).walk(o.Value, func(s slot, v cty.Value) bool {
			isID := s.name == "id" || strings.HasSuffix(s.name, "_id") || strings.HasSuffix(s.name, ".id")
			if !blank(v) && shape.Present(v) && (v.Type() == cty.String || v.Type() == cty.Number && isID) {
				refs.add(address.String(), s, v)
			}
			return !s.secret
		})
	}
	return refs
}

func (r *references) add(address string, s slot, v cty.Value) {
	r.words = append(r.words, regexp.MustCompile(`(^|[^\pL\pN])`+regexp.QuoteMeta(plainText(v))+`($|[^\pL\pN])`))
	hasPath := !s.inSet && !s.secret
	if key := render.Value(v); hasPath && (r.expressions[key] == "" || s.name == "id") {
		r.expressions[key] = address + "." + s.at
	}
}

// occurIn reports whether a primitive value is a reference, or is built around one.
func (r *references) occurIn(v cty.Value) bool {
	text := plainText(v)
	return slices.ContainsFunc(r.words, func(word *regexp.Regexp) bool { return word.MatchString(text) })
}

func (r *references) expression(v cty.Value) string {
	if expression, ok := r.expressions[render.Value(v)]; ok {
		return expression
	}
	return render.Value(v)
}

// plainText returns a primitive value as a template would insert it.
func plainText(v cty.Value) string {
	if v.Type() == cty.String {
		return v.AsString()
	}
	return render.Value(v)
}
