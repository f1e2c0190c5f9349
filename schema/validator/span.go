package validator

import (
	"fmt"
	"math"
)

// Unlimited is the upper bound of a [Length] or [Size] that has none.
const Unlimited = math.MaxInt

// span is the bounds of a count.
type span struct{ least, most int }

func (s span) fault() string {
	if s.least < 0 || s.least > s.most {
		return fmt.Sprintf("has a validator whose bounds are %d and %d. Give 0 or more first, then the larger.", s.least, s.most)
	}
	return ""
}

func (s span) describe(unit string) description {
	bound, last := fmt.Sprintf("from %d to", s.least), s.most
	switch {
	case s.least == s.most:
		bound = "exactly"
	case s.most == Unlimited:
		bound, last = "at least", s.least
	case s.least == 0:
		bound = "at most"
	}
	if last != 1 {
		unit += "s"
	}
	return description{text: fmt.Sprintf("must have %s %d %s", bound, last, unit)}
}
