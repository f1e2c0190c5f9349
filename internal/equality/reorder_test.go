package equality_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

func TestAnEditInAListBlamesNoOtherElement(t *testing.T) {
	n := tree.OfRaw(tftypes.List{ElementType: tftypes.String})
	n.Elem.Compare = func(_ context.Context, a, b tftypes.Value) (_ bool, diags diag.Diagnostics) {
		if tfvalue.Text(a) == "legacy" || tfvalue.Text(b) == "legacy" {
			diags.AddError("Unreadable", "The hook cannot parse this.")
		}
		return false, diags
	}
	n = tree.Finish(n)
	list := func(words string) tftypes.Value {
		var items []tftypes.Value
		for word := range strings.FieldsSeq(words) {
			items = append(items, tftypes.NewValue(tftypes.String, word))
		}
		return tftypes.NewValue(n.Raw, items)
	}
	for edited, want := range map[string]string{"x legacy b": "[0]", "x legacy y": "[0][2]"} {
		var diags diag.Diagnostics
		r, got := equality.Returned(t.Context(), &diags), ""
		for d := range r.Differences(t.Context(), n, list("a legacy b"), list(edited)) {
			got += d.Path.String()
		}
		if got != want || diags.HasError() {
			t.Errorf("%s: got %s and %v, want %s and no error", edited, got, diags, want)
		}
	}
}
