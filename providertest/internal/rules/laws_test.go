package rules_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/rules"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

type generator struct{ *rand.Rand }

// schema has a field of each nesting. Sets hold only leaves, since an inner set with computed values never pairs.
func (g generator) schema(depth int, block bool) *shape.Object {
	fields := []*shape.Field{
		{Name: "key", Type: cty.String, Required: true},
		{Name: "note", Type: cty.String, Optional: true},
		{Name: "uid", Type: cty.String, Computed: true},
	}
	if depth == 0 {
		return shape.NewObject(fields)
	}
	for _, nesting := range []shape.Nesting{shape.Single, shape.List, shape.Set, shape.Map} {
		f := &shape.Field{Name: fmt.Sprint("nested", nesting), Nesting: nesting, Block: block && g.IntN(2) == 0}
		f.Optional, f.Nested = !f.Block, g.schema(depth-1, f.Block)
		if nesting == shape.Set {
			f.Nested = g.schema(0, false)
		}
		fields = append(fields, f)
	}
	return shape.NewObject(fields)
}

func (g generator) config(o *shape.Object) cty.Value {
	values := map[string]cty.Value{}
	for _, f := range o.Fields {
		switch {
		case f.Computed || !f.Required && g.IntN(3) == 0:
			values[f.Name] = f.Absent()
		case f.Nesting == shape.Leaf:
			values[f.Name] = cty.StringVal(fmt.Sprint(g.IntN(3)))
		case f.Nesting == shape.Single:
			values[f.Name] = g.config(f.Nested)
		case f.Nesting == shape.List:
			values[f.Name] = cty.ListVal([]cty.Value{g.config(f.Nested), g.config(f.Nested)})
		case f.Nesting == shape.Set:
			values[f.Name] = cty.SetVal([]cty.Value{g.config(f.Nested), g.config(f.Nested)})
		default:
			values[f.Name] = cty.MapVal(map[string]cty.Value{fmt.Sprint(g.IntN(2)): g.config(f.Nested)})
		}
	}
	return cty.ObjectVal(values)
}

func computed(o *shape.Object, v, to cty.Value) cty.Value {
	return o.Transform(v, func(f *shape.Field, _ cty.Path, value cty.Value) cty.Value {
		if f.Computed {
			return to
		}
		return value
	})
}

func TestLawsOfTheLifeCycle(t *testing.T) {
	for seed := range uint64(100) {
		g := generator{rand.New(rand.NewPCG(seed, 0))}
		o := g.schema(2, true)
		config, other := g.config(o), g.config(o)
		planned, applied := computed(o, config, cty.UnknownVal(cty.String)), computed(o, config, cty.StringVal("x"))
		differ := !config.RawEquals(other)
		for law, holds := range map[string]bool{
			"an unchanged configuration proposes the state":   rules.ProposedNew(o, applied, config).RawEquals(applied),
			"the proposal is a valid plan":                    len(rules.ValidPlan(o, applied, other, rules.ProposedNew(o, applied, other))) == 0,
			"computed values may be planned as unknown":       len(rules.ValidPlan(o, o.Null(), config, planned)) == 0,
			"unknowns may be filled in":                       len(rules.Compatible(o, planned, applied)) == 0,
			"known values may not become unknown":             len(rules.Compatible(o, applied, planned)) > 0,
			"the result of another configuration is rejected": !differ || len(rules.Compatible(o, planned, computed(o, other, cty.StringVal("x")))) > 0,
		} {
			if !holds {
				t.Errorf("seed %d breaks the law that %s", seed, law)
			}
		}
	}
}
