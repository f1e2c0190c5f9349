package basetypes_test

import (
	"context"
	"fmt"
	"math/big"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// DiskSize is in GiB, for an API that rounds up to a multiple of 8.
type DiskSize struct{ basetypes.Int64Value }

func (s DiskSize) Int64SemanticEquals(ctx context.Context, held basetypes.Int64Valuable) (bool, diag.Diagnostics) {
	other, diags := held.ToInt64Value(ctx)
	blocks := func(size int64) int64 { return (size + 7) / 8 }
	return blocks(s.ValueInt64()) == blocks(other.ValueInt64()), diags
}

func ExampleInt64ValuableWithSemanticEquals() {
	var returned basetypes.Int64ValuableWithSemanticEquals = DiskSize{basetypes.NewInt64Value(16)}
	for _, configured := range []int64{10, 20} {
		same, _ := returned.Int64SemanticEquals(context.Background(), DiskSize{basetypes.NewInt64Value(configured)})
		fmt.Println(configured, same)
	}
	// Output:
	// 10 true
	// 20 false
}

func ExampleNumberValue_Equal() {
	configured, _, _ := big.ParseFloat("10.4", 10, 512, big.ToNearestEven) // as Terraform reads it
	fmt.Println(basetypes.NewNumberValue(configured).Equal(basetypes.NewNumberValue(big.NewFloat(10.4))))
	// Output: true
}
