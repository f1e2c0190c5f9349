package validator_test

import (
	"context"
	"errors"
	"math"
	"math/big"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types"
)

var text = types.StringValue

func details(diags diag.Diagnostics) string {
	var lines []string
	for _, d := range diags {
		lines = append(lines, d.Detail())
	}
	return strings.Join(lines, "\n")
}

// check validates value as the attribute x, and returns the messages.
func check[V attr.Value](validate func(context.Context, validator.Request[V], *validator.Response), value V) string {
	var resp validator.Response
	validate(context.Background(), validator.Request[V]{Path: path.Root("x"), PathExpression: path.MatchRoot("x"), ConfigValue: value}, &resp)
	return details(resp.Diagnostics)
}

type outcome struct{ name, got, want string }

func compare(t *testing.T, outcomes []outcome) {
	t.Helper()
	for _, o := range outcomes {
		if o.got != o.want {
			t.Errorf("%s:\ngot  %q\nwant %q", o.name, o.got, o.want)
		}
	}
}

func TestStrings(t *testing.T) {
	type protocol string
	oneOf := validator.OneOf[protocol]("tcp", "udp").ValidateString
	length := validator.Length(2, 3).ValidateString
	lower := regexp.MustCompile(`^[a-z]+$`)
	const notListed, trim = `x must be one of "tcp", "udp".`, " Remove the white space or invisible characters at its start or end."
	compare(t, []outcome{
		{"listed", check(oneOf, text("udp")), ""},
		{"null", check(oneOf, types.StringNull()), ""},
		{"unknown", check(oneOf, types.StringUnknown()), ""},
		{"not listed", check(oneOf, text("hunter2")), notListed},
		{"other case", check(oneOf, text("TCP")), notListed + " Letter case matters."},
		{"read from a file", check(oneOf, text("\ufefftcp\r\n")), notListed + trim},
		{"decomposed in the provider", check(validator.OneOf("e\u0301").ValidateString, text("\u00e9")), ""},
		{"not refused", check(validator.NoneOf[protocol]("tcp").ValidateString, text("TCP")), ""},
		{"refused", check(validator.NoneOf("a", "e\u0301").ValidateString, text("\u00e9")), `x must be none of "a", "é".`},
		{"null is not the empty string", check(validator.NoneOf("").ValidateString, types.StringNull()), ""},
		{"nothing to refuse", check(validator.NoneOf[string]().ValidateString, types.StringNull()), "This is a fault in the provider: x has a NoneOf without values. List the refused ones."},
		{"short", check(length, text("a")), "x must have from 2 to 3 characters."},
		{"shortest", check(length, text("ab")), ""},
		{"longest, not in bytes", check(length, text("日本語")), ""},
		{"long", check(length, text("abcd")), "x must have from 2 to 3 characters."},
		{"empty", check(validator.Length(1, validator.Unlimited).ValidateString, text("")), "x must have at least 1 character."},
		{"match", check(validator.Pattern(lower, "").ValidateString, text("a")), ""},
		{"no match", check(validator.Pattern(lower, "").ValidateString, text("A")), "x must match the regular expression ^[a-z]+$."},
		{"own words", check(validator.Pattern(lower, "must be lower case.").ValidateString, text("a\n")), "x must be lower case." + trim},
	})
}

func TestNumbers(t *testing.T) {
	literal := func(s string) types.Number {
		n, _, _ := big.ParseFloat(s, 10, 512, big.ToNearestEven)
		return types.NumberValue(n)
	}
	tenth, ports := validator.Range(0.1, 0.1), validator.Range(1, 65535)
	const notTenth, notPort = "x must be from 0.1 to 0.1.", "x must be from 1 to 65535."
	compare(t, []outcome{
		{"lowest", check(ports.ValidateInt32, types.Int32Value(1)), ""},
		{"highest", check(ports.ValidateInt64, types.Int64Value(65535)), ""},
		{"below", check(ports.ValidateInt32, types.Int32Value(0)), notPort},
		{"above", check(ports.ValidateFloat64, types.Float64Value(65535.5)), notPort},
		{"null", check(ports.ValidateNumber, types.NumberNull()), ""},
		{"unknown", check(ports.ValidateInt64, types.Int64Unknown()), ""},
		{"Float32 on the bound", check(tenth.ValidateFloat32, types.Float32Value(0.1)), ""},
		{"Float64 on the bound", check(tenth.ValidateFloat64, types.Float64Value(0.1)), ""},
		{"literal on the bound", check(tenth.ValidateNumber, literal("0.1")), ""},
		{"big.Float on the bound", check(tenth.ValidateNumber, types.NumberValue(big.NewFloat(0.1))), ""},
		{"next float", check(tenth.ValidateFloat64, types.Float64Value(math.Nextafter(0.1, 1))), notTenth},
		{"beyond float64", check(tenth.ValidateNumber, literal("0.1000000000000000000001")), notTenth},
		{"large integers are exact", check(validator.AtMost(int64(1<<53)).ValidateInt64, types.Int64Value(1<<53+1)), "x must be at most 9007199254740992."},
		{"named bound", check(validator.AtLeast(time.Microsecond).ValidateInt64, types.Int64Value(999)), "x must be at least 1000."},
		{"infinite bound", check(validator.AtMost(math.Inf(1)).ValidateNumber, literal("1e400")), ""},
		{"listed", check(validator.OneOfNumbers(1, 2.5).ValidateFloat32, types.Float32Value(2.5)), ""},
		{"not listed", check(validator.OneOfNumbers(1, 2.5).ValidateInt32, types.Int32Value(2)), "x must be one of 1, 2.5."},
	})
}

