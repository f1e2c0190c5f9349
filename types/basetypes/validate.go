package basetypes

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/attr/xattr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
)

// wrongKind refuses a value of another kind, even a null or unknown one.
func wrongKind(in tftypes.Value, kind tfvalue.Kind) error {
	if got := tfvalue.KindOf(in.Type()); got != kind && got != tfvalue.Invalid {
		return fmt.Errorf("it is of type %s in place of a %s", got, kind)
	}
	return nil
}

// validateCollection runs the element type's Validate, if it has one, on the
// elements of in, and refuses a set that holds one twice.
func validateCollection(ctx context.Context, kind tfvalue.Kind, title string, elem attr.Type, in tftypes.Value, p path.Path) (diags diag.Diagnostics) {
	if err := wrongKind(in, kind); err != nil {
		return invalid(p, title, err)
	}
	if t, ok := elem.(xattr.TypeWithValidate); ok {
		each := func(step tfvalue.Step, e tftypes.Value) {
			if tfvalue.FullyKnown(e) {
				diags = append(diags, t.Validate(ctx, e, step.From(ctx, p))...)
			}
		}
		switch kind {
		case tfvalue.Map:
			for key, e := range tfvalue.Fields(in) {
				each(tfvalue.Key(key), e)
			}
		case tfvalue.Set:
			for _, e := range tfvalue.Items(in) {
				each(tfvalue.Member(&e, elem, true), e)
			}
		default:
			for i, e := range tfvalue.Items(in) {
				each(tfvalue.Index(i), e)
			}
		}
	}
	if kind == tfvalue.Set {
		if repeats := tfvalue.Repeats(tfvalue.Items(in)); repeats != nil {
			diags.AddAttributeError(p, "Duplicate Set Element", fmt.Sprintf(
				"%s is a set, but its element at position %d repeats an earlier one. Remove the duplicates, or use a list.", tfvalue.Place(p), repeats[0]))
		}
	}
	return diags
}
