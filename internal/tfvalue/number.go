package tfvalue

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

const (
	// Precision is the number of bits at which Terraform parses a number.
	Precision = 512

	// MaxNumberLength bounds the text of a number.
	MaxNumberLength = 4096
	// MaxExponent bounds a number's power of ten. The wire spells numbers without
	// an exponent, so 1e999999999 would take a gigabyte.
	MaxExponent = 1000

	maxBinaryExponent = MaxExponent*3322/1000 + 4 // log2(10) is 3.322
	float64Precision  = 53
)

// ErrNumberSize is the error for a number beyond the limits.
var ErrNumberSize = fmt.Errorf("the number is beyond the limits of %d characters and 1e-%d to 1e%[2]d", MaxNumberLength, MaxExponent)

// ParseNumber reads decimal text as Terraform does. Its errors do not quote it.
func ParseNumber(text string) (*big.Float, error) {
	if len(text) > MaxNumberLength {
		return nil, ErrNumberSize
	}
	if i, err := strconv.ParseInt(text, 10, 64); err == nil {
		return new(big.Float).SetPrec(Precision).SetInt64(i), nil
	}
	if e := strings.IndexAny(text, "eEpP"); e >= 0 {
		// Far enough out, big.Float would round to zero or infinity in silence.
		if _, err := strconv.ParseInt(text[e+1:], 10, 16); errors.Is(err, strconv.ErrRange) {
			return nil, ErrNumberSize
		}
	}
	x, err := parse(text)
	if err != nil {
		return nil, errors.New("the text is not a number")
	}
	return x, CheckNumber(x)
}

// CheckNumber returns [ErrNumberSize] if x is too large or too small to spell out.
func CheckNumber(x *big.Float) error {
	if exp := x.MantExp(nil); exp > maxBinaryExponent || exp < -maxBinaryExponent {
		return ErrNumberSize
	}
	return nil
}

func parse(text string) (*big.Float, error) {
	x, _, err := big.ParseFloat(text, 10, Precision, big.ToNearestEven)
	return x, err
}

// Decimal returns the shortest text without an exponent that identifies x at
// its own precision, which is how state and the wire spell it. An int64 travels
// as it is, and so keeps all of its digits.
func Decimal(x *big.Float) string {
	if i, ok := AsInt64(x); ok {
		return strconv.FormatInt(i, 10)
	}
	if x.IsInt() && x.MantExp(nil) <= int(x.Prec()) { // no other integer rounds to it
		i, _ := x.Int(nil)
		return i.String()
	}
	// Searching 512 bits for the shortest text is slow, and most literals are
	// the shortest text of a float64 too.
	if x.Prec() == Precision && !x.IsInf() {
		f, _ := x.Float64()
		text := strconv.FormatFloat(f, 'f', -1, 64)
		if guess, err := parse(text); err == nil && guess.Cmp(x) == 0 {
			return text
		}
	}
	text := x.Text('f', -1)
	if x.Prec() == Precision && x.MinPrec() == 1 {
		// The shortest text of a power of two may read back as the number below it.
		if back, err := parse(text); err == nil && back.Cmp(x) != 0 {
			return x.Text('f', max(0, 1-x.MantExp(nil)))
		}
	}
	return text
}

// Spell is [Decimal] for text that must be read again, and so be within the limits.
func Spell(x *big.Float) (string, error) {
	if err := CheckNumber(x); err != nil {
		return "", err
	}
	text := Decimal(x)
	if len(text) > MaxNumberLength { // only of a precision that Terraform would drop
		text = Decimal(new(big.Float).SetPrec(Precision).Set(x))
	}
	return text, nil
}

// AsInt64 returns x if it is exactly an int64.
func AsInt64(x *big.Float) (int64, bool) {
	i, accuracy := x.Int64()
	return i, accuracy == big.Exact && x.IsInt()
}

// AsFraction returns x if it travels as a float64: it is one, and is no integer.
func AsFraction(x *big.Float) (float64, bool) {
	f, accuracy := x.Float64()
	return f, accuracy == big.Exact && !x.IsInt()
}

// stored returns what x becomes after a trip over the wire and through state.
func stored(x *big.Float) *big.Float {
	if _, ok := AsInt64(x); ok {
		return x
	}
	if f, ok := AsFraction(x); ok {
		x = big.NewFloat(f)
	} else if x.Prec() == Precision {
		return x
	}
	if parsed, err := parse(x.Text('f', -1)); err == nil {
		return parsed
	}
	return x
}

// NumbersEqual reports whether a and b are the same number, or would be to
// Terraform once it has received them. So 10.4 at 512 bits equals 10.4 at 53.
func NumbersEqual(a, b *big.Float) bool {
	if a.Cmp(b) == 0 {
		return true
	}
	if a.IsInf() || b.IsInf() || a.IsInt() != b.IsInt() || CheckNumber(a) != nil || CheckNumber(b) != nil {
		return false
	}
	if min(a.Prec(), b.Prec()) >= float64Precision {
		fa, _ := a.Float64()
		fb, _ := b.Float64()
		if math.Nextafter(fa, fb) != fb {
			return false
		}
	}
	return stored(a).Cmp(stored(b)) == 0
}

// Narrow returns the float32 or float64 nearest to x. It fails if that turns a
// finite number into infinity, or a non-zero one into zero.
func Narrow[F float32 | float64](x *big.Float) (F, bool) {
	wide, _ := x.Float64()
	f := F(wide)
	return f, math.IsInf(float64(f), 0) == x.IsInf() && (f == 0) == (x.Sign() == 0)
}

// SameFloat reports whether a and b round to the same float32 or float64.
func SameFloat[F float32 | float64](a, b *big.Float) bool {
	x, okA := Narrow[F](a)
	y, okB := Narrow[F](b)
	return okA && okB && x == y
}

// RoundsTo reports whether got is what an API that keeps a float64 makes of the
// fraction held. A rounded integer does not count, since it may be an id.
func RoundsTo(held, got *big.Float) bool {
	f, ok := Narrow[float64](held)
	return ok && !held.IsInt() && NumbersEqual(big.NewFloat(f), got)
}

// hashNumber agrees with NumbersEqual and RoundsTo, but for one case in which the
// first is not transitive: an integer with more bits than its precision equals both
// itself and the shorter text that it is sent as, such as 2^71 and 2.4e21 at 4 bits.
// The hash then sides with what Terraform receives.
func hashNumber(x *big.Float) uint64 {
	if i, ok := AsInt64(x); ok {
		return uint64(i)
	}
	if x.Prec() != float64Precision && x.Prec() != Precision && CheckNumber(x) == nil {
		x = stored(x)
	}
	if digits, ok := beyondFloat(x); ok {
		return HashString(digits)
	}
	f, _ := x.Float64()
	if f == math.Trunc(f) && math.Abs(f) < math.MaxInt64 {
		return uint64(int64(f))
	}
	// The shortest text of a power of two may read back as the float64 below it.
	return (math.Float64bits(f) + 2) >> 2
}

// beyondFloat returns the digits of an integer that is neither a float64 nor the
// shortest text of one. Consecutive long ids would all hash as the same float64.
func beyondFloat(x *big.Float) (digits string, ok bool) {
	const float64Digits = 17
	if !x.IsInt() || x.MinPrec() <= float64Precision || CheckNumber(x) != nil {
		return "", false
	}
	digits = Decimal(x)
	return digits, len(strings.Trim(digits, "-0")) > float64Digits
}
