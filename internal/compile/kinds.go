package compile

import (
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types/basetypes"
)

var (
	boolKind    = newKind(basetypes.BoolValuable.ToBoolValue, basetypes.BoolTypable.ValueFromBool)
	dynamicKind = newKind(basetypes.DynamicValuable.ToDynamicValue, basetypes.DynamicTypable.ValueFromDynamic)
	float32Kind = newKind(basetypes.Float32Valuable.ToFloat32Value, basetypes.Float32Typable.ValueFromFloat32)
	float64Kind = newKind(basetypes.Float64Valuable.ToFloat64Value, basetypes.Float64Typable.ValueFromFloat64)
	int32Kind   = newKind(basetypes.Int32Valuable.ToInt32Value, basetypes.Int32Typable.ValueFromInt32)
	int64Kind   = newKind(basetypes.Int64Valuable.ToInt64Value, basetypes.Int64Typable.ValueFromInt64)
	listKind    = newKind(basetypes.ListValuable.ToListValue, basetypes.ListTypable.ValueFromList)
	mapKind     = newKind(basetypes.MapValuable.ToMapValue, basetypes.MapTypable.ValueFromMap)
	numberKind  = newKind(basetypes.NumberValuable.ToNumberValue, basetypes.NumberTypable.ValueFromNumber)
	objectKind  = newKind(basetypes.ObjectValuable.ToObjectValue, basetypes.ObjectTypable.ValueFromObject)
	setKind     = newKind(basetypes.SetValuable.ToSetValue, basetypes.SetTypable.ValueFromSet)
	stringKind  = newKind(basetypes.StringValuable.ToStringValue, basetypes.StringTypable.ValueFromString)
)

func attachValidators(n *tree.Node, declaration any) {
	switch d := declaration.(type) {
	case interface{ BoolValidators() []validator.Bool }:
		validators(n, d.BoolValidators(), boolKind, validator.Bool.ValidateBool)
	case interface{ DynamicValidators() []validator.Dynamic }:
		validators(n, d.DynamicValidators(), dynamicKind, validator.Dynamic.ValidateDynamic)
	case interface{ Float32Validators() []validator.Float32 }:
		validators(n, d.Float32Validators(), float32Kind, validator.Float32.ValidateFloat32)
	case interface{ Float64Validators() []validator.Float64 }:
		validators(n, d.Float64Validators(), float64Kind, validator.Float64.ValidateFloat64)
	case interface{ Int32Validators() []validator.Int32 }:
		validators(n, d.Int32Validators(), int32Kind, validator.Int32.ValidateInt32)
	case interface{ Int64Validators() []validator.Int64 }:
		validators(n, d.Int64Validators(), int64Kind, validator.Int64.ValidateInt64)
	case interface{ ListValidators() []validator.List }:
		validators(n, d.ListValidators(), listKind, validator.List.ValidateList)
	case interface{ MapValidators() []validator.Map }:
		validators(n, d.MapValidators(), mapKind, validator.Map.ValidateMap)
	case interface{ NumberValidators() []validator.Number }:
		validators(n, d.NumberValidators(), numberKind, validator.Number.ValidateNumber)
	case interface{ ObjectValidators() []validator.Object }:
		validators(n, d.ObjectValidators(), objectKind, validator.Object.ValidateObject)
	case interface{ SetValidators() []validator.Set }:
		validators(n, d.SetValidators(), setKind, validator.Set.ValidateSet)
	case interface{ StringValidators() []validator.String }:
		validators(n, d.StringValidators(), stringKind, validator.String.ValidateString)
	}
}

