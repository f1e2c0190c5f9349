// Package lazy lets a path hold a set element that is converted only if someone
// looks at it. Every hook within a set gets such a path, and few ever do.
package lazy

import (
	"sync"

	"github.com/isoform-tf/isoform/attr"
)

// value passes for an attr.Value only to be handed to a path, which calls [Force].
type value struct {
	attr.Value
	once    sync.Once
	convert func() attr.Value
}

// Value returns a stand-in for the result of convert.
func Value(convert func() attr.Value) attr.Value { return &value{convert: convert} }

// Force returns v, or the value that it stands for.
func Force(v attr.Value) attr.Value {
	l, ok := v.(*value)
	if !ok {
		return v
	}
	l.once.Do(func() { l.Value = l.convert() })
	return l.Value
}
