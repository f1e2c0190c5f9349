package path

import (
	"fmt"
	"slices"
	"strings"
)

// appendAll and appendNew return the items themselves when there is nowhere to store them.
func appendAll[S ~[]E, E any](s *S, items []E) S {
	if s == nil {
		return items
	}
	*s = append(*s, items...)
	return *s
}

func appendNew[S ~[]E, E interface{ Equal(E) bool }](s *S, items []E) S {
	if s == nil {
		return items
	}
	for _, item := range items {
		if !slices.ContainsFunc(*s, item.Equal) {
			*s = append(*s, item)
		}
	}
	return *s
}

func splitFirst[S ~[]E, E any](s S) (first E, rest S) {
	if len(s) == 0 {
		return first, s
	}
	return s[0], slices.Clone(s[1:])
}

func splitLast[S ~[]E, E any](s S) (last E, rest S) {
	if len(s) == 0 {
		return last, S{}
	}
	return s[len(s)-1], slices.Clone(s[:len(s)-1])
}

// dotted joins steps. Those that are not written in brackets need a dot before them.
func dotted[E fmt.Stringer](steps []E) string {
	var b strings.Builder
	for i, step := range steps {
		switch fmt.Stringer(step).(type) {
		case PathStepAttributeName, ExpressionStepAttributeNameExact, ExpressionStepParent:
			if i > 0 {
				b.WriteByte('.')
			}
		}
		b.WriteString(step.String())
	}
	return b.String()
}

func bracket[E fmt.Stringer](items []E) string {
	texts := make([]string, 0, len(items))
	for _, item := range items {
		if text := item.String(); text != "" {
			texts = append(texts, text)
		}
	}
	return "[" + strings.Join(texts, ",") + "]"
}
