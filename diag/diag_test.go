package diag_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types"
)

var (
	failure = diag.NewErrorDiagnostic("summary", "detail")
	warning = diag.NewWarningDiagnostic("summary", "detail")
)

// bySummary is a custom diagnostic with a loose equality. Its slice makes it unhashable.
type bySummary struct {
	diag.ErrorDiagnostic
	_ []int
}

func (d bySummary) Equal(other diag.Diagnostic) bool { return other.Summary() == d.Summary() }

func TestEqual(t *testing.T) {
	distinct := func() []diag.Diagnostic {
		return []diag.Diagnostic{
			failure, warning,
			diag.NewErrorDiagnostic("other", "detail"), diag.NewErrorDiagnostic("summary", "other"),
			diag.NewWarningDiagnostic("other", "detail"), diag.NewWarningDiagnostic("summary", "other"),
			diag.WithPath(path.Empty(), failure), diag.WithPath(path.Root("a"), failure),
			diag.WithPath(path.Root("b"), failure), diag.WithPath(path.Root("a"), warning),
			diag.WithPath(path.Root("a"), nil),
		}
	}
	for i, a := range distinct() {
		for j, b := range append(distinct(), nil, bySummary{}) {
			if a.Equal(b) != (i == j) {
				t.Errorf("Equal of %v and %v is %t", a, b, i != j)
			}
		}
	}
}

func TestWithPathReplacesThePath(t *testing.T) {
	got := diag.WithPath(path.Root("b"), diag.WithPath(path.Root("a"), failure))
	if !got.Equal(diag.NewAttributeErrorDiagnostic(path.Root("b"), "summary", "detail")) || got.Path().String() != "b" {
		t.Errorf("got %v", got)
	}
}

func TestAddKeepsOrderAndDropsRepeats(t *testing.T) {
	var diags diag.Diagnostics
	for range 2 {
		diags.AddWarning("s", "1")
		diags.AddError("s", "2")
		diags.Append(nil)
		diags.AddAttributeWarning(path.Root("a"), "s", "3")
		diags.AddAttributeError(path.Root("a"), "s", "4")
	}
	var got []string
	for _, d := range diags {
		_, located := d.(diag.DiagnosticWithPath)
		got = append(got, fmt.Sprintf("%s %s %s %t", d.Severity(), d.Summary(), d.Detail(), located))
	}
	if want := []string{"Warning s 1 false", "Error s 2 false", "Warning s 3 true", "Error s 4 true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSeverityQueries(t *testing.T) {
	for _, tt := range []struct{ diags, errors, warnings diag.Diagnostics }{
		{},
		{diags: diag.Diagnostics{nil}},
		{diags: diag.Diagnostics{warning}, warnings: diag.Diagnostics{warning}},
		{diag.Diagnostics{warning, failure, failure}, diag.Diagnostics{failure, failure}, diag.Diagnostics{warning}},
	} {
		d := tt.diags
		if !d.Errors().Equal(tt.errors) || d.ErrorsCount() != len(tt.errors) || d.HasError() != (tt.errors != nil) {
			t.Errorf("%v: errors %v, count %d, HasError %t", d, d.Errors(), d.ErrorsCount(), d.HasError())
		}
		if !d.Warnings().Equal(tt.warnings) || d.WarningsCount() != len(tt.warnings) {
			t.Errorf("%v: warnings %v, count %d", d, d.Warnings(), d.WarningsCount())
		}
	}
	if (diag.Diagnostics{warning, failure}).Equal(diag.Diagnostics{failure, warning}) {
		t.Error("Equal ignores order")
	}
}

func TestBatchAppendsLikeOneByOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	set := func(a, b string) path.Path {
		return path.Root("s").AtSetValue(types.SetValueMust(types.StringType, []attr.Value{types.StringValue(a), types.StringValue(b)}))
	}
	paths := path.Paths{path.Empty(), path.Root("a"), path.Root("a").AtListIndex(0), set("a", "b"), set("b", "a"), set("a", "c")}
	random := func() diag.Diagnostic {
		text := strconv.Itoa(r.IntN(10))
		e, w := diag.NewErrorDiagnostic(text, ""), diag.NewWarningDiagnostic(text, "")
		d := []diag.Diagnostic{e, e, e, w, w, bySummary{ErrorDiagnostic: e}, nil}[r.IntN(7)]
		if d != nil && r.IntN(4) > 0 {
			return diag.WithPath(paths[r.IntN(len(paths))], d)
		}
		return d
	}
	for range 50 {
		var together, singly diag.Diagnostics
		for range 3 {
			batch := make([]diag.Diagnostic, r.IntN(200))
			for i := range batch {
				batch[i] = random()
				singly.Append(batch[i])
			}
			together.Append(batch...)
		}
		if !reflect.DeepEqual(together, singly) {
			t.Fatalf("together:\n%v\none by one:\n%v", together, singly)
		}
	}
}

func BenchmarkAppend5000(b *testing.B) {
	in := make([]diag.Diagnostic, 5000)
	for i := range in {
		in[i] = diag.WithPath(path.Root("rules").AtListIndex(i).AtName("port"), failure)
	}
	b.Run("together", func(b *testing.B) {
		for b.Loop() {
			new(diag.Diagnostics).Append(in...)
		}
	})
	b.Run("one by one", func(b *testing.B) {
		for b.Loop() {
			var diags diag.Diagnostics
			for _, d := range in {
				diags.Append(d)
			}
		}
	})
}
