package provider

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/isoform-tf/isoform/types"
)

// Each unit is 1024 times the one before it.
var units = []string{"B", "KiB", "MiB", "GiB", "TiB", "PiB"}

func parseSize(text string) (bytes int64, err error) {
	text = strings.TrimSpace(text)
	unit := strings.TrimLeft(text, "0123456789")
	power := slices.IndexFunc(units, func(u string) bool { return strings.EqualFold(u, strings.TrimSpace(unit)) })
	if power < 0 || unit == text {
		return 0, errors.New(`a size is a whole number and one of the units B, KiB, MiB, GiB, TiB and PiB, as in "500GiB"`)
	}
	count, err := strconv.ParseInt(strings.TrimSuffix(text, unit), 10, 64)
	if err != nil || count > math.MaxInt64>>(10*power) {
		return 0, errors.New("a size must be less than 8192PiB")
	}
	return count << (10 * power), nil
}

func sameSize(a, b string) bool {
	x, errA := parseSize(a)
	y, errB := parseSize(b)
	return a == b || errA == nil && errB == nil && x == y
}

// formatSize uses the largest unit that is exact.
func formatSize(bytes int64) string {
	power := 0
	for bytes != 0 && bytes%1024 == 0 && power < len(units)-1 {
		bytes, power = bytes/1024, power+1
	}
	return strconv.FormatInt(bytes, 10) + units[power]
}

// toFloat returns the float64 nearest to n, or 0 for null.
func toFloat(n types.Number) (f float64) {
	if exact := n.ValueBigFloat(); exact != nil {
		f, _ = exact.Float64()
	}
	return f
}

// fromFloat needs no care for precision: the framework finds the result equal to the
// number that the configuration gave.
func fromFloat(f float64) types.Number { return types.NumberValue(big.NewFloat(f)) }
