package lifecycle_test

import (
	"math/rand/v2"
	"slices"

	"github.com/isoform-tf/isoform/e2e/lifecycle/trial"
)

// random makes the schema and the configurations of one life.
type random struct{ *rand.Rand }

func (r random) oneIn(n int) bool { return r.IntN(n) == 0 }

func pick[T any](r random, from ...T) T { return from[r.IntN(len(from))] }

// place is what the frameworks allow a field, given its ancestors. Nothing else is left out.
type place struct {
	// depth is how many more levels of objects there may be.
	depth int
	// mode is the one that the parent imposes, if it is computed or write-only.
	mode                                         trial.Mode
	inAttribute, inCollection, inSet, inComputed bool
}

func (p place) allowsMode(mode trial.Mode) bool {
	return mode != trial.WriteOnly || !p.inSet && !p.inComputed
}

func (p place) allowsKind(kind trial.Kind, mode trial.Mode) bool {
	switch kind {
	case trial.Dynamic:
		return !p.inCollection
	case trial.Set:
		return mode != trial.WriteOnly
	}
	return true
}

// inside returns the place of the fields of s.
func (p place) inside(s *trial.Shape) place {
	p.depth--
	if s.Mode == trial.Computed || s.Mode == trial.WriteOnly {
		p.mode = s.Mode
	}
	p.inAttribute = p.inAttribute || !s.Block
	p.inCollection = p.inCollection || s.Kind != trial.Object
	p.inSet = p.inSet || s.Kind == trial.Set
	p.inComputed = p.inComputed || s.Mode.IsComputed()
	return p
}

// A repeat in these lists makes a choice likelier.
var (
	modes = []trial.Mode{
		trial.Required, trial.Required, trial.Required, trial.Optional, trial.Optional, trial.Optional, trial.Optional,
		trial.Either, trial.Either, trial.Either, trial.Computed, trial.WriteOnly,
	}
	stringKinds = []trial.Kind{trial.String, trial.String, trial.String, trial.String, trial.Folded, trial.Lossy}
	plainKinds  = slices.Concat(stringKinds, stringKinds, []trial.Kind{trial.Int, trial.Int, trial.Float, trial.Dynamic, trial.List, trial.Set, trial.Map})
	nestedKinds = []trial.Kind{trial.Set, trial.Set, trial.Set, trial.Set, trial.List, trial.Map, trial.Object}
)

// schema is small, so that each of its few modifiers decides some steps alone.
func (r random) schema() *trial.Shape {
	root := place{depth: pick(r, 1, 1, 1, 1, 2, 2, 2, 3)}
	fields := []*trial.Shape{r.field("a", root, true), {Name: trial.Etag, Kind: trial.String, Mode: trial.Computed}}
	if !r.oneIn(3) {
		fields = append(fields, r.field("b", root, r.oneIn(5)))
	}
	return &trial.Shape{Kind: trial.Object, Fields: fields}
}

func (r random) field(name string, at place, nested bool) *trial.Shape {
	s := &trial.Shape{Name: name, Mode: at.mode}
	for s.Mode == "" || !at.allowsMode(s.Mode) {
		s.Mode = pick(r, modes...)
	}
	kinds := plainKinds
	if nested {
		kinds = nestedKinds
	}
	for s.Kind == "" || !at.allowsKind(s.Kind, s.Mode) {
		s.Kind = pick(r, kinds...)
	}
	if nested {
		r.nest(s, at)
	} else if slices.Contains(nestedKinds, s.Kind) {
		s.Elem = &trial.Shape{Kind: pick(r, stringKinds...)}
	}
	r.addOptions(s)
	return s
}

// nest makes s a nested attribute or a block.
func (r random) nest(s *trial.Shape, at place) {
	mayBeBlock := !at.inAttribute && s.Kind != trial.Map
	if s.Block = mayBeBlock && r.oneIn(3); s.Block {
		s.Mode = trial.Optional
	}
	object, inside := s, at.inside(s)
	if s.Kind != trial.Object {
		s.Elem = &trial.Shape{Kind: trial.Object}
		object = s.Elem
		if r.oneIn(20) {
			object.Replace = trial.Always
		}
	}
	for _, name := range []string{"p", "q", "r", "s"}[:pick(r, 1, 2, 2, 3, 3, 4)] {
		f := r.field(name, inside, inside.depth > 0 && r.oneIn(3))
		object.Fields = append(object.Fields, f)
		if singleBlock := s.Block && object == s; singleBlock && f.Mode == trial.Required {
			s.Mode = trial.Required
		}
	}
}

func (r random) addOptions(s *trial.Shape) {
	if s.Mode == trial.Either && r.oneIn(3) {
		s.Default = r.present(s)
	}
	s.UseState = s.Mode.IsComputed() && !r.oneIn(3)
	// On a parent, the modifier drowns out those of its children.
	if r.oneIn(4) && (!s.IsNested() || r.oneIn(3)) {
		s.Replace = pick(r, trial.Always, trial.Always, trial.Always, trial.IfConfigured)
	}
	canBeEmpty := !s.Block && (s.Kind.IsString() || s.Elem != nil)
	s.NullIsEmpty = canBeEmpty && s.Mode == trial.Optional && r.oneIn(6)
}
