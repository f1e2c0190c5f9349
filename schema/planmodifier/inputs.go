package planmodifier

import (
	"context"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
)

// inputsStay reports whether the plan leaves all that the expressions match as it is stored.
//
// The comparison is exact, since the plan already has the stored spelling of each value that
// means the same. Where Terraform forbids that, the API is sent the new spelling, and what it
// computes from it may well change.
func inputsStay[V attr.Value](ctx context.Context, req Request[V], inputs path.Expressions, diags *diag.Diagnostics) bool {
	for _, input := range inputs {
		planned, planDiags := req.Plan.PathMatches(ctx, req.Path.Expression().Merge(input))
		if diags.Append(planDiags...); planDiags.HasError() {
			return false
		}
		stored, stateDiags := req.State.PathMatches(ctx, req.priorPath().Expression().Merge(input))
		diags.Append(stateDiags...)
		if !slices.EqualFunc(planned, stored, func(planned, stored path.Path) bool { return inputStays(ctx, req, planned, stored) }) {
			return false
		}
	}
	return true
}

func inputStays[V attr.Value](ctx context.Context, req Request[V], inPlan, inState path.Path) bool {
	if isRenamed(req.Path, inPlan, inState) {
		return false
	}
	planned, _ := tfvalue.At(ctx, req.Plan.Raw, inPlan)
	stored, _ := tfvalue.At(ctx, req.State.Raw, inState)
	if planned.IsKnown() {
		return tfvalue.FullyKnown(planned) && tfvalue.Equal(planned, stored)
	}
	// The plan is from before any modifier ran, and the input's own may yet restore it.
	a, _ := req.Plan.Schema.AttributeAtPath(ctx, inPlan)
	only := onlyEffect(a)
	usesState := only == fwschema.UseState || only == fwschema.UseNonNullState && !stored.IsNull()
	return usesState && isPriorOf(req, inState, inPlan) && !isUnknownAt(ctx, req.Config.Raw, inPlan.Steps())
}

// isPriorOf reports whether inState is sure to be where the input's own modifier finds its prior.
// Off the way to the modifier's value, an element that pairs by content may be new or have moved.
func isPriorOf[V attr.Value](req Request[V], inState, inPlan path.Path) bool {
	own, steps := req.Path.Steps(), inPlan.Steps()
	var declaration fwschema.Documented = req.Plan.Schema
	for i, step := range steps {
		if i >= len(own) || !step.Equal(own[i]) {
			own = nil
		}
		if name, ok := step.(path.PathStepAttributeName); ok {
			declaration = fwschema.Members(declaration).Named(string(name))
		} else if own == nil && pairsByContent(declaration) {
			return false
		}
	}
	return len(inState.Steps()) >= len(steps) // or it ends at a null, and the input's object is new
}

func pairsByContent(collection fwschema.Documented) bool {
	object := fwschema.ObjectOf(collection)
	hasKey := object != nil && len(object.GetKey()) > 0
	return hasKey || fwschema.Unordered(collection) || fwschema.ModeOf(collection) == fwschema.NestingModeSet
}

// isUnknownAt reports whether a configuration is unknown at the end of steps, or on the way.
// A step into a set names a planned element, so any of the configured ones counts for it.
func isUnknownAt(ctx context.Context, config tftypes.Value, steps path.PathSteps) bool {
	if !tfvalue.Present(config) || len(steps) == 0 {
		return !config.IsKnown()
	}
	if _, intoSet := steps[0].(path.PathStepElementKeyValue); intoSet {
		return slices.ContainsFunc(tfvalue.Items(config), func(element tftypes.Value) bool { return isUnknownAt(ctx, element, steps[1:]) })
	}
	child, found := tfvalue.Child(ctx, config, steps[0])
	return !found || isUnknownAt(ctx, child, steps[1:])
}

// isRenamed reports whether an input lies under another map key than it did. The keys on
// the way to own, the modifier's value, do not count: its prior was found under those.
func isRenamed(own, inPlan, inState path.Path) bool {
	shared, planned, stored := own.Steps(), inPlan.Steps(), inState.Steps()
	for i, step := range planned[:min(len(planned), len(stored))] {
		_, isKey := step.(path.PathStepElementKeyString)
		if i < len(shared) && step.Equal(shared[i]) {
			continue
		}
		if shared = nil; isKey && !step.Equal(stored[i]) {
			return true
		}
	}
	return false
}

// onlyEffect returns the effect of the one modifier of a that can change its plan, or else
// OwnEffect. The attribute structs of all kinds hold their modifiers in a field of one name.
func onlyEffect(a fwschema.Attribute) effect {
	var effects []effect
	if declaration := reflect.ValueOf(a); declaration.Kind() == reflect.Struct {
		if modifiers := declaration.FieldByName("PlanModifiers"); modifiers.Kind() == reflect.Slice {
			for _, m := range modifiers.Seq2() {
				if !fwschema.Replaces(m.Interface()) {
					effects = append(effects, fwschema.EffectOf(m.Interface()))
				}
			}
		}
	}
	if len(effects) != 1 {
		return fwschema.OwnEffect
	}
	return effects[0]
}
