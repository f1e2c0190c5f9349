package attr_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/types"
)

// Every value has the same few methods, whatever it holds.
func ExampleValue() {
	for _, v := range []attr.Value{types.StringValue("db"), types.Int64Unknown(), types.ListNull(types.BoolType)} {
		fmt.Println(v, v.IsNull(), v.IsUnknown(), v.Type(context.Background()))
	}
	// Output:
	// "db" false false basetypes.StringType
	// <unknown> false true basetypes.Int64Type
	// <null> true false types.ListType[basetypes.BoolType]
}
