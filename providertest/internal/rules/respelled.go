package rules

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// Respelled returns held, with those of its attributes taken from imported that differ only in
// spelling. The provider decides that: planned is its plan from imported towards config.
//
// A plan can speak only for what is configured, since it keeps any computed value. So with
//
//	held      [{ name = "A", id = 1 }, { name = "B", id = 2 }]
//	imported  [{ name = "b", id = 2 }, { name = "a", id = 1 }]
//
// the plan must keep the imported names, and the ids must be the same, in any order.
func Respelled(o *shape.Object, config, held, imported, planned cty.Value) cty.Value {
	if held.IsNull() {
		return held
	}
	values, chosen := held.AsValueMap(), providersChoice(o, config)
	for _, f := range o.Fields {
		// An object of nulls may stand in for none, to let a later plan keep it.
		if mayStandIn := f.Optional && f.Nesting == shape.Single; chosen[f] && !mayStandIn {
			continue
		}
		was, wasChosen := chosen.split(f, held)
		is, isChosen := chosen.split(f, imported)
		willBe, _ := chosen.split(f, planned)
		if !Same(was, is) && Same(is, willBe) && maps.Equal(wasChosen, isChosen) {
			values[f.Name] = imported.GetAttr(f.Name)
		}
	}
	return cty.ObjectVal(values)
}

// choice holds the fields whose values the provider chooses.
type choice map[*shape.Field]bool

// providersChoice finds the computed fields that config sets nowhere, and all that they hold.
func providersChoice(o *shape.Object, config cty.Value) choice {
	set, chosen := map[*shape.Field]bool{}, choice{}
	o.Transform(config, func(f *shape.Field, _ cty.Path, value cty.Value) cty.Value {
		set[f] = set[f] || !value.IsNull()
		return value
	})
	var visit func(o *shape.Object, inChosen bool)
	visit = func(o *shape.Object, inChosen bool) {
		for _, f := range o.Fields {
			if chosen[f] = inChosen || f.Computed && !set[f]; f.Nested != nil {
				visit(f.Nested, chosen[f])
			}
		}
	}
	visit(o, false)
	return chosen
}

type leaf struct {
	field *shape.Field
	value string
}

// split returns a field of object without the leaves that the provider chose, and a count of those.
func (c choice) split(of *shape.Field, object cty.Value) (cty.Value, map[leaf]int) {
	chosen := map[leaf]int{}
	alone := shape.Object{Fields: []*shape.Field{of}}
	rest := alone.Transform(object, func(f *shape.Field, _ cty.Path, value cty.Value) cty.Value {
		if !c[f] || f.Nested != nil || value.IsNull() {
			return value
		}
		chosen[leaf{f, render.Value(value)}]++
		return cty.NullVal(value.Type())
	})
	return rest.GetAttr(of.Name), chosen
}
