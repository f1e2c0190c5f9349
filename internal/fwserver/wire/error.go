package wire

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/path"
)

// Error is a fault at a place in a value. It never quotes the value.
type Error struct {
	Err   error
	steps []step // innermost first, as they are added on the way out
}

type step struct {
	from  tfvalue.Kind
	key   string
	index int
}

// within notes that err arose at a child of n. Nothing within a secret is named.
func within(err error, n *tree.Node, key string, index int) error {
	var located *Error
	if !errors.As(err, &located) {
		located = &Error{Err: err}
	}
	// In data that is out of step, a name that the schema lacks may be a secret's text.
	if n.Is(tree.Secret) && !n.Is(tree.Nested) || n.Kind == tfvalue.Object && n.Has(tree.Secret) && n.Field(key) < 0 {
		located.steps = nil
	} else {
		located.steps = append(located.steps, step{n.Kind, key, index})
	}
	return located
}

// Path leads as close to the fault as a path can: not into a set.
func (e *Error) Path() (p path.Path) {
	for _, s := range slices.Backward(e.steps) {
		switch s.from {
		case tfvalue.Object:
			p = p.AtName(s.key)
		case tfvalue.Map:
			p = p.AtMapKey(s.key)
		case tfvalue.List, tfvalue.Tuple:
			p = p.AtListIndex(s.index)
		default:
			return p
		}
	}
	return p
}

func (e *Error) Error() string {
	var place strings.Builder
	for _, s := range slices.Backward(e.steps) {
		switch s.from {
		case tfvalue.Object:
			fmt.Fprintf(&place, ".%.100s", s.key)
		case tfvalue.Map:
			fmt.Fprintf(&place, "[%.100q]", s.key)
		default:
			place.WriteString("[" + strconv.Itoa(s.index) + "]")
		}
	}
	if place.Len() == 0 {
		return e.Err.Error()
	}
	return "at " + strings.TrimPrefix(place.String(), ".") + ", " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }
