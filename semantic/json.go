package semantic

import (
	"strconv"
	"strings"
)

// JSON compares documents by content. White space, the order of object keys, string
// escapes and the notation of numbers do not count. Numbers never pass through a float:
// 1e2 equals 100.0, and 9007199254740993 differs from 9007199254740992.
//
// An object that repeats a key is not valid, because readers disagree on what it means.
// Nor is a document nested more than 10,000 deep. A number whose exponent is beyond
// 2^47 equals only the same spelling.
type JSON struct{}

// Equal reports whether a and b hold the same data.
func (JSON) Equal(a, b string) bool { return normalizer(compactJSON).equal(a, b) }

// Canonical returns compact JSON with sorted keys, or s itself if it is not valid.
func (JSON) Canonical(s string) string { return normalizer(compactJSON).canonical(s) }

// Validate gives the line, column and cause of the first fault in s.
func (JSON) Validate(s string) error {
	_, err := parseJSON(s)
	return err
}

// jsonValue is a tree so that sorting keys does not copy text once per level.
type jsonValue struct {
	key      string // canonical and quoted, in an object
	keyAt    int    // the key's offset in the source
	text     string // a canonical scalar, or the opening bracket
	children []jsonValue
}

func compactJSON(s string) (string, error) {
	root, err := parseJSON(s)
	if err != nil {
		return "", err
	}
	var b strings.Builder
	b.Grow(len(s))
	root.write(&b)
	return b.String(), nil
}

func (v *jsonValue) write(b *strings.Builder) {
	if v.key != "" {
		b.WriteString(v.key)
		b.WriteByte(':')
	}
	b.WriteString(v.text)
	for i := range v.children {
		if i > 0 {
			b.WriteByte(',')
		}
		v.children[i].write(b)
	}
	switch v.text {
	case "{":
		b.WriteByte('}')
	case "[":
		b.WriteByte(']')
	}
}

// canonicalNumber works on the digits, so its cost does not depend on the exponent's value.
func canonicalNumber(literal string) string {
	sign := ""
	unsigned, negative := strings.CutPrefix(literal, "-")
	if negative {
		sign = "-"
	}
	mantissa, power, hasPower := strings.Cut(strings.ToLower(unsigned), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	padded := strings.TrimLeft(whole+fraction, "0")
	digits := strings.TrimRight(padded, "0")
	if digits == "" {
		return "0"
	}

	exponent := int64(len(padded) - len(digits) - len(fraction))
	if hasPower {
		n, err := strconv.ParseInt(power, 10, 48)
		if err != nil {
			return literal
		}
		exponent += n
	}

	const maxZeros = 20
	switch point := int64(len(digits)) + exponent; {
	case exponent > maxZeros || point < -maxZeros:
		return sign + digits + "e" + strconv.FormatInt(exponent, 10)
	case exponent >= 0:
		return sign + digits + strings.Repeat("0", int(exponent))
	case point > 0:
		return sign + digits[:point] + "." + digits[point:]
	default:
		return sign + "0." + strings.Repeat("0", int(-point)) + digits
	}
}
