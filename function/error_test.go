package function_test

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/function"
)

func TestConcatFuncErrors(t *testing.T) {
	plain, at := function.NewFuncError, function.NewArgumentFuncError
	type errs = []*function.FuncError
	for _, tt := range []struct {
		in   errs
		want *function.FuncError
	}{
		{nil, nil},
		{errs{nil, plain("")}, nil},
		{errs{at(0, "")}, at(0, "")},
		{errs{plain("a"), plain(""), plain("a")}, plain("a\na")},
		{errs{plain("a"), nil, at(2, "b"), at(1, "c")}, at(2, "a\nb\nc")},
	} {
		if got := function.ConcatFuncErrors(tt.in...); !reflect.DeepEqual(got, tt.want) {
			t.Errorf("%q gives %#v, want %#v", tt.in, got, tt.want)
		}
	}
}

func TestFuncErrorEqual(t *testing.T) {
	distinct := func() []*function.FuncError {
		return []*function.FuncError{
			nil, {}, function.NewFuncError("a"),
			function.NewArgumentFuncError(0, "a"), function.NewArgumentFuncError(1, "a"), function.NewArgumentFuncError(0, "b"),
		}
	}
	for i, a := range distinct() {
		for j, b := range distinct() {
			if a.Equal(b) != (i == j) {
				t.Errorf("Equal of errors %d and %d is %t", i, j, i != j)
			}
		}
	}
}

func TestFuncErrorFromDiags(t *testing.T) {
	var log bytes.Buffer
	ctx := tflogtest.RootLogger(t.Context(), &log)
	var diags diag.Diagnostics
	diags.AddWarning("Careful", "only logged")
	if err := function.FuncErrorFromDiags(ctx, diags); err != nil || !strings.Contains(log.String(), "only logged") {
		t.Errorf("a warning gives the error %v and the log %q", err, &log)
	}
	diags.AddError("One", "first")
	diags.AddError("Two", "second")
	if got, want := function.FuncErrorFromDiags(ctx, diags).Error(), "One: first\nTwo: second"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
