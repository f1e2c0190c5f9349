package function

import (
	"context"
	"fmt"
	"slices"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/path"
)

// ArgumentsData holds one value for each parameter. The arguments of a variadic parameter
// are one last value: a tuple, perhaps empty, that reads into a slice.
type ArgumentsData struct{ values []attr.Value }

// NewArgumentsData returns arguments for calling Run in a unit test.
func NewArgumentsData(values []attr.Value) ArgumentsData {
	return ArgumentsData{values: slices.Clone(values)}
}

// Equal reports whether both hold equal values in the same order.
func (d ArgumentsData) Equal(o ArgumentsData) bool {
	return slices.EqualFunc(d.values, o.values, sameValue)
}

// Get reads all the arguments. It takes one pointer for each parameter, to a value type
// such as types.String or to a plain Go type, as tfsdk.ValueAs does.
func (d ArgumentsData) Get(ctx context.Context, targets ...any) *FuncError {
	if len(targets) != len(d.values) {
		return NewFuncError(fmt.Sprintf("Invalid Argument Data Usage: the function has %d parameters, but its Run method passes %d targets to Get. "+
			"The provider must pass one for each, counting a variadic parameter as one", len(d.values), len(targets)))
	}
	errs := make([]*FuncError, len(targets))
	for i, target := range targets {
		errs[i] = d.GetArgument(ctx, i, target)
	}
	return ConcatFuncErrors(errs...)
}

// GetArgument reads the argument of one parameter, counted from zero, as [ArgumentsData.Get] does.
func (d ArgumentsData) GetArgument(ctx context.Context, position int, target any) *FuncError {
	if position < 0 || position >= len(d.values) || d.values[position] == nil {
		return NewFuncError(fmt.Sprintf("Invalid Argument Data Position: the function has %d parameters and no value at position %d. "+
			"The provider must count from zero, and a variadic parameter as one", len(d.values), position))
	}
	value := d.values[position]
	if p, ok := target.(*attr.Value); ok && p != nil {
		*p = value
		return nil
	}
	at := path.Root("arguments").AtListIndex(position)
	raw, err := value.ToTerraformValue(ctx)
	if err != nil {
		return NewFuncError(fmt.Sprintf("%s: %s cannot be read: %v", bind.ConversionError, at, err))
	}
	return FuncErrorFromDiags(ctx, bind.Decode(ctx, value.Type(ctx), raw, target, bind.Options{At: at}))
}

func sameValue(a, b attr.Value) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Equal(b)
}
