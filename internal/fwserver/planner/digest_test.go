package planner_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/path"
)

// withDigest adds a field that the API computes from one of the others, or from a part of one.
// It has UseStateUnlessChanged, so a digest that is kept wrongly gives an inconsistent result.
func withDigest(r *rand.Rand, fields []*shape) []*shape {
	digest := &shape{kind: "text", mode: "computed"}
	for choices := fields; ; {
		f := pick(r, choices...)
		if f.in("write-only") || f.input != nil {
			break
		}
		if digest.input = append(digest.input, f); !f.isNested() || r.IntN(4) == 0 {
			break
		}
		if choices = f.fields; f.elem != nil {
			choices = f.elem.fields
		}
	}
	if digest.input == nil {
		return fields
	}
	return append(fields, digest)
}

// inputPath matches the input of a digest, in every element on the way to it.
func (s *shape) inputPath() path.Expression {
	e := path.MatchRelative().AtParent()
	for i, f := range s.input {
		switch e = e.AtName(f.name); {
		case i == len(s.input)-1:
		case f.is("list", "bag"):
			e = e.AtAnyListIndex()
		case f.is("set"):
			e = e.AtAnySetValue()
		case f.is("map"):
			e = e.AtAnyMapKey()
		}
	}
	return e
}

// digestOf returns the value of a digest among its siblings.
func (s *shape) digestOf(siblings map[string]tftypes.Value) tftypes.Value {
	first := s.input[0]
	meanings := first.meaningsIn(siblings[first.name], s.input[1:])
	slices.Sort(meanings)
	return tftypes.NewValue(tftypes.String, fmt.Sprint("digest of ", meanings))
}

// meaningsIn lists what the leaves of v mean, however they are spelled. Where way is not
// empty, it follows only those fields.
func (s *shape) meaningsIn(v tftypes.Value, way []*shape) (meanings []string) {
	switch {
	case v.IsNull() || s.in("write-only") || s.input != nil:
	case s.is("one") && len(way) > 0:
		return way[0].meaningsIn(as[map[string]tftypes.Value](v)[way[0].name], way[1:])
	case s.is("one"):
		for _, f := range s.fields {
			meanings = append(meanings, f.meaningsIn(as[map[string]tftypes.Value](v)[f.name], nil)...)
		}
	case s.is("map"):
		for key, entry := range as[map[string]tftypes.Value](v) {
			if key != addedKey {
				meanings = append(meanings, s.elem.meaningsIn(entry, way)...)
			}
		}
	case s.elem != nil:
		for _, item := range as[[]tftypes.Value](v) {
			meanings = append(meanings, s.elem.meaningsIn(item, way)...)
		}
	case s.nullIsEmpty && s.otherEmptyForm(v).IsNull():
	case s.isString() && s.meaningOf(v) < 0: // the API has made it up
		return []string{as[string](v)}
	default:
		return []string{fmt.Sprint(s.meaningOf(v))}
	}
	return meanings
}
