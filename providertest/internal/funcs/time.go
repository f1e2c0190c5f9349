package funcs

import (
	"errors"
	"time"

	"github.com/zclconf/go-cty/cty"
)

var timecmp = define(cty.Number, taking(cty.String, cty.String), nil, func(args []cty.Value) (cty.Value, error) {
	a, badA := time.Parse(time.RFC3339, args[0].AsString())
	b, badB := time.Parse(time.RFC3339, args[1].AsString())
	if badA != nil || badB != nil {
		return cty.NilVal, errors.New("both times must be written as in RFC 3339, such as 2020-01-31T12:00:00Z")
	}
	return cty.NumberIntVal(int64(a.Compare(b))), nil
})

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339) }
