package bench

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

// number parses text as Terraform does.
func number(format string, i int) *big.Float {
	x, _, err := big.ParseFloat(fmt.Sprintf(format, i), 10, 512, big.ToNearestEven)
	return must(x, err)
}

// A tenth is a number such as 7.1, which no float64 holds exactly. The API keeps a float64.
type tenth struct {
	Ratio types.Float64 `tfsdk:"ratio"`
}

func (t tenth) fetch() tenth { return tenth{types.Float64Value(t.Ratio.ValueFloat64())} }

func tenthsSchema() schema.Schema {
	return itemsSchema(attributes{"ratio": schema.Float64Attribute{Required: true}})
}

func tenthsData(n int, s stage) object {
	return withItems(n, s, func(i int) any { return object{"ratio": number("%d.1", edited(i, n, s))} })
}

// A third is a number such as 22/3, which has 155 digits. The API keeps a float64.
type third struct {
	Ratio types.Number `tfsdk:"ratio"`
}

func (t third) fetch() third {
	f, _ := t.Ratio.ValueBigFloat().Float64()
	return third{types.NumberValue(big.NewFloat(f))}
}

func thirdsSchema() schema.Schema {
	return itemsSchema(attributes{"ratio": schema.NumberAttribute{Required: true}})
}

func thirdsData(n int, s stage) object {
	return withItems(n, s, func(i int) any {
		x := number("%d", 3*edited(i, n, s)+1)
		return object{"ratio": x.Quo(x, big.NewFloat(3))}
	})
}

// bigIntsModel holds consecutive integers beyond int64, which all round to one float64.
type bigIntsModel struct {
	header
	Items []types.Number `tfsdk:"items"`
}

func (m *bigIntsModel) refresh(context.Context) diag.Diagnostics {
	m.bump()
	slices.Reverse(m.Items)
	return nil
}

func bigIntsSchema() schema.Schema {
	return resourceSchema(attributes{"items": schema.SetAttribute{Optional: true, ElementType: types.NumberType}}, nil)
}

func bigIntsData(n int, s stage) object {
	return withItems(n, s, func(i int) any { return number("1%030d", edited(i, n, s)) })
}
