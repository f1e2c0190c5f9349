package explore

import (
	"math/big"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// invent returns a primitive value close to v that no other element has. It makes
// none up for a reference to another resource, as that could name a stranger's object.
func (g *varier) invent(s slot, v cty.Value) (cty.Value, bool) {
	const attempts = 9 // Then a digit has come round.
	if !shape.Present(v) || !v.Type().IsPrimitiveType() || g.refs.occurIn(v) {
		return v, false
	}
	invented := v
	for range attempts {
		if invented = next(invented); !g.wouldRepeat(s, invented) {
			return invented, !invented.RawEquals(v)
		}
	}
	return v, false
}

// inventLike returns new elements that resemble an old one, the likeliest to be accepted first.
func (g *varier) inventLike(s slot, element cty.Value) []cty.Value {
	if invented, ok := g.invent(s, element); ok {
		return []cty.Value{invented}
	}
	if !s.isObject() || !editable(element) {
		return nil
	}
	var required, optional []cty.Value
	names := map[string]cty.Value{}
	for key, member := range s.children(element) {
		child := s.child(key)
		invented, ok := g.invent(child, member)
		if !ok {
			continue
		}
		one := s.revised(element, map[string]cty.Value{child.at: invented})
		if child.optional() {
			optional = append(optional, one)
			continue
		}
		if required = append(required, one); child.ty == cty.String {
			names[child.at] = invented
		}
	}
	switch {
	case len(names) > 0: // Any of the required strings may be the one that must be unique.
		return append([]cty.Value{s.revised(element, names)}, required...)
	case len(required) > 0:
		return required
	default:
		return optional
	}
}

// next returns another value of a primitive type, or v if it knows of none.
func next(v cty.Value) cty.Value {
	switch v.Type() {
	case cty.Bool:
		return v.Not()
	case cty.Number:
		return v.Add(cty.NumberIntVal(1))
	default:
		return cty.StringVal(nextString(v.AsString()))
	}
}

// nextString changes one character, so as to keep whatever format s has: the last digit or
// else the first letter after any URL scheme. 10.0.0.1 becomes 10.0.0.2, and a@example.com b@example.com.
func nextString(s string) string {
	const digits, lower, upper = "01234567891", "abcdefghijklmnopqrstuvwxyza", "ABCDEFGHIJKLMNOPQRSTUVWXYZA"
	const successors = digits + lower + upper
	i := strings.LastIndexAny(s, digits)
	if i < 0 {
		_, rest, isURL := strings.Cut(s, "://")
		if !isURL {
			rest = s
		}
		if i = strings.IndexAny(rest, lower+upper); i < 0 {
			return s
		}
		i += len(s) - len(rest)
	}
	return s[:i] + string(successors[strings.IndexByte(successors, s[i])+1]) + s[i+1:]
}

func otherCase(s string) string {
	if upper := strings.ToUpper(s); upper != s {
		return upper
	}
	return strings.ToLower(s)
}

// withFraction gives a number a fraction that no binary float holds: 10 and 10.5 become 10.1.
func withFraction(v cty.Value) cty.Value {
	if v.AsBigFloat().IsInf() {
		return v
	}
	whole, _ := v.AsBigFloat().Int(new(big.Int))
	if tenth := cty.MustParseNumberVal(whole.String() + ".1"); !tenth.RawEquals(v) {
		return tenth
	}
	return cty.MustParseNumberVal(whole.String() + ".3")
}
