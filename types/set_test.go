package types_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/types"
)

func TestSetOperations(t *testing.T) {
	ab, null, unknown := setOf("a", "b"), types.SetOf[string]{}, types.Unknown[types.SetOf[string]]()
	partly := as[types.SetOf[string]](t, setOf(str("a"), types.StringUnknown()))
	for name, c := range map[string]struct {
		got  attr.Value
		want string
	}{
		"null is empty":        {null.Add("a", "a"), `["a"]`},
		"nothing in common":    {ab.Intersection(null), "[]"},
		"unknown operand":      {ab.Difference(unknown), "<unknown>"},
		"unknown receiver":     {unknown.Add("a"), "<unknown>"},
		"unknown element":      {ab.Union(partly).Add(""), `["a","b",<unknown>,""]`},
		"unknown matches none": {partly.Difference(partly), "[<unknown>]"},
		"precision":            {setOf(number("10.4")).Add(types.NumberValue(big.NewFloat(10.4))), "[10.4]"},
		"normalisation":        {setOf("\u00e9").Difference(setOf("e\u0301")), "[]"},
		"spellings given":      {setOf(policy("1"), policy(" 1")), `["1"," 1"]`},
		"spellings added":      {setOf(policy("[1]")).Add(policy("[ 1 ]"), policy("2"), policy(" 2")), `["[1]","2"]`},
		"invalid elements":     {setOf(policy("{")).Add(policy("{"), policy("[")), `["{","["]`},
		"inner sets":           {setOf(Rule{1, ab}, Rule{2, ab}).Intersection(setOf(Rule{1, setOf("b", "a")})), `[{"hosts":["a","b"],"port":1}]`},
	} {
		if c.got.String() != c.want {
			t.Errorf("%s: got %s, want %s", name, c.got, c.want)
		}
	}
	if partly.Contains("") || unknown.Contains("") || !partly.Contains("a") {
		t.Error("Contains takes an unknown for the zero value, or misses a known element")
	}
}

// Results become operands, so one that shared memory with another would show.
func TestSetsAgreeWithBitmaps(t *testing.T) {
	type pair struct {
		set  types.SetOf[int]
		bits uint16
	}
	s, pool := valuetest.New(6), []pair{{}}
	for range 400 {
		a, b, n := valuetest.Pick(s, pool...), valuetest.Pick(s, pool...), s.IntN(16)
		added := pair{a.set.Add(n), a.bits | 1<<n}
		pool = append(pool, added, valuetest.Pick(s,
			pair{a.set.Union(b.set), a.bits | b.bits},
			pair{a.set.Intersection(b.set), a.bits & b.bits},
			pair{a.set.Difference(b.set), a.bits &^ b.bits},
		))
	}
	for _, p := range pool {
		var want []int
		for n := range 16 {
			has := p.bits&(1<<n) != 0
			if has {
				want = append(want, n)
			}
			if p.set.Contains(n) != has {
				t.Fatalf("%s contains %d: want %t", p.set, n, has)
			}
		}
		if !slices.Equal(slices.Sorted(slices.Values(p.set.Elements())), want) {
			t.Fatalf("got %s, want %v", p.set, want)
		}
	}
}

func TestSemanticEquals(t *testing.T) {
	for _, c := range []struct {
		a, b Policy
		want bool
	}{
		{policy(`{"a":1}`), policy(`{ "a": 1 }`), true},
		{policy("[\"\u00e9\"]"), policy("[ \"e\u0301\" ]"), true},
		{policy("1"), policy("2"), false},
		{policy("{"), policy("{"), true},
		{policy(""), Policy{}, false},
		{policy(""), types.Unknown[Policy](), false},
	} {
		if got, diags := c.a.StringSemanticEquals(t.Context(), c.b); got != c.want || diags != nil {
			t.Errorf("%s and %s: got %t, %v", c.a, c.b, got, diags)
		}
	}
}
