package path_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types"
)

var (
	a = path.Root("a")
	x = types.StringValue("x")
)

// distinctPaths builds new paths each time, so that no comparison can pass by address.
func distinctPaths() map[string]path.Path {
	a := path.Root("a")
	return map[string]path.Path{
		``:                      path.Empty(),
		`a`:                     a,
		`b`:                     path.Root("b"),
		`a.b`:                   a.AtName("b"),
		`a["b"]`:                a.AtMapKey("b"),
		`a[""]`:                 a.AtMapKey(""),
		`a["\"\né\xff"]`:        a.AtMapKey("\"\né\xff"),
		`a[0]`:                  a.AtListIndex(0),
		`a[1]`:                  a.AtTupleIndex(1),
		`a[Value("x")]`:         a.AtSetValue(x),
		`a[Value("y")]`:         a.AtSetValue(types.StringValue("y")),
		`a[Value(<unset>)]`:     a.AtSetValue(nil),
		`[0].b`:                 path.Empty().AtListIndex(0).AtName("b"),
		`a[0].b["k"][Value(1)]`: a.AtListIndex(0).AtName("b").AtMapKey("k").AtSetValue(types.Int64Value(1)),
	}
}

func TestPathString(t *testing.T) {
	for want, p := range distinctPaths() {
		for _, form := range []fmt.Stringer{p, p.Copy(), p.Steps(), p.Expression(), p.Steps().ExpressionSteps()} {
			if got := form.String(); got != want {
				t.Errorf("%T prints as %s, want %s", form, got, want)
			}
		}
	}
}

func TestEveryComparisonAgrees(t *testing.T) {
	for pText, p := range distinctPaths() {
		for qText, q := range distinctPaths() {
			for name, got := range map[string]bool{
				"Path.Equal":            p.Equal(q),
				"DeepEqual":             reflect.DeepEqual(p, q),
				"PathSteps.Equal":       p.Steps().Equal(q.Steps()),
				"Expression.Equal":      p.Expression().Equal(q.Expression()),
				"ExpressionSteps.Equal": p.Expression().Steps().Equal(q.Expression().Steps()),
				"Paths.Contains":        path.Paths{p}.Contains(q),
			} {
				if got != (pText == qText) {
					t.Errorf("%s of %s and %s is %t", name, p, q, got)
				}
			}
			if got := p.Expression().Matches(q); got != (pText == qText && pText != "") {
				t.Errorf("%s matches %s: %t", p, q, got)
			}
		}
	}
}

func TestPathIsImmutable(t *testing.T) {
	base := a.AtName("b").AtName("c").ParentPath()
	left, right := base.AtName("left"), base.AtName("right")
	base.Steps()[0] = path.PathStepAttributeName("changed")
	if got, want := (path.Paths{base, left, right}).String(), "[a.b,a.b.left,a.b.right]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestParentPathStopsAtEmpty(t *testing.T) {
	for _, p := range []path.Path{a, path.Empty(), {}} {
		if got := p.ParentPath(); !got.Equal(path.Empty()) {
			t.Errorf("the parent of %q is %q", p, got)
		}
	}
}

func TestSensitiveSetValue(t *testing.T) {
	secret := types.StringValue("hunter2")
	hidden, plain := a.AtSensitiveSetValue(secret).AtName("b"), a.AtSetValue(secret).AtName("b")
	moved := path.MatchRelative().Merge(hidden.Expression()).AtParent().AtName("c")
	for _, form := range []any{
		hidden, hidden.ParentPath(), hidden.Steps(), hidden.Steps()[1], hidden.Steps().ExpressionSteps(), path.Paths{hidden},
		hidden.Expression(), moved, moved.Resolve(), moved.Steps().Resolve(), path.Expressions{moved},
	} {
		if got := fmt.Sprintf("%+v", form); strings.Contains(got, "hunter2") || !strings.Contains(got, "[Value(<sensitive>)]") {
			t.Errorf("%T prints as %s", form, got)
		}
	}
	if !hidden.Equal(plain) || !hidden.Steps().Equal(plain.Steps()) || !plain.Expression().Matches(hidden) || !hidden.Expression().Matches(plain) {
		t.Error("the mark changes comparisons")
	}
	if hidden.Equal(a.AtSensitiveSetValue(x).AtName("b")) {
		t.Error("different secrets are equal")
	}
	if step, ok := hidden.Steps()[1].(path.PathStepElementKeyValue); !ok || step.Value != secret {
		t.Error("the step does not hold the element itself")
	}
}

func TestAppend(t *testing.T) {
	name, parent := path.PathStepAttributeName("a"), path.ExpressionStepParent{}
	paths, steps := path.Paths{a}, path.PathSteps{name}
	expressions, expressionSteps := path.Expressions{a.Expression()}, path.ExpressionSteps{parent}
	for _, tt := range []struct {
		returned, stored fmt.Stringer
		want             string
	}{
		{paths.Append(a, path.Root("b"), path.Root("b")), &paths, "[a,b]"},
		{expressions.Append(path.MatchRoot("a"), path.MatchRoot("b")), &expressions, "[a,b]"},
		{steps.Append(name), &steps, "a.a"},
		{expressionSteps.Append(parent), &expressionSteps, "<.<"},
		{(*path.Paths)(nil).Append(a), path.Paths{a}, "[a]"},
		{(*path.PathSteps)(nil).Append(name), a, "a"},
	} {
		if tt.returned.String() != tt.want || tt.stored.String() != tt.want {
			t.Errorf("%T: returned %s and stored %s, want %s", tt.returned, tt.returned, tt.stored, tt.want)
		}
	}
}

func TestSplitSteps(t *testing.T) {
	for _, tt := range []struct {
		path       path.Path
		next, last string
	}{
		{path.Empty(), "<nil> ", "<nil> "},
		{a, "a ", "a "},
		{a.AtListIndex(0).AtName("b"), "a [0].b", "b a[0]"},
	} {
		join := func(step, rest any) string { return fmt.Sprintf("%v %v", step, rest) }
		steps, patterns := tt.path.Steps(), tt.path.Expression().Steps()
		got := [...]string{join(steps.NextStep()), join(patterns.NextStep()), join(steps.LastStep()), join(patterns.LastStep())}
		if want := [...]string{tt.next, tt.next, tt.last, tt.last}; got != want {
			t.Errorf("%s splits as %q, want %q", tt.path, got, want)
		}
	}

	steps := a.AtName("b").Steps()
	_, rest := steps.LastStep()
	rest.Append(path.PathStepAttributeName("c"))
	steps.Copy()[0] = path.PathStepAttributeName("d")
	if steps.String() != "a.b" {
		t.Errorf("writing to a copy changed the steps to %s", steps)
	}
}

// kept makes the result escape, as it does when a path is passed to a hook.
var kept path.Path

func BenchmarkAtName(b *testing.B) {
	p := a.AtListIndex(0).AtName("b").AtMapKey("k")
	b.ReportAllocs()
	for b.Loop() {
		kept = p.AtName("c")
	}
	b.ReportMetric(float64(len(kept.Steps())), "steps")
}
