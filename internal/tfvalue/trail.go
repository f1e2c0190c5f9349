package tfvalue

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/lazy"
	"github.com/isoform-tf/isoform/path"
)

// Step leads from a value to one of its children. It is cheaper to make than a
// step of a [path.Path], which holds a set element in converted form.
type Step struct {
	from      Kind
	sensitive bool
	index     int
	name      string
	element   *tftypes.Value
	typ       attr.Type
}

// Name is the step to an attribute of an object.
func Name(name string) Step { return Step{from: Object, name: name} }

// Key is the step to an element of a map.
func Key(key string) Step { return Step{from: Map, name: key} }

// Index is the step to an element of a list or tuple.
func Index(i int) Step { return Step{from: List, index: i} }

// Member is the step to an element of a set. The path's text does not show a
// sensitive one.
func Member(element *tftypes.Value, typ attr.Type, sensitive bool) Step {
	return Step{from: Set, element: element, typ: typ, sensitive: sensitive}
}

// From returns the path that the step leads to from p.
func (s Step) From(ctx context.Context, p path.Path) path.Path {
	switch s.from {
	case Object:
		return p.AtName(s.name)
	case Map:
		return p.AtMapKey(s.name)
	case List:
		return p.AtListIndex(s.index)
	default:
		typ, raw := s.typ, *s.element
		element := lazy.Value(func() attr.Value {
			element, err := typ.ValueFromTerraform(ctx, raw)
			if err != nil { // the caller is on its way to report that very fault
				return typ.ValueType(ctx)
			}
			return element
		})
		if s.sensitive {
			return p.AtSensitiveSetValue(element)
		}
		return p.AtSetValue(element)
	}
}

// Trail follows a walk through a value, and builds a path only when asked.
type Trail struct {
	// Start is where the walk began.
	Start path.Path

	steps []Step
	paths []path.Path // of the first steps
}

// Push descends by one step.
func (t *Trail) Push(s Step) { t.steps = append(t.steps, s) }

// Pop undoes the last Push.
func (t *Trail) Pop() {
	t.steps = t.steps[:len(t.steps)-1]
	t.paths = t.paths[:min(len(t.paths), len(t.steps))]
}

// Path returns the current position.
func (t *Trail) Path(ctx context.Context) path.Path {
	p := t.Start
	if len(t.paths) > 0 {
		p = t.paths[len(t.paths)-1]
	}
	for _, s := range t.steps[len(t.paths):] {
		p = s.From(ctx, p)
		t.paths = append(t.paths, p)
	}
	return p
}

// Place names p as the subject of a sentence.
func Place(p path.Path) string {
	if text := p.String(); text != "" {
		return text
	}
	return "The value"
}
