package planner_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// shape is a random attribute, block or element.
type shape struct {
	name string
	// kind is that of a leaf, or "one" for an object, "list", "bag" for an Unordered list, "set" or "map".
	kind string
	// mode is "required", "optional", "either" for optional and computed, "computed" or "write-only".
	mode      string
	byDefault *setting
	elem      *shape
	fields    []*shape
	// input is the way from a digest's object to what the digest follows from.
	input []*shape

	block, useState, nullIsEmpty bool
	replaces                     bool
	keyed                        bool // by the element's first field
	semanticKeys, serverKeys     bool
	optionalBlock                bool
}

func (s *shape) is(kinds ...string) bool { return slices.Contains(kinds, s.kind) }
func (s *shape) in(modes ...string) bool { return slices.Contains(modes, s.mode) }
func (s *shape) isNested() bool          { return s.is("one") || s.elem != nil && s.elem.is("one") }

// isUnordered leaves out a list with a write-only value, which a provider finds by its index.
func (s *shape) isUnordered() bool { return s.is("set") || s.is("bag") && !s.hasWriteOnly() }

func (s *shape) hasWriteOnly() bool {
	return s.in("write-only") || s.elem != nil && s.elem.hasWriteOnly() || slices.ContainsFunc(s.fields, (*shape).hasWriteOnly)
}

func (s *shape) String() string {
	words := []string{
		s.mode, only(!s.is("one"), s.kind), only(s.block, "block"), only(s.optionalBlock, "Optional"), only(s.keyed, "keyed"),
		only(s.useState, "UseStateForUnknown"), only(s.replaces, "RequiresReplace"), only(s.nullIsEmpty, "NullIsEmpty"),
		only(s.semanticKeys, "SemanticKeys"), only(s.serverKeys, "ServerKeys"),
	}
	if s.byDefault != nil {
		words = append(words, "default", speller{}.expression(s, s.byDefault))
	}
	if s.input != nil {
		words = append(words, "UseStateUnlessChanged", s.inputPath().String())
	}
	if s.elem != nil {
		words = append(words, "of", s.elem.String())
	}
	var fields []string
	for _, f := range s.fields {
		fields = append(fields, fmt.Sprint(f.name, ": ", f))
	}
	return oneLine(strings.Join(words, " ") + only(fields != nil, " {"+strings.Join(fields, ", ")+"}"))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func only[T any](condition bool, v T) (none T) {
	if condition {
		return v
	}
	return none
}

// surroundings say what a schema may have at some place. Nothing else is left out.
type surroundings struct {
	depth                                        int
	inAttribute, inCollection, inSet, inComputed bool
	digests                                      bool
}

func randomSchema(r *rand.Rand, at surroundings) *shape {
	fields := []*shape{randomNested(r, at), randomLeaf(r, at), {kind: "text", mode: "computed"}}
	if at.digests {
		fields = withDigest(r, fields)
	}
	return objectOf(fields)
}

func objectOf(fields []*shape) *shape {
	for i, f := range fields {
		f.name = string(rune('p' + i))
	}
	return &shape{kind: "one", fields: fields}
}

// randomString favours the plain kinds, since the rules differ little to the planner.
func randomString(r *rand.Rand) string {
	return pick(r, "text", "text", "fold", "custom", "subset", pick(r, stringKinds...), pick(r, stringKinds...))
}

func randomLeaf(r *rand.Rand, at surroundings) *shape {
	s := &shape{kind: randomString(r), mode: pick(r, "required", "required", "optional", "optional", "either", "either", "computed")}
	switch r.IntN(8) {
	case 0, 1:
		s.kind = pick(r, "number", "float", "int", "bool")
	case 2:
		s.kind, s.elem = pick(r, "list", "bag", "set", "map"), &shape{kind: s.kind}
	case 3:
		if !at.inCollection {
			s.kind = "dynamic"
		}
	}
	if mayBeWriteOnly := !at.inSet && !at.inComputed && s.elem == nil; mayBeWriteOnly && r.IntN(12) == 0 {
		s.mode = "write-only"
		return s
	}
	return withOptions(r, s)
}

func randomNested(r *rand.Rand, at surroundings) *shape {
	s := &shape{kind: pick(r, "one", "list", "bag", "set", "set", "map"), mode: pick(r, "required", "optional", "either")}
	if s.block = !at.inAttribute && !s.is("map") && r.IntN(2) == 0; s.block {
		s.mode = "optional"
	}
	inside := surroundings{
		depth: at.depth - 1, inAttribute: !s.block, inCollection: at.inCollection || !s.is("one"),
		inSet: at.inSet || s.is("set"), inComputed: at.inComputed || s.in("either"), digests: at.digests,
	}
	var fields []*shape
	if s.keyed = s.is("list", "bag", "set") && r.IntN(3) == 0; s.keyed {
		fields = append(fields, &shape{kind: randomString(r), mode: "required"})
	}
	for range 1 + r.IntN(3) {
		if inside.depth > 0 && r.IntN(2) == 0 {
			fields = append(fields, randomNested(r, inside))
		} else {
			fields = append(fields, randomLeaf(r, inside))
		}
	}
	if at.digests {
		fields = withDigest(r, fields)
	}
	if s.is("one") {
		s.fields = objectOf(fields).fields
	} else {
		s.elem = objectOf(fields)
	}
	if singleBlock := s.block && s.is("one"); singleBlock {
		s.optionalBlock = r.IntN(2) == 0
		if !s.optionalBlock && slices.ContainsFunc(fields, func(f *shape) bool { return f.in("required") }) {
			s.mode = "required"
		}
	}
	return withOptions(r, s)
}

func withOptions(r *rand.Rand, s *shape) *shape {
	hasEmptyForm := !s.block && !s.is("one", "dynamic")
	s.nullIsEmpty = hasEmptyForm && r.IntN(5) == 0
	s.semanticKeys = s.is("map") && r.IntN(2) == 0
	s.serverKeys = s.is("map") && r.IntN(2) == 0
	s.useState = s.in("either", "computed") && r.IntN(2) == 0
	if s.in("either") && r.IntN(3) == 0 {
		s.byDefault = s.editPresent(r, nil)
	}
	return s
}
