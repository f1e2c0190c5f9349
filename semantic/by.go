package semantic

import "golang.org/x/text/unicode/norm"

// By returns the rule under which two strings are equal if canonical gives the same text
// for both, as in By(strings.ToUpper). Any function makes an equivalence, as long as its
// result depends on its argument alone. It must be safe for concurrent use.
//
// The rule goes in an attribute's Semantic field. It cannot be the argument of
// types.Semantic, which takes a type and uses its zero value.
func By(canonical func(string) string) CanonicalRule { return &by{canonical} }

// by is used by pointer, since comparing two rules would otherwise panic on the function.
type by struct{ canonical func(string) string }

func (r *by) Equal(a, b string) bool { return a == b || r.canonical(a) == r.canonical(b) }

func (r *by) Canonical(s string) string { return r.canonical(s) }

// Aliases returns the rule under which the names in each group are equal:
//
//	semantic.Aliases([]string{"tcp", "6"}, []string{"udp", "17"})
//
// Case counts, and a string in no group equals only itself. The first name of a group is
// the canonical one. Groups that share a name are one group. What [By] says of where the
// rule can be used holds here too.
func Aliases(groups ...[]string) CanonicalRule {
	// Each name leads to an alias of it, and so in the end to the canonical one.
	alias := map[string]string{}
	canonical := func(name string) string {
		name = norm.NFC.String(name) // as Terraform spells it
		for {
			next, ok := alias[name]
			if !ok {
				return name
			}
			name = next
		}
	}
	for _, group := range groups {
		for _, name := range group {
			if from, to := canonical(name), canonical(group[0]); from != to {
				alias[from] = to
			}
		}
	}
	return By(canonical)
}
