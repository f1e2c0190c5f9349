package validator_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

// A group is sibling attributes a0, a1 and so on, inside the object "in".
type group struct {
	config  tfsdk.Config
	members []path.Expression
	values  []types.String
}

// newGroup has an attribute for each letter of states: s for set, n for null, u for unknown.
func newGroup(states string) group {
	var g group
	attributes, raw := map[string]schema.Attribute{}, map[string]tftypes.Value{}
	for i, state := range states {
		name, value := fmt.Sprint("a", i), map[rune]types.String{'s': text("hunter2"), 'u': types.StringUnknown()}[state]
		attributes[name] = schema.StringAttribute{Optional: true}
		raw[name], _ = value.ToTerraformValue(context.Background())
		g.members, g.values = append(g.members, path.MatchRelative().AtParent().AtName(name)), append(g.values, value)
	}
	in := schema.SingleNestedAttribute{Optional: true, Attributes: attributes}
	g.config.Schema = schema.Schema{Attributes: map[string]schema.Attribute{"in": in}}
	g.config.Raw = tftypes.NewValue(g.config.Schema.Type().TerraformType(context.Background()),
		map[string]tftypes.Value{"in": tftypes.NewValue(in.GetType().TerraformType(context.Background()), raw)})
	return g
}

// validate runs v on the first n members, and returns the messages.
func (g group) validate(v validator.String, n int) string {
	var resp validator.Response
	for i, value := range g.values[:n] {
		p := path.Root("in").AtName(fmt.Sprint("a", i))
		v.ValidateString(context.Background(), validator.StringRequest{Path: p, PathExpression: p.Expression(), Config: g.config, ConfigValue: value}, &resp)
	}
	return details(resp.Diagnostics)
}

// A relation must refuse a configuration exactly when every way to resolve its unknowns is wrong.
func TestRelationsAgainstTheirDefinitions(t *testing.T) {
	relations := map[string]struct {
		build func(...path.Expression) validator.AnyKind
		holds func(selfSet bool, set int) bool
	}{
		"ConflictsWith": {validator.ConflictsWith, func(self bool, set int) bool { return !self || set == 1 }},
		"AlsoRequires":  {validator.AlsoRequires, func(self bool, set int) bool { return !self || set == 3 }},
		"ExactlyOneOf":  {validator.ExactlyOneOf, func(_ bool, set int) bool { return set == 1 }},
		"AtLeastOneOf":  {validator.AtLeastOneOf, func(_ bool, set int) bool { return set >= 1 }},
	}
	for name, r := range relations {
		var possible func(states string) bool
		possible = func(states string) bool {
			if strings.Contains(states, "u") {
				return possible(strings.Replace(states, "u", "s", 1)) || possible(strings.Replace(states, "u", "n", 1))
			}
			return r.holds(states[0] == 's', strings.Count(states, "s"))
		}
		for i := range 27 {
			states := string([]byte{"snu"[i%3], "snu"[i/3%3], "snu"[i/9]})
			g := newGroup(states)
			for _, others := range [][]path.Expression{g.members, g.members[1:], append(g.members, path.MatchRoot("in").AtName("a1"))} {
				if got := g.validate(r.build(others...), 1); (got == "") != possible(states) {
					t.Errorf("%s(%s) on %s: %q", name, others, states, got)
				}
			}
		}
	}
}

func TestRelationMessages(t *testing.T) {
	all := func(build func(...path.Expression) validator.AnyKind, states string) string {
		g := newGroup(states)
		return g.validate(build(g.members...), len(states))
	}
	compare(t, []outcome{
		{"conflict", newGroup("sns").validate(validator.ConflictsWith(path.MatchRoot("in").AtName("a2")), 1), "in.a0 cannot be set together with in.a2. Remove one side."},
		{"missing partner", all(validator.AlsoRequires, "snn"), "in.a0 is set, so in.a1, in.a2 must be set too."},
		{"none", all(validator.AtLeastOneOf, "nn"), "Set at least one of these: in.a0, in.a1."},
		{"alone", all(validator.AtLeastOneOf, "n"), "in.a0 must be set."},
		{"two of 200", all(validator.ExactlyOneOf, "nss"+strings.Repeat("n", 197)), "Only one of these may be set: in.a1, in.a2. Remove the others."},
	})
	if got := all(validator.ExactlyOneOf, strings.Repeat("n", 200)); strings.Contains(got, "\n") || !strings.HasSuffix(got, " and 180 more.") {
		t.Errorf("none of 200: %s", got)
	}
	if got := newGroup("s").validate(validator.ConflictsWith(path.MatchRoot("typo")), 1); !strings.Contains(got, "typo") {
		t.Errorf("an expression outside the schema: %q", got)
	}
}

func TestRelationsAtTheRootAndBelowAnAbsentParent(t *testing.T) {
	g := newGroup("n")
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"x": schema.StringAttribute{Optional: true}, "in": g.config.Schema.GetAttributes()["in"],
	}}
	inType := s.Attributes["in"].GetType().TerraformType(t.Context())
	requires := func(other path.Expression, in any) string {
		raw := tftypes.NewValue(s.Type().TerraformType(t.Context()), map[string]tftypes.Value{
			"x": tftypes.NewValue(tftypes.String, "a"), "in": tftypes.NewValue(inType, in),
		})
		var resp validator.Response
		validator.AlsoRequires(other).ValidateString(t.Context(), validator.StringRequest{
			Path: path.Root("x"), PathExpression: path.MatchRoot("x"), ConfigValue: text("a"), Config: tfsdk.Config{Raw: raw, Schema: s},
		}, &resp)
		return details(resp.Diagnostics)
	}
	in := path.MatchRoot("in")
	compare(t, []outcome{
		{"null", requires(in, nil), "x is set, so in must be set too."},
		{"unknown", requires(in, tftypes.UnknownValue), ""},
		{"below null", requires(in.AtName("a0"), nil), "x is set, so in.a0 must be set too."},
		{"below unknown", requires(in.AtName("a0"), tftypes.UnknownValue), ""},
	})
}

func BenchmarkExactlyOneOf200Siblings(b *testing.B) {
	g := newGroup("s" + strings.Repeat("n", 199))
	v := validator.ExactlyOneOf(g.members...)
	for b.Loop() {
		if got := g.validate(v, 200); got != "" {
			b.Fatal(got)
		}
	}
}
