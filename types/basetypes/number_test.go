package basetypes_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/types"
)

func TestNumbersHeldAndReturned(t *testing.T) {
	parse := valuetest.Parse
	float := func(f float64) attr.Value { return types.NumberValue(big.NewFloat(f)) }
	third := new(big.Float).Quo(parse("1"), parse("3"))
	const equal, semantically, drift = "equal", "semantically equal", "drift"
	for name, c := range map[string]struct {
		held     *big.Float
		returned attr.Value
		want     string
	}{
		"10.4":                   {parse("10.4"), float(10.4), equal},
		"10.4 in a Float64":      {parse("10.4"), types.Float64Value(10.4), equal},
		"10.4 in a Float32":      {parse("10.4"), types.Float32Value(10.4), semantically},
		"10.4 widened to 512":    {parse("10.4"), types.NumberValue(big.NewFloat(10.4).SetPrec(512)), equal},
		"1e30":                   {parse("1e30"), float(1e30), equal},
		"a third":                {third, float(1.0 / 3), semantically},
		"2^100 in a Float64":     {parse("1267650600228229401496703205376"), types.Float64Value(1 << 100), equal},
		"the next float up":      {parse("10.4"), float(math.Nextafter(10.4, 11)), drift},
		"10.4 through a float32": {parse("10.4"), float(float64(float32(10.4))), drift},
		"2^53+1":                 {parse("9007199254740993"), float(1 << 53), drift},
		"10 at 4 bits":           {parse("10.4"), types.NumberValue(new(big.Float).SetPrec(4).SetFloat64(10.4)), drift},
		"negative zero":          {parse("0"), float(math.Copysign(0, -1)), equal},
	} {
		t.Run(name, func(t *testing.T) {
			typ, raw := c.returned.Type(t.Context()), tftypes.NewValue(tftypes.Number, c.held)
			held := fromRaw(t, typ, raw)
			forgiving := equality.Returned(t.Context(), nil)
			got := drift
			if held.Equal(c.returned) {
				got = equal
			} else if forgiving.Holds(tree.Finish(tree.OfType(t.Context(), typ)), raw, toRaw(t, c.returned)) {
				got = semantically
			}
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if back := tfvalue.Float(toRaw(t, held)); back.Cmp(c.held) != 0 || back.Prec() != c.held.Prec() && c.held.Sign() != 0 {
				t.Errorf("the held number goes back as %g at %d bits", back, back.Prec())
			}
		})
	}
}

func TestFloatSemanticEquals(t *testing.T) {
	raw := toRaw(t, number("0.333333333333333333333333"))
	wide, _ := fromRaw(t, types.Float64Type, raw).(types.Float64)
	narrow, _ := fromRaw(t, types.Float32Type, raw).(types.Float32)
	for f, want := range map[float64]bool{1.0 / 3: true, 0.333: false} {
		if got, _ := types.Float64Value(f).Float64SemanticEquals(t.Context(), wide); got != want {
			t.Errorf("float64 %g: got %t", f, got)
		}
		if got, _ := types.Float32Value(float32(f)).Float32SemanticEquals(t.Context(), narrow); got != want {
			t.Errorf("float32 %g: got %t", f, got)
		}
	}
}

// arrived returns what Terraform makes of a number that a provider sends.
func arrived(t *testing.T, x *big.Float) cty.Value {
	t.Helper()
	sent, err := tfprotov6.NewDynamicValue(tftypes.Number, tftypes.NewValue(tftypes.Number, x))
	if err != nil {
		t.Fatal(err)
	}
	v, err := ctymsgpack.Unmarshal(sent.MsgPack, cty.Number)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// relative returns x at some other precision, or a neighbour of it.
func relative(s *valuetest.Source, x *big.Float) *big.Float {
	f, _ := x.Float64()
	rounded := new(big.Float).SetPrec(valuetest.Pick[uint](s, 4, 24, 52, 54, 64, 100, 200, 511, 600)).Set(x)
	return valuetest.Pick(s,
		x, x, rounded, big.NewFloat(f), big.NewFloat(f).SetPrec(512),
		big.NewFloat(math.Nextafter(f, valuetest.Pick(s, -1e300, 1e300))),
		valuetest.Parse(big.NewFloat(f).Text('f', -1)), valuetest.Parse(rounded.Text('f', -1)),
	)
}

func TestNumberEqualityIsTerraformsAndHashesAgree(t *testing.T) {
	s, respelled := valuetest.New(2), 0
	for range 8000 {
		x := valuetest.Parse(s.Literal())
		a, b := relative(s, x), relative(s, x)
		arrivesEqual := arrived(t, a).Equals(arrived(t, b)).True()
		want := arrivesEqual || a.Cmp(b) == 0
		va, vb := types.NumberValue(a), types.NumberValue(b)
		if va.Equal(vb) != want || vb.Equal(va) != want {
			t.Fatalf("%s (%d bits) and %s (%d bits): want %t", a.Text('f', -1), a.Prec(), b.Text('f', -1), b.Prec(), want)
		}
		if !want {
			continue
		}
		if a.Cmp(b) != 0 {
			respelled++
		}
		if x, y := set(va, number("-0.25")), set(number("-0.25"), vb); !x.Equal(y) || !tfvalue.Equal(toRaw(t, x), toRaw(t, y)) {
			t.Fatalf("the sets %s and %s differ", x, y)
		}
		// At an odd precision a number can equal two others that differ, so no hash
		// agrees with both. It must agree with Terraform.
		if odd := func(x *big.Float) bool { return x.Prec() != 53 && x.Prec() != 512 }; !arrivesEqual && (odd(a) || odd(b)) {
			continue
		}
		if tfvalue.Hash(toRaw(t, va)) != tfvalue.Hash(toRaw(t, vb)) {
			t.Fatalf("%s (%d bits) and %s (%d bits) are equal but hash apart", a.Text('f', -1), a.Prec(), b.Text('f', -1), b.Prec())
		}
		_, diags := types.SetValueFrom(t.Context(), types.NumberType, []*big.Float{a, b})
		wantTitles(t, diags, "Duplicate Set Element")
	}
	if respelled < 200 {
		t.Errorf("only %d pairs were equal without being identical", respelled)
	}
}

func TestLongIntegersHashApart(t *testing.T) {
	const count = 1000
	for _, format := range []string{"18446744073709%06d", "1%030d", "-7%060d"} {
		sums := map[uint64]bool{}
		for i := range count {
			sums[tfvalue.Hash(tftypes.NewValue(tftypes.Number, valuetest.Parse(fmt.Sprintf(format, i))))] = true
		}
		// Those that end in zeros may be the text of a float64, and so hash as that.
		if len(sums) < count*9/10 {
			t.Errorf("%d integers of the form %s have %d hashes, so a set of them is quadratic", count, format, len(sums))
		}
	}
}
