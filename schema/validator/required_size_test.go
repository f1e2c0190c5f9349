package validator_test

import (
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types"
)

func TestRequiredSize(t *testing.T) {
	list := func(v ...attr.Value) types.List { return types.ListValueMust(types.StringType, v) }
	single := validator.RequiredSize(1, 1)
	const notSingle, add = "x must have exactly 1 element.", " Add it to the configuration."
	compare(t, []outcome{
		{"right size", check(single.ValidateList, list(text("a"))), ""},
		{"unknown", check(single.ValidateSet, types.SetUnknown(types.StringType)), ""},
		{"too many", check(single.ValidateList, list(text("a"), text("b"))), notSingle},
		{"null list", check(single.ValidateList, types.ListNull(types.StringType)), notSingle + add},
		{"null set", check(single.ValidateSet, types.SetNull(types.StringType)), notSingle + add},
		{"null map", check(single.ValidateMap, types.MapNull(types.StringType)), notSingle + add},
		{"empty, with no least", check(validator.RequiredSize(0, 1).ValidateList, list()), notSingle},
	})
}
