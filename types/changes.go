package types

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Changes says what an Update must do to the elements of a collection. Removed is in the
// order of the prior elements, and the others in that of the planned ones.
type Changes[T any] struct {
	// Added has the planned elements whose key no prior element has.
	Added []T
	// Changed has the elements that kept their key, and differ in something else.
	Changed []Change[T]
	// Removed has the prior elements whose key no planned element has.
	Removed []T
}

// Change is one element before and after. Prior has what the API computed, such as its id.
type Change[T any] struct{ Prior, Planned T }

// ChangesFrom compares a planned list of structs with the prior one, element by element:
//
//	changes, err := plan.Labels.ChangesFrom(state.Labels)
//
// Elements are paired by the fields that are tagged schema:"key", wherever they stand. With a
// hand-written schema, pass the names in its Key. It is an error if there is no key.
//
// Fields are compared by meaning, as far as their Go types tell it: make a field a [Semantic]
// if it has a rule, since one that is set on the attribute is not seen here. It is meant for
// Update, where an unknown is for the provider to fill in. So an unknown field is no change,
// and an unknown list has none. A null list counts as empty.
func (v ListOf[T]) ChangesFrom(prior ListOf[T], key ...string) (Changes[T], error) {
	return v.changesFrom(prior.typed, key)
}

// ChangesFrom is like [ListOf.ChangesFrom]. For elements without a key, use [SetOf.Difference].
func (s SetOf[T]) ChangesFrom(prior SetOf[T], key ...string) (Changes[T], error) {
	return s.changesFrom(prior.typed, key)
}

func (v typed[T, S]) changesFrom(prior typed[T, S], names []string) (changes Changes[T], _ error) {
	elem := v.itemNode()
	key, err := keyFields(bind.CodecFor(reflect.TypeFor[T]()), elem, names)
	if err != nil || v.IsUnknown() {
		return changes, err
	}
	for _, side := range []typed[T, S]{v, prior} {
		if _, err := side.ToTerraformValue(context.Background()); err != nil {
			return changes, fmt.Errorf("the elements cannot be compared: %w", err)
		}
	}
	planned, stored := v.raws(), prior.raws()
	unchanged := byMeaning().With(func(n *tree.Node, part tftypes.Value) bool {
		// An element whose key is unknown, or that is unknown as a whole, is a new one.
		return n != elem && !slices.Contains(key, n) && equality.Unknowns(n, part)
	})
	pairs := unchanged.PairByFields(key, stored, planned)

	for i, partner := range pairs.Right {
		switch {
		case partner == equality.None:
			changes.Added = append(changes.Added, v.item(i))
		case !unchanged.Holds(elem, planned[i], stored[partner]):
			changes.Changed = append(changes.Changed, Change[T]{Prior: prior.item(partner), Planned: v.item(i)})
		}
	}
	for i, partner := range pairs.Left {
		if partner == equality.None {
			changes.Removed = append(changes.Removed, prior.item(i))
		}
	}
	return changes, nil
}

// keyOption finds key in a schema tag, in all the spellings that schema.For accepts.
var keyOption = regexp.MustCompile(`(?i)(^|[\s",;])schema\s*:\s*"([^"]*[\s,;])?key[\s,;"]`)

// keyFields returns the named fields of elem, or else those that its struct tags as the key.
func keyFields(c *bind.Codec, elem *tree.Node, names []string) (key []*tree.Node, _ error) {
	element := bind.TypeName(c.Type)
	for c.Form == bind.Pointer || c.Form == bind.Boxed && c.Holds == tfvalue.Object {
		c = c.Elem
	}
	switch {
	case elem.Kind != tfvalue.Object:
		return nil, fmt.Errorf("%s is not a struct with tfsdk tags, so it has no key; use SetOf.Difference", element)
	case c.Err != nil:
		return nil, c.Err
	}
	if len(names) == 0 {
		for _, f := range c.Fields {
			if keyOption.MatchString(string(f.Tag)) {
				names = append(names, f.Name)
			}
		}
	}
	for _, name := range names {
		field := elem.Entry(name)
		if field == nil {
			return nil, fmt.Errorf("%s has no field for the key %q; pass the name in a tfsdk tag", element, name)
		}
		key = append(key, field)
	}
	if key == nil {
		return nil, fmt.Errorf(`%s has no key; tag the fields that identify an element schema:"key", or pass their names to ChangesFrom`, element)
	}
	return key, nil
}
