package mapping_test

import (
	"fmt"
	"math/big"
	"math/rand"
	"reflect"
	"testing"
	"testing/quick"
	"time"

	"github.com/isoform-tf/isoform/mapping"
	"github.com/isoform-tf/isoform/types"
)

func check(t *testing.T, count int, law any) {
	t.Helper()
	must(t, quick.Check(law, &quick.Config{MaxCount: count, Rand: rand.New(rand.NewSource(1))}))
}

func TestExpandUndoesFlatten(t *testing.T) {
	type apiPart struct {
		Name   *visibility
		On     *bool
		Size   uint64
		Weight float32
		Ratio  *float64
		Wait   time.Duration
		Data   []byte
	}
	type api struct {
		One    *apiPart
		Many   []*apiPart
		ByName map[string]apiPart
	}
	type part struct {
		Name   login         `tfsdk:"name"`
		On     types.Bool    `tfsdk:"on"`
		Size   types.Number  `tfsdk:"size"`
		Weight types.Float64 `tfsdk:"weight"`
		Ratio  types.Number  `tfsdk:"ratio"`
		Wait   types.String  `tfsdk:"wait"`
		Data   types.String  `tfsdk:"data"`
	}
	type model struct {
		One    types.ObjectOf[part]              `tfsdk:"one"`
		Many   types.ListOf[*part]               `tfsdk:"many"`
		ByName types.MapOf[types.ObjectOf[part]] `tfsdk:"by_name"`
	}
	check(t, 30, func(sent api) bool {
		var m model
		var back api
		must(t, mapping.Flatten(sent, &m))
		must(t, mapping.Expand(m, &back))
		return reflect.DeepEqual(sent, back)
	})
}

// A float32 keeps any six digits, so what a user wrote must come back from it.
func TestShortDecimalsSurviveAFloat32(t *testing.T) {
	check(t, 1000, func(digits int32, places uint8) bool {
		written := number(fmt.Sprintf("%de-%d", digits%1e6, places%20))
		var api float32
		var back types.Number
		must(t, mapping.Expand(written, &api))
		must(t, mapping.Flatten(api, &back))
		return back.ValueBigFloat().Cmp(written.ValueBigFloat()) == 0
	})
}

func TestAWholeNumberArrivesExactlyOrIsRefused(t *testing.T) {
	check(t, 1000, func(i int64, shift uint8) bool {
		i >>= shift % 64
		return arrives[int8](i) && arrives[int32](i) && arrives[int64](i) && arrives[uint16](i) && arrives[uint64](i) &&
			arrives[float32](i) && arrives[float64](i)
	})
}

// arrives judges Expand by Go's own conversion.
func arrives[N int8 | int32 | int64 | uint16 | uint64 | float32 | float64](i int64) bool {
	converted, _, _ := big.ParseFloat(fmt.Sprint(N(i)), 10, 128, big.ToNearestEven)
	if v := reflect.ValueOf(N(i)); v.CanFloat() {
		converted = big.NewFloat(v.Float())
	}
	fits := converted.Cmp(new(big.Float).SetInt64(i)) == 0

	var got N
	if err := mapping.Expand(types.Int64Value(i), &got); err != nil {
		return !fits
	}
	return fits && got == N(i)
}
