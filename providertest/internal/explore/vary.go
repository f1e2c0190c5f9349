package explore

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// An edit is a way to vary a value. They are tried in this order, so that a small budget reaches every attribute.
type edit int

const (
	change edit = iota
	leaveOut
	makeEmpty
	reorder
	shrink
	grow
	recase
	addFraction
	keep      // only with variation.unknown
	changeAll // to another example, for attributes that must change together
)

var editNames = [...]string{
	change: "changed", leaveOut: "left out", makeEmpty: "empty", reorder: "reordered", shrink: "shrunk", grow: "grown",
	recase: "in another case", addFraction: "given a fraction", changeAll: "changed",
}

// A variation is an example with another value in one slot.
type variation struct {
	edit       edit
	slot       slot
	old, value cty.Value
	// ordinal tells apart the edits of one kind in one slot. Variations that agree in it, in the
	// edit and in the slot's pattern are alternatives: the first that is accepted stands for all.
	ordinal int
	// unknown makes the slot unknown at plan. fromStart creates the object so, rather than editing it.
	unknown, fromStart bool
	// borrowed is set if the slot has grown by an element of another example, which one of its own may imply.
	borrowed bool
}

func (v variation) String() string {
	text := cmp.Or(v.slot.shown(), "every argument") + " "
	if v.unknown {
		text += "unknown at plan"
	} else {
		text += editNames[v.edit]
	}
	if v.fromStart {
		text += ", from the start"
	}
	return text
}

// mayPlanNothing reports whether a provider is free to take the edit for a mere respelling.
func (v variation) mayPlanNothing() bool {
	if v.edit == addFraction {
		old, _ := v.old.AsBigFloat().Float32()
		value, _ := v.value.AsBigFloat().Float32()
		return old == value
	}
	return v.borrowed || v.edit == makeEmpty && !v.clears() || v.edit == reorder || v.edit == recase
}

// clears reports whether the edit empties a value that nothing else can supply. To empty a
// computed one, or an object with defaults, may only hand the choice to the provider.
func (v variation) clears() bool {
	return v.edit == makeEmpty && !blank(v.old) && !v.slot.computed() && !v.slot.block && !v.slot.isObject()
}

// mostDonations bounds how many values of other examples one slot takes.
const mostDonations = 3

// A varier derives variations from one written configuration.
type varier struct {
	refs *references
	// own and donated hold the values of this configuration and of the others, by pattern.
	own, donated map[string][]placed
	found        []variation
}

type placed struct {
	at    string
	value cty.Value
}

// variations returns all that is worth trying on base. Donors are other configurations of the same type.
func variations(root slot, base cty.Value, donors []cty.Value, refs *references, skipped []string) []variation {
	g := varier{refs: refs, own: byPattern(root, base), donated: byPattern(root, donors...)}
	root.walk(base, func(s slot, v cty.Value) bool {
		switch {
		case s.name == "":
			return true
		case s.readOnly || withinAny(s.name, skipped):
			return false
		case s.name == "id" && s.computed() && v.IsNull(): // SDKv2 declares it optional, though it is not.
			return false
		case s.name == timeouts && s.holdsObjects():
			g.leaveOut(s, v)
			return false
		}
		g.vary(s, v)
		return editable(v)
	})
	// Taking all of another example would also vary what is to be skipped.
	if len(skipped) == 0 {
		for i, donor := range g.donations(root, base) {
			g.add(changeAll, root, base, donor, i)
		}
	}
	slices.SortStableFunc(g.found, func(a, b variation) int { return cmp.Compare(a.edit, b.edit) })
	return g.found
}

// timeouts is the conventional name for how long operations may take. No API stores that.
const timeouts = "timeouts"

func byPattern(root slot, configurations ...cty.Value) map[string][]placed {
	values := map[string][]placed{}
	for _, configuration := range configurations {
		root.walk(configuration, func(s slot, v cty.Value) bool {
			if !v.IsNull() && v.IsWhollyKnown() {
				values[s.pattern] = append(values[s.pattern], placed{s.at, v})
			}
			return editable(v)
		})
	}
	return values
}

func (g *varier) add(e edit, s slot, old, value cty.Value, ordinal int) {
	if value.RawEquals(old) && e != keep {
		return
	}
	v := variation{edit: e, slot: s, old: old, value: value, ordinal: ordinal, unknown: e == keep}
	g.found = append(g.found, v)
	// Create has code of its own, and a respelling that plans nothing reaches the API in no other way.
	switch v.fromStart = true; e {
	case leaveOut, makeEmpty, reorder, recase, addFraction:
		g.found = append(g.found, v)
	case keep:
		if s.field != nil && s.pattern == s.field.Name {
			g.found = append(g.found, v)
		}
	}
}

func (g *varier) vary(s slot, v cty.Value) {
	for i, donated := range g.donations(s, v) {
		g.add(change, s, v, donated, i)
	}
	g.leaveOut(s, v)
	if value, ok := emptyValue(s); ok {
		g.add(makeEmpty, s, v, value, 0)
	}
	if v.IsNull() {
		return
	}
	if s.canBeUnknown() {
		g.add(keep, s, v, v, 0)
	}
	switch ty := v.Type(); {
	case ty.IsPrimitiveType():
		g.varyPrimitive(s, v)
	case ty.IsTupleType() && !s.ty.IsTupleType():
		g.varySequence(s, v)
	case ty.IsObjectType() && !s.isObject():
		g.varyMap(s, v)
	}
}

