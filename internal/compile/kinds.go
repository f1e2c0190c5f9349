package compile

import (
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

func validatorsOf(declaration any) hookList {
	switch d := declaration.(type) {
	case interface{ BoolValidators() []validator.Bool }:
		return validatorList(d.BoolValidators(), boolKind, validator.Bool.ValidateBool)
	case interface{ DynamicValidators() []validator.Dynamic }:
		return validatorList(d.DynamicValidators(), dynamicKind, validator.Dynamic.ValidateDynamic)
	case interface{ Float32Validators() []validator.Float32 }:
		return validatorList(d.Float32Validators(), float32Kind, validator.Float32.ValidateFloat32)
	case interface{ Float64Validators() []validator.Float64 }:
		return validatorList(d.Float64Validators(), float64Kind, validator.Float64.ValidateFloat64)
	case interface{ Int32Validators() []validator.Int32 }:
		return validatorList(d.Int32Validators(), int32Kind, validator.Int32.ValidateInt32)
	case interface{ Int64Validators() []validator.Int64 }:
		return validatorList(d.Int64Validators(), int64Kind, validator.Int64.ValidateInt64)
	case interface{ ListValidators() []validator.List }:
		return validatorList(d.ListValidators(), listKind, validator.List.ValidateList)
	case interface{ MapValidators() []validator.Map }:
		return validatorList(d.MapValidators(), mapKind, validator.Map.ValidateMap)
	case interface{ NumberValidators() []validator.Number }:
		return validatorList(d.NumberValidators(), numberKind, validator.Number.ValidateNumber)
	case interface{ ObjectValidators() []validator.Object }:
		return validatorList(d.ObjectValidators(), objectKind, validator.Object.ValidateObject)
	case interface{ SetValidators() []validator.Set }:
		return validatorList(d.SetValidators(), setKind, validator.Set.ValidateSet)
	case interface{ StringValidators() []validator.String }:
		return validatorList(d.StringValidators(), stringKind, validator.String.ValidateString)
	}
	return hookList{}
}

func modifiersOf(declaration any) hookList {
	switch d := declaration.(type) {
	case interface{ BoolPlanModifiers() []planmodifier.Bool }:
		return modifierList(d.BoolPlanModifiers(), boolKind, planmodifier.Bool.PlanModifyBool)
	case interface{ DynamicPlanModifiers() []planmodifier.Dynamic }:
		return modifierList(d.DynamicPlanModifiers(), dynamicKind, planmodifier.Dynamic.PlanModifyDynamic)
	case interface{ Float32PlanModifiers() []planmodifier.Float32 }:
		return modifierList(d.Float32PlanModifiers(), float32Kind, planmodifier.Float32.PlanModifyFloat32)
	case interface{ Float64PlanModifiers() []planmodifier.Float64 }:
		return modifierList(d.Float64PlanModifiers(), float64Kind, planmodifier.Float64.PlanModifyFloat64)
	case interface{ Int32PlanModifiers() []planmodifier.Int32 }:
		return modifierList(d.Int32PlanModifiers(), int32Kind, planmodifier.Int32.PlanModifyInt32)
	case interface{ Int64PlanModifiers() []planmodifier.Int64 }:
		return modifierList(d.Int64PlanModifiers(), int64Kind, planmodifier.Int64.PlanModifyInt64)
	case interface{ ListPlanModifiers() []planmodifier.List }:
		return modifierList(d.ListPlanModifiers(), listKind, planmodifier.List.PlanModifyList)
	case interface{ MapPlanModifiers() []planmodifier.Map }:
		return modifierList(d.MapPlanModifiers(), mapKind, planmodifier.Map.PlanModifyMap)
	case interface{ NumberPlanModifiers() []planmodifier.Number }:
		return modifierList(d.NumberPlanModifiers(), numberKind, planmodifier.Number.PlanModifyNumber)
	case interface{ ObjectPlanModifiers() []planmodifier.Object }:
		return modifierList(d.ObjectPlanModifiers(), objectKind, planmodifier.Object.PlanModifyObject)
	case interface{ SetPlanModifiers() []planmodifier.Set }:
		return modifierList(d.SetPlanModifiers(), setKind, planmodifier.Set.PlanModifySet)
	case interface{ StringPlanModifiers() []planmodifier.String }:
		return modifierList(d.StringPlanModifiers(), stringKind, planmodifier.String.PlanModifyString)
	}
	return hookList{}
}

// DefaultOf returns the default of an attribute, or nil.
func DefaultOf(declaration any) DeclaredDefault {
	switch d := declaration.(type) {
	case interface{ BoolDefaultValue() defaults.Bool }:
		return declareDefault(d.BoolDefaultValue(), defaults.Bool.DefaultBool)
	case interface{ DynamicDefaultValue() defaults.Dynamic }:
		return declareDefault(d.DynamicDefaultValue(), defaults.Dynamic.DefaultDynamic)
	case interface{ Float32DefaultValue() defaults.Float32 }:
		return declareDefault(d.Float32DefaultValue(), defaults.Float32.DefaultFloat32)
	case interface{ Float64DefaultValue() defaults.Float64 }:
		return declareDefault(d.Float64DefaultValue(), defaults.Float64.DefaultFloat64)
	case interface{ Int32DefaultValue() defaults.Int32 }:
		return declareDefault(d.Int32DefaultValue(), defaults.Int32.DefaultInt32)
	case interface{ Int64DefaultValue() defaults.Int64 }:
		return declareDefault(d.Int64DefaultValue(), defaults.Int64.DefaultInt64)
	case interface{ ListDefaultValue() defaults.List }:
		return declareDefault(d.ListDefaultValue(), defaults.List.DefaultList)
	case interface{ MapDefaultValue() defaults.Map }:
		return declareDefault(d.MapDefaultValue(), defaults.Map.DefaultMap)
	case interface{ NumberDefaultValue() defaults.Number }:
		return declareDefault(d.NumberDefaultValue(), defaults.Number.DefaultNumber)
	case interface{ ObjectDefaultValue() defaults.Object }:
		return declareDefault(d.ObjectDefaultValue(), defaults.Object.DefaultObject)
	case interface{ SetDefaultValue() defaults.Set }:
		return declareDefault(d.SetDefaultValue(), defaults.Set.DefaultSet)
	case interface{ StringDefaultValue() defaults.String }:
		return declareDefault(d.StringDefaultValue(), defaults.String.DefaultString)
	}
	return nil
}
