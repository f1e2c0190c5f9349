package values_test

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// --8<-- [start:changes]
type Label struct {
	Name  string       `tfsdk:"name" schema:"required,key"`
	Color string       `tfsdk:"color" schema:"required"`
	ID    types.String `tfsdk:"id" schema:"computed"`
}

func updateLabels(plan, state types.SetOf[Label]) error {
	changes, err := plan.ChangesFrom(state)
	if err != nil {
		return err
	}
	for _, label := range changes.Removed {
		fmt.Println("delete", label.ID)
	}
	for _, change := range changes.Changed {
		fmt.Println("paint", change.Prior.ID, change.Planned.Color)
	}
	for _, label := range changes.Added {
		fmt.Println("create", label.Name)
	}
	return nil
}

// --8<-- [end:changes]

func Example_changes() {
	state := types.NewSet([]Label{{"bug", "red", types.StringValue("1")}, {"old", "grey", types.StringValue("2")}})
	plan := types.NewSet([]Label{{"bug", "pink", types.StringUnknown()}, {"doc", "blue", types.StringUnknown()}})
	fmt.Println(updateLabels(plan, state))
	// Output:
	// delete "2"
	// paint "1" pink
	// create doc
	// <nil>
}

func Example_edit() {
	labels, ids := types.NewSet([]Label{{"bug", "red", types.StringUnknown()}}), map[string]string{"bug": "1"}
	// --8<-- [start:edit]
	labels = labels.Edit(func(label *Label) {
		label.ID = types.StringValue(ids[label.Name])
	})
	// --8<-- [end:edit]
	fmt.Println(labels)
	// Output: [{"color":"red","id":"1","name":"bug"}]
}

// --8<-- [start:embedded]
// Events is for an API that is asked for "issues", and adds "issues_closed" and its kin.
type Events struct{ types.ListOf[string] }

func (e Events) ListSemanticEquals(ctx context.Context, held basetypes.ListValuable) (bool, diag.Diagnostics) {
	asked, diags := types.As[types.ListOf[string]](ctx, held)
	names := asked.Elements()
	returned := slices.DeleteFunc(e.Elements(), func(event string) bool {
		family, _, _ := strings.Cut(event, "_")
		return slices.Contains(names, family) && !slices.Contains(names, event)
	})
	return slices.Equal(returned, names), diags
}

// --8<-- [end:embedded]

func Example_embedded() {
	asked, returned := Events{types.NewList([]string{"issues"})}, Events{types.NewList([]string{"issues", "issues_closed"})}
	fmt.Println(returned.ListSemanticEquals(context.Background(), asked))
	fmt.Println(asked.ListSemanticEquals(context.Background(), returned))
	// Output:
	// true []
	// false []
}