func attachModifiers(n *tree.Node, declaration any) {
	switch d := declaration.(type) {
	case interface{ BoolPlanModifiers() []planmodifier.Bool }:
		modifiers(n, d.BoolPlanModifiers(), boolKind, planmodifier.Bool.PlanModifyBool)
	case interface{ DynamicPlanModifiers() []planmodifier.Dynamic }:
		modifiers(n, d.DynamicPlanModifiers(), dynamicKind, planmodifier.Dynamic.PlanModifyDynamic)
	case interface{ Float32PlanModifiers() []planmodifier.Float32 }:
		modifiers(n, d.Float32PlanModifiers(), float32Kind, planmodifier.Float32.PlanModifyFloat32)
	case interface{ Float64PlanModifiers() []planmodifier.Float64 }:
		modifiers(n, d.Float64PlanModifiers(), float64Kind, planmodifier.Float64.PlanModifyFloat64)
	case interface{ Int32PlanModifiers() []planmodifier.Int32 }:
		modifiers(n, d.Int32PlanModifiers(), int32Kind, planmodifier.Int32.PlanModifyInt32)
	case interface{ Int64PlanModifiers() []planmodifier.Int64 }:
		modifiers(n, d.Int64PlanModifiers(), int64Kind, planmodifier.Int64.PlanModifyInt64)
	case interface{ ListPlanModifiers() []planmodifier.List }:
		modifiers(n, d.ListPlanModifiers(), listKind, planmodifier.List.PlanModifyList)
	case interface{ MapPlanModifiers() []planmodifier.Map }:
		modifiers(n, d.MapPlanModifiers(), mapKind, planmodifier.Map.PlanModifyMap)
	case interface{ NumberPlanModifiers() []planmodifier.Number }:
		modifiers(n, d.NumberPlanModifiers(), numberKind, planmodifier.Number.PlanModifyNumber)
	case interface{ ObjectPlanModifiers() []planmodifier.Object }:
		modifiers(n, d.ObjectPlanModifiers(), objectKind, planmodifier.Object.PlanModifyObject)
	case interface{ SetPlanModifiers() []planmodifier.Set }:
		modifiers(n, d.SetPlanModifiers(), setKind, planmodifier.Set.PlanModifySet)
	case interface{ StringPlanModifiers() []planmodifier.String }:
		modifiers(n, d.StringPlanModifiers(), stringKind, planmodifier.String.PlanModifyString)
	}
}

func attachDefault(n *tree.Node, declaration any) {
	switch d := declaration.(type) {
	case interface{ BoolDefaultValue() defaults.Bool }:
		byDefault(n, d.BoolDefaultValue(), defaults.Bool.DefaultBool)
	case interface{ DynamicDefaultValue() defaults.Dynamic }:
		byDefault(n, d.DynamicDefaultValue(), defaults.Dynamic.DefaultDynamic)
	case interface{ Float32DefaultValue() defaults.Float32 }:
		byDefault(n, d.Float32DefaultValue(), defaults.Float32.DefaultFloat32)
	case interface{ Float64DefaultValue() defaults.Float64 }:
		byDefault(n, d.Float64DefaultValue(), defaults.Float64.DefaultFloat64)
	case interface{ Int32DefaultValue() defaults.Int32 }:
		byDefault(n, d.Int32DefaultValue(), defaults.Int32.DefaultInt32)
	case interface{ Int64DefaultValue() defaults.Int64 }:
		byDefault(n, d.Int64DefaultValue(), defaults.Int64.DefaultInt64)
	case interface{ ListDefaultValue() defaults.List }:
		byDefault(n, d.ListDefaultValue(), defaults.List.DefaultList)
	case interface{ MapDefaultValue() defaults.Map }:
		byDefault(n, d.MapDefaultValue(), defaults.Map.DefaultMap)
	case interface{ NumberDefaultValue() defaults.Number }:
		byDefault(n, d.NumberDefaultValue(), defaults.Number.DefaultNumber)
	case interface{ ObjectDefaultValue() defaults.Object }:
		byDefault(n, d.ObjectDefaultValue(), defaults.Object.DefaultObject)
	case interface{ SetDefaultValue() defaults.Set }:
		byDefault(n, d.SetDefaultValue(), defaults.Set.DefaultSet)
	case interface{ StringDefaultValue() defaults.String }:
		byDefault(n, d.StringDefaultValue(), defaults.String.DefaultString)
	}
}
