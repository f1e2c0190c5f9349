package planmodifier_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
)

// The same stock modifiers fit every kind of attribute.
func Example() {
	id := schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{planmodifier.UseStateForUnknown()}}
	size := schema.Int64Attribute{Required: true, PlanModifiers: []planmodifier.Int64{planmodifier.RequiresReplace()}}

	fmt.Println(id.PlanModifiers[0].Description(context.Background()))
	fmt.Println(size.PlanModifiers[0].Description(context.Background()))
	// Output:
	// Updates leave this value as it is.
	// Changing this value will destroy and recreate the resource.
}

// The function's request type decides which kind of attribute the modifier fits.
func ExampleRequiresReplaceIf() {
	shrinks := func(_ context.Context, req planmodifier.Int64Request, resp *planmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = !req.PlanValue.IsUnknown() && req.PlanValue.ValueInt64() < req.StateValue.ValueInt64()
	}
	const doc = "A disk can grow in place. Shrinking it replaces it."
	size := schema.Int64Attribute{
		Required:      true,
		PlanModifiers: []planmodifier.Int64{planmodifier.RequiresReplaceIf(shrinks, doc, doc)},
	}

	fmt.Println(size.PlanModifiers[0].Description(context.Background()))
	// Output: A disk can grow in place. Shrinking it replaces it.
}
