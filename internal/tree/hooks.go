package tree

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/privatestate"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/tfsdk"
)

// Hooks calls the provider's code for one node, whatever its kind. A function is nil
// where the node lacks the trait [Validators], [Modifiers] or [Default].
type Hooks struct {
	Validate func(context.Context, Validation) diag.Diagnostics
	Modify   func(context.Context, *Modification)
	Default  func(context.Context, path.Path) (tftypes.Value, diag.Diagnostics)
}

// Validation is the input of the validators of one value.
type Validation struct {
	Config           tfsdk.Config
	Path             path.Path
	ConfigValue      attr.Value
	WriteOnlyAllowed bool
}

// Modification is the input and output of the plan modifiers of one value.
type Modification struct {
	Config tfsdk.Config
	Plan   tfsdk.Plan
	State  tfsdk.State

	Path, StatePath         path.Path
	ConfigValue, StateValue tftypes.Value
	InNewObject             bool

	PlanValue tftypes.Value
	Private   *privatestate.ProviderData

	// ChangedBy is the last modifier that changed PlanValue, or nil.
	ChangedBy       Modifier
	RequiresReplace bool
	Diagnostics     diag.Diagnostics
}

// Modifier is a plan modifier of any kind.
type Modifier interface{ Description(context.Context) string }
