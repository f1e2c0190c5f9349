package validator

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/path"
)

// ConflictsWith refuses a configuration that sets this value and any of the others.
//
// Here and in the other relations, an expression starts at the root or is
// relative to this value, as in path.MatchRelative().AtParent().AtName("b").
// It may match this value too, so that a group of attributes can share one validator.
func ConflictsWith(others ...path.Expression) AnyKind {
	return relation("value cannot be set together with", others, func(s *survey, resp *Response) {
		if s.selfSet && len(s.set) > 1 {
			resp.Diagnostics.AddAttributeError(s.self, badCombination, fmt.Sprintf(
				"%s cannot be set together with %s. Remove one side.", name(s.self.Expression()), listPaths(s.set[1:])))
		}
	})
}

// AlsoRequires refuses a configuration that sets this value but not all of the others.
func AlsoRequires(others ...path.Expression) AnyKind {
	return relation("value can only be set together with", others, func(s *survey, resp *Response) {
		if s.selfSet && len(s.unset) > 0 {
			resp.Diagnostics.AddAttributeError(s.self, badCombination, fmt.Sprintf(
				"%s is set, so %s must be set too.", name(s.self.Expression()), listPlaces(s.unsetPlaces())))
		}
	})
}

// ExactlyOneOf demands exactly one of this value and the others. Every member
// of a group words its error alike, so the user sees it once.
func ExactlyOneOf(others ...path.Expression) AnyKind {
	return relation("exactly"+ofThisValueAnd, others, func(s *survey, resp *Response) {
		if len(s.set) < 2 {
			s.demandOne("exactly", resp)
			return
		}
		first := slices.MinFunc(s.set, func(a, b path.Path) int { return strings.Compare(a.String(), b.String()) })
		resp.Diagnostics.AddAttributeError(first, badCombination, fmt.Sprintf(
			"Only one of these may be set: %s. Remove the others.", listPaths(s.set)))
	})
}

// AtLeastOneOf demands one or more of this value and the others. Without others
// it makes a block required.
func AtLeastOneOf(others ...path.Expression) AnyKind {
	return relation("at least"+ofThisValueAnd, others, func(s *survey, resp *Response) {
		s.demandOne("at least", resp)
	})
}

const ofThisValueAnd = " one must be set of this value and"

func relation(requirement string, others []path.Expression, judge func(*survey, *Response)) AnyKind {
	members := sync.OnceValue(func() []member { return newMembers(others) })
	return relationCheck{requirement, others, anyCheck{func(ctx context.Context, req Request[attr.Value], resp *Response) {
		if s, ok := takeSurvey(ctx, req, members(), resp); ok {
			judge(&s, resp)
		}
	}}}
}

// relationCheck builds its description on demand: a large group would pay for it at every start.
type relationCheck struct {
	requirement string
	others      []path.Expression
	anyCheck
}

func (c relationCheck) Description(context.Context) string {
	return fmt.Sprintf("%s %s", c.requirement, path.Expressions(c.others))
}

func (c relationCheck) MarkdownDescription(context.Context) string {
	var names []string
	for _, m := range newMembers(c.others) {
		names = append(names, cmp.Or(m.name, m.String()))
	}
	if len(names) > 0 {
		return c.requirement + " " + fwschema.CodeSpans(names)
	}
	if strings.HasSuffix(c.requirement, ofThisValueAnd) {
		return "value must be set"
	}
	return ""
}

func (s *survey) demandOne(howMany string, resp *Response) {
	if len(s.set) > 0 || s.unknown {
		return
	}
	detail := name(s.self.Expression()) + " must be set."
	if others := s.unsetPlaces(); len(others) > 0 {
		detail = fmt.Sprintf("Set %s one of these: %s.", howMany, listPlaces(append(others, s.self.Expression())))
	}
	// What is absent has no line in the configuration, so point at what should hold it.
	if parent := s.self.ParentPath(); parent.Equal(path.Empty()) {
		resp.Diagnostics.AddError(badCombination, detail)
	} else {
		resp.Diagnostics.AddAttributeError(parent, badCombination, detail)
	}
}

func listPaths(paths []path.Path) string {
	places := make([]path.Expression, len(paths))
	for i, p := range paths {
		places[i] = p.Expression()
	}
	return listPlaces(places)
}

// listPlaces names places in a fixed order, and only so many as can be read.
func listPlaces(places []path.Expression) string {
	const readable = 20
	names := make([]string, len(places))
	for i, e := range places {
		names[i] = name(e)
	}
	slices.Sort(names)
	return list(slices.Compact(names), readable)
}