// canBeUnknown is false for a single block: only a dynamic block makes blocks unknown, and only all at once.
func (s slot) canBeUnknown() bool {
	return !s.block || s.field != nil && (s.field.Nesting == shape.List || s.field.Nesting == shape.Set)
}

func (g *varier) leaveOut(s slot, v cty.Value) {
	if s.optional() && !v.IsNull() {
		g.add(leaveOut, s, v, absent, 0)
	}
}

// donations returns the other values that the slot has in other examples, those from the very same place first.
func (g *varier) donations(s slot, v cty.Value) []cty.Value {
	var values []cty.Value
	for _, samePlace := range []bool{true, false} {
		for _, d := range g.donated[s.pattern] {
			known := d.value.RawEquals(v) || slices.ContainsFunc(values, d.value.RawEquals)
			if (d.at == s.at) == samePlace && !known && !g.wouldRepeat(s, d.value) {
				values = append(values, d.value)
			}
		}
	}
	return values[:min(len(values), mostDonations)]
}

// wouldRepeat reports whether a value in the slot would give two elements what may be
// their name. An API is apt to merge the two, and nobody writes that on purpose.
func (g *varier) wouldRepeat(s slot, v cty.Value) bool {
	if s.optional() {
		return false
	}
	return slices.ContainsFunc(g.own[s.pattern], func(other placed) bool {
		return other.at != s.at && strings.EqualFold(render.Value(nameLike(s, other.value)), render.Value(nameLike(s, v)))
	})
}

// nameLike returns the required strings of an object, if it has any, and otherwise v.
func nameLike(s slot, v cty.Value) cty.Value {
	var names []cty.Value
	if s.declaresFields() {
		for key, member := range s.children(v) {
			if child := s.child(key); child.required() && child.ty == cty.String {
				names = append(names, member)
			}
		}
	}
	if len(names) == 0 {
		return v
	}
	return cty.TupleVal(names)
}

// emptyValue returns what an author might write in place of null.
func emptyValue(s slot) (cty.Value, bool) {
	needsContent := s.nested != nil && leastContent(s.nested).LengthInt() > 0
	switch {
	case s.field == nil:
		return absent, false
	case s.declaresFields():
		return cty.EmptyObjectVal, !needsContent
	case s.block: // SDKv2 writes a single block as a list of at most one.
		return cty.TupleVal([]cty.Value{cty.EmptyObjectVal}), s.field.MaxItems == 1 && !needsContent
	case s.ty.IsMapType():
		return cty.EmptyObjectVal, true
	case s.ty.IsCollectionType():
		return cty.EmptyTupleVal, true
	case s.ty == cty.String:
		return cty.StringVal(""), s.optional()
	case s.ty == cty.Number:
		return cty.Zero, s.optional()
	default:
		return cty.False, s.ty == cty.Bool && s.optional()
	}
}

func (g *varier) varyPrimitive(s slot, v cty.Value) {
	if invented, ok := g.invent(s, v); ok {
		g.add(change, s, v, invented, 0) // for want of an example's value that is accepted
	}
	switch v.Type() {
	case cty.String:
		g.add(recase, s, v, cty.StringVal(otherCase(v.AsString())), 0)
	case cty.Number:
		g.add(addFraction, s, v, withFraction(v), 0)
	}
}

func (g *varier) varySequence(s slot, v cty.Value) {
	elements := v.AsValueSlice()
	if n := len(elements); n > 1 {
		if reversed := slices.Clone(elements); !s.ty.IsSetType() {
			slices.Reverse(reversed)
			g.add(reorder, s, v, cty.TupleVal(reversed), 0)
		}
		g.add(shrink, s, v, cty.TupleVal(elements[1:]), 0)
		g.add(shrink, s, v, cty.TupleVal(elements[:n-1]), 1)
	}
	next := s.child(cty.NumberIntVal(int64(len(elements))))
	with := func(element cty.Value) cty.Value { return cty.TupleVal(append(slices.Clone(elements), element)) }
	if donated := g.donations(next, absent); len(donated) > 0 {
		g.found = append(g.found, variation{edit: grow, slot: s, old: v, value: with(donated[0]), borrowed: true})
	}
	if len(elements) > 0 {
		for _, element := range g.inventLike(next, elements[len(elements)-1]) {
			g.add(grow, s, v, with(element), 0)
		}
	}
}

func (g *varier) varyMap(s slot, v cty.Value) {
	members := v.AsValueMap()
	with := func(key string, value cty.Value) cty.Value {
		grown := map[string]cty.Value{key: value}
		maps.Copy(grown, members)
		return cty.ObjectVal(grown)
	}
	for _, d := range g.donated[s.pattern] {
		for key, value := range s.children(d.value) {
			if key.Type() == cty.String && editable(d.value) {
				g.add(grow, s, v, with(key.AsString(), value), 0)
			}
		}
	}
	if len(members) == 0 {
		return
	}
	keys := slices.Sorted(maps.Keys(members))
	first, last := keys[0], keys[len(keys)-1]
	if !g.refs.occurIn(cty.StringVal(last)) {
		g.add(grow, s, v, with(nextString(last), members[last]), 0)
	}

	rest := maps.Clone(members)
	if delete(rest, first); len(rest) > 0 {
		g.add(shrink, s, v, cty.ObjectVal(rest), 0)
	}
	rest[otherCase(first)] = members[first]
	g.add(recase, s, v, cty.ObjectVal(rest), 0)
}

// identity tells the variation from all others, in any example.
func (v variation) identity() string {
	return v.slot.pattern + " " + render.Value(cty.TupleVal([]cty.Value{v.old, v.value, cty.BoolVal(v.unknown), cty.BoolVal(v.fromStart)}))
}
