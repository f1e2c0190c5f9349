package tfvalue

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Convert returns the data of v under the type t, which may differ from v's own
// in its kinds of sequence and in where it is dynamic.
func Convert(v tftypes.Value, t tftypes.Type) (tftypes.Value, error) {
	from, to := KindOf(v.Type()), KindOf(t)
	switch {
	case to == Dynamic || from == to && v.Type().Equal(t):
		return v, nil
	case v.IsNull():
		return Null(t), nil
	case !v.IsKnown():
		return Unknown(t), nil
	case from.IsSequence() && to.IsSequence():
		items := Items(v)
		out := make([]tftypes.Value, len(items))
		for i, e := range items {
			var err error
			if out[i], err = Convert(e, ElementType(t, i)); err != nil {
				return e, err
			}
		}
		return Build(t, out)
	case from.IsKeyed() && to == from:
		out := map[string]tftypes.Value{}
		for key, e := range Fields(v) {
			var err error
			if out[key], err = Convert(e, EntryType(t, key)); err != nil {
				return e, err
			}
		}
		return Build(t, out)
	}
	return v, fmt.Errorf("a value of type %s does not fit type %s", from, to)
}
