package tfsdk

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
)

// gapError is an index that lies beyond the next element of a list.
type gapError struct {
	length int
	below  int // the number of steps from the list to the end of the path
}

func (e gapError) Error() string {
	return fmt.Sprintf("the list has %d elements, and can grow only by the next one", e.length)
}

// replace returns a copy of parent, of type t, that has value at the end of the
// steps. It creates the parents that are missing.
func replace(ctx context.Context, t tftypes.Type, parent tftypes.Value, steps path.PathSteps, value tftypes.Value) (tftypes.Value, error) {
	if len(steps) == 0 {
		return value, nil
	}
	kind := tfvalue.KindOf(t)
	if kind < tfvalue.List {
		return parent, errors.New("the raw value does not have the schema's type")
	}
	// The other children of an unknown parent stay unknown.
	blank := tfvalue.Null
	if !parent.IsKnown() {
		blank = tfvalue.Unknown
	}

	var err error
	if kind.IsKeyed() {
		key, fields := keyOf(steps[0]), map[string]tftypes.Value{}
		for name, sibling := range tfvalue.AttributeTypes(t) {
			fields[name] = blank(sibling)
		}
		maps.Copy(fields, tfvalue.Fields(parent))
		if _, exact := fields[key]; !exact && fields[tfvalue.Normal(key)].Type() != nil {
			key = tfvalue.Normal(key) // Terraform would take the two for one
		}
		if fields[key], err = replace(ctx, tfvalue.EntryType(t, key), tfvalue.Fields(parent)[key], steps[1:], value); err != nil {
			return parent, err
		}
		return tfvalue.Build(t, fields)
	}

	items := slices.Clone(tfvalue.Items(parent))
	if tuple, ok := t.(tftypes.Tuple); ok && items == nil {
		for _, sibling := range tuple.ElementTypes {
			items = append(items, blank(sibling))
		}
	}
	i := len(items)
	switch step := steps[0].(type) {
	case path.PathStepElementKeyInt:
		i = int(step)
	case path.PathStepElementKeyValue:
		if found := tfvalue.IndexOf(ctx, items, step.Value); found >= 0 {
			i = found
		}
	}
	switch {
	case i < 0 || i > len(items):
		return parent, gapError{length: len(items), below: len(steps)}
	case i == len(items):
		items = append(items, tftypes.Value{})
	}
	if items[i], err = replace(ctx, tfvalue.ElementType(t, i), items[i], steps[1:], value); err != nil {
		return parent, err
	}
	if kind == tfvalue.Set && tfvalue.Repeats(items) != nil {
		return parent, errors.New("the set would hold the same element twice")
	}
	return tfvalue.Build(t, items)
}

func keyOf(step path.PathStep) string {
	if key, ok := step.(path.PathStepElementKeyString); ok {
		return string(key)
	}
	name, _ := step.(path.PathStepAttributeName)
	return string(name)
}
