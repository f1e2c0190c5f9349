package render

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// Line is one difference.
type Line struct {
	Sign string // "+", "-" or "~"
	Path cty.Path
	Text string
}

func (l Line) String() string {
	if len(l.Path) == 0 {
		return l.Sign + " " + l.Text
	}
	return l.Sign + " " + Path(l.Path) + " = " + l.Text
}

// Diff lists the differences between two values, each at the deepest path that may be shown.
func Diff(before, after cty.Value) []Line {
	var d differ
	// An object that comes or goes as a whole reads better attribute by attribute.
	switch {
	case before.IsNull() && open(after) && after.Type().IsObjectType():
		d.elements(nil, cty.EmptyObjectVal, after)
	case after.IsNull() && open(before) && before.Type().IsObjectType():
		d.elements(nil, before, cty.EmptyObjectVal)
	default:
		d.compare(nil, before, after)
	}
	return d
}

type differ []Line

func (d *differ) add(sign string, at cty.Path, text string) { *d = append(*d, Line{sign, at, text}) }

func open(v cty.Value) bool { return !v.IsMarked() && shape.Present(v) && v.CanIterateElements() }

func (d *differ) compare(at cty.Path, before, after cty.Value) {
	switch {
	case before.IsNull() && after.IsNull(), before.RawEquals(after):
	case before.IsNull():
		d.add("+", at, Value(after))
	case after.IsNull():
		d.add("-", at, Value(before))
	case before.IsMarked() || after.IsMarked():
		// What is secret on one side may well be the same secret on the other.
		d.add("~", at, Value(before.Mark(shape.Sensitive)))
	case !open(before) || !open(after) || kind(before.Type()) != kind(after.Type()):
		d.replace(at, before, after)
	case before.Type().IsSetType():
		d.members("-", at, before.AsValueSlice(), after.AsValueSlice())
		d.members("+", at, after.AsValueSlice(), before.AsValueSlice())
	default:
		d.elements(at, before, after)
	}
}

func (d *differ) replace(at cty.Path, before, after cty.Value) {
	if before.ContainsMarked() || after.ContainsMarked() {
		before = before.Mark(shape.Sensitive)
		if after.IsKnown() {
			after = after.Mark(shape.Sensitive)
		}
	}
	text := Value(before) + " -> " + Value(after)
	if after.IsKnown() && kind(before.Type()) != kind(after.Type()) {
		text += " # " + kind(before.Type()) + " -> " + kind(after.Type())
	}
	d.add("~", at, text)
}

func (d *differ) members(sign string, at cty.Path, these, others []cty.Value) {
	for _, element := range these {
		if !slices.ContainsFunc(others, element.RawEquals) {
			d.add(sign, at, "element "+Value(element))
		}
	}
}

func (d *differ) elements(at cty.Path, before, after cty.Value) {
	object := before.Type().IsObjectType()
	path := func(key cty.Value) cty.Path {
		if object {
			return at.GetAttr(key.AsString())
		}
		return at.Index(key)
	}
	// A null attribute is as good as absent; a null element is not.
	for key, was := range before.Elements() {
		if is, ok := shape.Element(after, key); ok {
			d.compare(path(key), was, is)
		} else if !object || !was.IsNull() {
			d.add("-", path(key), Value(was))
		}
	}
	for key, is := range after.Elements() {
		if _, ok := shape.Element(before, key); !ok && (!object || !is.IsNull()) {
			d.add("+", path(key), Value(is))
		}
	}
}

func kind(ty cty.Type) string {
	switch {
	case ty.IsListType():
		return "list"
	case ty.IsSetType():
		return "set"
	case ty.IsMapType():
		return "map"
	default:
		return ty.FriendlyName()
	}
}
