package path_test

import (
	"math/rand/v2"
	"testing"

	"github.com/isoform-tf/isoform/path"
)

var (
	root     = path.MatchRoot("a")
	relative = path.MatchRelative()
)

func TestMatching(t *testing.T) {
	paths := path.Paths{a, a.AtListIndex(0), a.AtListIndex(1), a.AtMapKey("k"), a.AtSetValue(x), a.AtSetValue(x).AtName("b"), path.Root("b")}
	for _, tt := range []struct {
		expression                       path.Expression
		text, resolved, matches, parents string
	}{
		{relative, ``, ``, `[]`, `[]`},
		{root, `a`, `a`, `[a]`, `[]`},
		{relative.AtName("a"), `a`, `a`, `[a]`, `[]`},
		{root.AtListIndex(1), `a[1]`, `a[1]`, `[a[1]]`, `[a]`},
		{root.AtMapKey("k"), `a["k"]`, `a["k"]`, `[a["k"]]`, `[a]`},
		{root.AtSetValue(x), `a[Value("x")]`, `a[Value("x")]`, `[a[Value("x")]]`, `[a]`},
		{root.AtAnyListIndex(), `a[*]`, `a[*]`, `[a[0],a[1]]`, `[a]`},
		{root.AtAnyMapKey(), `a["*"]`, `a["*"]`, `[a["k"]]`, `[a]`},
		{root.AtAnySetValue().AtName("b"), `a[Value(*)].b`, `a[Value(*)].b`, `[a[Value("x")].b]`, `[a,a[Value("x")]]`},
		{root.AtParent(), `a.<`, ``, `[]`, `[]`},
		{root.AtParent().AtName("b"), `a.<.b`, `b`, `[b]`, `[]`},
		{root.AtListIndex(0).AtParent().AtAnyMapKey(), `a[0].<["*"]`, `a["*"]`, `[a["k"]]`, `[a]`},
		{root.AtParent().AtParent().AtName("a"), `a.<.<.a`, ``, `[]`, `[]`},
		{relative.AtParent().AtName("a"), `<.a`, ``, `[]`, `[]`},
	} {
		var matches, parents path.Paths
		for _, p := range paths {
			if (path.Expressions{path.MatchRoot("other"), tt.expression}).Matches(p) {
				matches.Append(p)
			}
			if tt.expression.MatchesParent(p) {
				parents.Append(p)
			}
		}
		got := [...]string{tt.expression.String(), tt.expression.Resolve().String(), matches.String(), parents.String()}
		if want := [...]string{tt.text, tt.resolved, tt.matches, tt.parents}; got != want {
			t.Errorf("text, resolved, matches and parents are %q, want %q", got, want)
		}
	}
}

func TestMergeExpressions(t *testing.T) {
	sibling := relative.AtParent().AtName("b")
	for _, tt := range []struct {
		others []path.Expression
		want   string
	}{
		{nil, "[a]"},
		{[]path.Expression{relative, {}}, "[a]"},
		{[]path.Expression{path.MatchRoot("z"), path.Root("y").Expression()}, "[z,y]"},
		{[]path.Expression{sibling, sibling.Copy(), relative.AtAnyListIndex()}, "[a.<.b,a[*]]"},
		{[]path.Expression{relative.Merge(sibling), root.Merge(sibling).Resolve()}, "[a.<.b,b]"},
	} {
		if got := root.MergeExpressions(tt.others...).String(); got != tt.want {
			t.Errorf("merging %s gives %s, want %s", tt.others, got, tt.want)
		}
	}
}

func TestRootIsNotRelative(t *testing.T) {
	if (path.Expressions{root}).Contains(relative.AtName("a")) {
		t.Error("a root expression equals a relative one with the same steps")
	}
}

// Expressions and their slices of steps are implemented separately.
func TestExpressionsAgreeWithTheirSteps(t *testing.T) {
	extend := []func(path.Expression) path.Expression{
		path.Expression.AtParent, path.Expression.AtAnyListIndex, path.Expression.AtAnyMapKey, path.Expression.AtAnySetValue,
		func(e path.Expression) path.Expression { return e.AtName("a") },
		func(e path.Expression) path.Expression { return e.AtListIndex(0) },
		func(e path.Expression) path.Expression { return e.AtSetValue(x) },
	}
	r := rand.New(rand.NewPCG(1, 2))
	random := func() (e path.Expression) {
		for range r.IntN(7) {
			e = extend[r.IntN(len(extend))](e)
		}
		return e
	}
	for range 2000 {
		e, f := random(), random()
		if got, want := e.Resolve().Steps(), e.Steps().Resolve(); !got.Equal(want) {
			t.Fatalf("%s resolves to %s, but its steps to %s", e, got, want)
		}
		if got, want := e.Merge(f).Steps(), append(e.Steps().Copy(), f.Steps()...); !got.Equal(want) {
			t.Fatalf("merging %s and %s gives %s", e, f, got)
		}
		if same := e.String() == f.String(); e.Equal(f) != same || e.Steps().Equal(f.Steps()) != same {
			t.Fatalf("Equal disagrees with the text of %s and %s", e, f)
		}
	}
}