func TestFunc(t *testing.T) {
	even := validator.Func("must be even.", func(n types.Int64) error {
		if n.ValueInt64()%2 != 0 {
			return errors.New("it is odd")
		}
		return nil
	})
	never := validator.Func("must not be", func(types.List) error { return errors.New("it is") }).ValidateList
	list := func(v attr.Value) types.List { return types.ListValueMust(v.Type(t.Context()), []attr.Value{v}) }
	compare(t, []outcome{
		{"accepted", check(even.ValidateInt64, types.Int64Value(2)), ""},
		{"refused", check(even.ValidateInt64, types.Int64Value(3)), "x must be even: it is odd."},
		{"each", check(validator.Each(even).ValidateList, list(types.Int64Value(3))), "x[0] must be even: it is odd."},
		{"description", even.Description(t.Context()), "value must be even"},
		{"known", check(never, list(text("a"))), "x must not be: it is."},
		{"null", check(never, types.ListNull(types.StringType)), ""},
		{"unknown inside", check(never, list(types.StringUnknown())), ""},
		{
			"no function", check(validator.Func[types.Bool]("must be", nil).ValidateBool, types.BoolNull()),
			"This is a fault in the provider: x has a Func that lacks its requirement or its function. Give it both.",
		},
	})
	if _, fits := validator.Describer(even).(validator.Int32); fits {
		t.Error("a function of types.Int64 validates an Int32")
	}
}

func TestCollections(t *testing.T) {
	list := func(v ...attr.Value) types.List { return types.ListValueMust(types.StringType, v) }
	set := func(v ...attr.Value) types.Set { return types.SetValueMust(types.StringType, v) }
	mapped := types.MapValueMust(types.Int64Type, map[string]attr.Value{"b": types.Int64Value(0), "a": types.Int64Value(0), "c": types.Int64Value(1)})
	unknown, single, short := types.StringUnknown(), validator.Size(1, 1), validator.Each(validator.Length(0, 1))
	const notSingle = "x must have exactly 1 element."
	compare(t, []outcome{
		{"right size", check(single.ValidateList, list(text("a"))), ""},
		{"empty", check(single.ValidateSet, set()), notSingle},
		{"large map", check(single.ValidateMap, mapped), notSingle},
		{"unknown list", check(single.ValidateList, types.ListUnknown(types.StringType)), ""},
		{"unknown elements count in a list", check(single.ValidateList, list(text("a"), unknown)), notSingle},
		{"a set may shrink", check(single.ValidateSet, set(text("a"), unknown)), ""},
		{"a known set does not", check(single.ValidateSet, set(text("a"), text("b"))), notSingle},
		{"each of a list", check(short.ValidateList, list(text("a"), unknown, text("bc"))), "x[2] must have at most 1 character."},
		{"each of a set", check(short.ValidateSet, set(text("hunter2"))), "x[Value(*)] must have at most 1 character."},
		{"each of a map", check(validator.Each(validator.AtLeast(1)).ValidateMap, mapped), `x["a"] must be at least 1.` + "\n" + `x["b"] must be at least 1.`},
		{"each of each", check(validator.Each(short).ValidateList, types.ListValueMust(list().Type(t.Context()), []attr.Value{list(text("bc"))})), "x[0][0] must have at most 1 character."},
	})
}

func TestCombinations(t *testing.T) {
	port := validator.Any(validator.OneOfNumbers(0), validator.All(validator.AtLeast(1024), validator.AtMost(2048)))
	compare(t, []outcome{
		{"first", check(port.ValidateInt64, types.Int64Value(0)), ""},
		{"second", check(port.ValidateInt64, types.Int64Value(1024)), ""},
		{"unknown", check(port.ValidateInt64, types.Int64Unknown()), ""},
		{"neither", check(port.ValidateInt64, types.Int64Value(80)), "x must meet one of these alternatives.\n - x must be one of 0.\n - x must be at least 1024."},
		{"description", port.Description(t.Context()), "value must be one of 0 or (value must be at least 1024 and value must be at most 2048)"},
	})
}

func TestMisuseIsTheProvidersFault(t *testing.T) {
	texts := types.ListValueMust(types.StringType, []attr.Value{text("a")})
	for cause, got := range map[string]string{
		"OneOf without values":       check(validator.OneOf[string]().ValidateString, text("a")),
		"bounds are 3 and 2":         check(validator.Length(3, 2).ValidateString, types.StringNull()),
		"bounds are -1 and 2":        check(validator.Size(-1, 2).ValidateList, texts),
		"expression is nil":          check(validator.Pattern(nil, "").ValidateString, text("a")),
		"bounds are reversed":        check(validator.Range(2, 1).ValidateInt64, types.Int64Value(1)),
		"NaN":                        check(validator.AtLeast(math.NaN()).ValidateInt64, types.Int64Value(1)),
		"cannot check":               check(validator.Each(validator.AtLeast(1)).ValidateList, texts),
		"nil validator":              check(validator.Each(nil).ValidateList, texts),
		"Any without":                check(validator.Any().ValidateString, text("a")),
		"(value must be at least 1)": check(validator.Any(validator.Length(1, 2), validator.AtLeast(1)).ValidateString, types.StringNull()),
	} {
		if !strings.HasPrefix(got, "This is a fault in the provider: x") || !strings.Contains(got, cause) {
			t.Errorf("got %q, want a provider fault with %q", got, cause)
		}
	}
}
