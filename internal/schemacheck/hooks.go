package schemacheck

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types/basetypes"
)

func (c *checker) planHooks(a fwschema.Attribute, isComputed bool) {
	if c.kind.lacks(planning) && hasModifiers(a) {
		c.unusable(c.kind == Identity, "PlanModifiers")
	}
	switch {
	case !c.hasDefault(a):
	case c.kind.lacks(planning):
		c.unusable(c.kind == Identity, "Default")
	case !isComputed:
		c.refuse(defaultNotPlanned, "has a Default, but Terraform lets a provider choose only a computed value. Set Computed.")
	}
}

// hasDefault also checks the type of a default, where the compiler cannot.
func (c *checker) hasDefault(a fwschema.Attribute) bool {
	switch d := a.(type) {
	case interface{ StringDefaultValue() defaults.String }:
		return d.StringDefaultValue() != nil
	case interface{ BoolDefaultValue() defaults.Bool }:
		return d.BoolDefaultValue() != nil
	case interface{ Int32DefaultValue() defaults.Int32 }:
		return d.Int32DefaultValue() != nil
	case interface{ Int64DefaultValue() defaults.Int64 }:
		return d.Int64DefaultValue() != nil
	case interface{ Float32DefaultValue() defaults.Float32 }:
		return d.Float32DefaultValue() != nil
	case interface{ Float64DefaultValue() defaults.Float64 }:
		return d.Float64DefaultValue() != nil
	case interface{ NumberDefaultValue() defaults.Number }:
		return d.NumberDefaultValue() != nil
	case interface{ DynamicDefaultValue() defaults.Dynamic }:
		return d.DynamicDefaultValue() != nil
	case interface{ ListDefaultValue() defaults.List }:
		return checkDefault(c, a, d.ListDefaultValue(), defaults.List.DefaultList)
	case interface{ SetDefaultValue() defaults.Set }:
		return checkDefault(c, a, d.SetDefaultValue(), defaults.Set.DefaultSet)
	case interface{ MapDefaultValue() defaults.Map }:
		return checkDefault(c, a, d.MapDefaultValue(), defaults.Map.DefaultMap)
	case interface{ ObjectDefaultValue() defaults.Object }:
		return checkDefault(c, a, d.ObjectDefaultValue(), defaults.Object.DefaultObject)
	}
	return false
}

// checkDefault reports whether there is a default, and compares its type with the attribute's.
func checkDefault[D defaults.Describer, V attr.Value](c *checker, a fwschema.Attribute, hook D, call func(D, context.Context, defaults.Request, *defaults.Response[V])) bool {
	if defaults.Describer(hook) == nil {
		return false
	}
	if c.tooDeep {
		return true
	}
	var resp defaults.Response[V]
	call(hook, c.ctx, defaults.Request{Path: c.path()}, &resp)
	for _, d := range resp.Diagnostics {
		c.report(d.Severity() == diag.SeverityError, d.Summary(), "has a Default that reports: %s", d.Detail())
	}
	want, got := a.GetType(), resp.PlanValue.Type(c.ctx)
	if resp.Diagnostics.HasError() || flawsOf(want, false) != 0 || want.Equal(got) {
		return true
	}
	if flawsOf(got, false) != 0 || !got.TerraformType(c.ctx).UsableAs(want.TerraformType(c.ctx)) {
		c.report(isBuiltIn(want), badImplementation, "has the type %s, but its Default has the type %s. Build the default with the attribute's type.", want, got)
	}
	return true
}

// isBuiltIn is false for a custom type, which may convert what it is given.
func isBuiltIn(t attr.Type) bool {
	switch t.(type) {
	case basetypes.ListType, basetypes.SetType, basetypes.MapType, basetypes.ObjectType:
		return true
	}
	return false
}

func hasModifiers(node tftypes.AttributePathStepper) bool {
	switch n := node.(type) {
	case interface{ StringPlanModifiers() []planmodifier.String }:
		return len(n.StringPlanModifiers()) > 0
	case interface{ BoolPlanModifiers() []planmodifier.Bool }:
		return len(n.BoolPlanModifiers()) > 0
	case interface{ Int32PlanModifiers() []planmodifier.Int32 }:
		return len(n.Int32PlanModifiers()) > 0
	case interface{ Int64PlanModifiers() []planmodifier.Int64 }:
		return len(n.Int64PlanModifiers()) > 0
	case interface{ Float32PlanModifiers() []planmodifier.Float32 }:
		return len(n.Float32PlanModifiers()) > 0
	case interface{ Float64PlanModifiers() []planmodifier.Float64 }:
		return len(n.Float64PlanModifiers()) > 0
	case interface{ NumberPlanModifiers() []planmodifier.Number }:
		return len(n.NumberPlanModifiers()) > 0
	case interface{ DynamicPlanModifiers() []planmodifier.Dynamic }:
		return len(n.DynamicPlanModifiers()) > 0
	case interface{ ListPlanModifiers() []planmodifier.List }:
		return len(n.ListPlanModifiers()) > 0
	case interface{ SetPlanModifiers() []planmodifier.Set }:
		return len(n.SetPlanModifiers()) > 0
	case interface{ MapPlanModifiers() []planmodifier.Map }:
		return len(n.MapPlanModifiers()) > 0
	case interface{ ObjectPlanModifiers() []planmodifier.Object }:
		return len(n.ObjectPlanModifiers()) > 0
	}
	return false
}

func hasValidators(node tftypes.AttributePathStepper) bool {
	switch n := node.(type) {
	case interface{ StringValidators() []validator.String }:
		return len(n.StringValidators()) > 0
	case interface{ BoolValidators() []validator.Bool }:
		return len(n.BoolValidators()) > 0
	case interface{ Int32Validators() []validator.Int32 }:
		return len(n.Int32Validators()) > 0
	case interface{ Int64Validators() []validator.Int64 }:
		return len(n.Int64Validators()) > 0
	case interface{ Float32Validators() []validator.Float32 }:
		return len(n.Float32Validators()) > 0
	case interface{ Float64Validators() []validator.Float64 }:
		return len(n.Float64Validators()) > 0
	case interface{ NumberValidators() []validator.Number }:
		return len(n.NumberValidators()) > 0
	case interface{ DynamicValidators() []validator.Dynamic }:
		return len(n.DynamicValidators()) > 0
	case interface{ ListValidators() []validator.List }:
		return len(n.ListValidators()) > 0
	case interface{ SetValidators() []validator.Set }:
		return len(n.SetValidators()) > 0
	case interface{ MapValidators() []validator.Map }:
		return len(n.MapValidators()) > 0
	case interface{ ObjectValidators() []validator.Object }:
		return len(n.ObjectValidators()) > 0
	}
	return false
}
