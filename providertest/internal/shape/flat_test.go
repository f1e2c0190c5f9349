package shape_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hcldec"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// random draws from few values, so that sets get duplicates.
func random(r *rand.Rand, ty cty.Type) cty.Value {
	switch n := r.IntN(12); {
	case n == 0:
		return cty.NullVal(ty)
	case n == 1:
		return cty.UnknownVal(ty)
	case ty == cty.String:
		return cty.StringVal([]string{"", "a", "a b", "é\""}[r.IntN(4)])
	case ty == cty.Number:
		return cty.NumberFloatVal([]float64{-1, 0.5, 9, 10, 1e15}[r.IntN(5)])
	case ty == cty.Bool:
		return cty.BoolVal(n%2 == 0)
	case ty.IsListType():
		return cty.ListVal([]cty.Value{random(r, ty.ElementType())})
	case ty.IsMapType():
		return cty.MapVal(map[string]cty.Value{string(rune('a' + n%2)): random(r, ty.ElementType())})
	case ty.IsSetType() && n == 2:
		return cty.SetValEmpty(ty.ElementType())
	case ty.IsSetType():
		return cty.SetVal([]cty.Value{random(r, ty.ElementType()), random(r, ty.ElementType()), random(r, ty.ElementType())})
	}
	values := map[string]cty.Value{}
	for _, name := range slices.Sorted(maps.Keys(ty.AttributeTypes())) {
		values[name] = random(r, ty.AttributeType(name))
	}
	return cty.ObjectVal(values)
}

var plainObject = cty.Object(map[string]cty.Type{"n": cty.Number})

func TestFlatFormIsTheSameOnTheWire(t *testing.T) {
	leaves := []cty.Type{cty.String, cty.Number, cty.Bool, cty.List(cty.Bool), cty.Map(cty.Number), cty.Set(cty.String), cty.Set(plainObject)}
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		o := shape.NewObject([]*shape.Field{{Name: "leaf", Type: leaves[r.IntN(len(leaves))]}})
		for _, nesting := range []shape.Nesting{shape.Set, shape.Single + shape.Nesting(r.IntN(5)), shape.Set} {
			o = shape.NewObject([]*shape.Field{{Name: "a", Type: leaves[r.IntN(len(leaves))]}, {Name: "b", Nesting: nesting, Nested: o}})
		}
		declared := random(r, o.Type)
		flat := o.Flat().Recast(declared)
		want, _ := msgpack.Marshal(declared, o.Type)
		got, err := msgpack.Marshal(flat, o.Flat().Type)
		if err != nil || !bytes.Equal(got, want) || !o.Recast(flat).RawEquals(declared) {
			t.Fatalf("seed %d: %v\ndeclared %#v\nflat     %#v", seed, err, declared, flat)
		}
	}
}

func TestFlatSetTellsElementsApartAsASetDoes(t *testing.T) {
	element := shape.NewObject([]*shape.Field{{Name: "n", Type: cty.Number}})
	flat := shape.NewObject([]*shape.Field{{Name: "set", Nesting: shape.Set, Nested: element}}).Flat()
	of := func(numbers ...cty.Value) cty.Value {
		for i, n := range numbers {
			numbers[i] = cty.ObjectVal(map[string]cty.Value{"n": n})
		}
		return cty.ObjectVal(map[string]cty.Value{"set": cty.ListVal(numbers)})
	}
	a, b, unknown := cty.NumberIntVal(123456789011), cty.NumberIntVal(123456789012), cty.UnknownVal(cty.Number)
	if got, want := flat.Recast(of(b, unknown, a, b, unknown)), of(a, b, unknown, unknown); !got.RawEquals(want) {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
	for literal, float := range map[string]float64{"1.0078873245": 1.0078873245, "10.4": 10.4} {
		precise, narrow := of(cty.MustParseNumberVal(literal)), of(cty.NumberFloatVal(float))
		if got, want := flat.SetsHashAlike(precise, narrow), flat.Declared().Recast(precise).Equals(flat.Declared().Recast(narrow)).True(); got != want {
			t.Errorf("sets of %s hash alike: got %t, want %t", literal, got, want)
		}
	}
}

func TestBothFormsDecodeAlike(t *testing.T) {
	leaf := shape.NewObject([]*shape.Field{{Name: "n", Type: cty.Number, Optional: true}})
	element := func() *shape.Object {
		return shape.NewObject([]*shape.Field{
			{Name: "one", Nesting: shape.Single, Nested: leaf}, {Name: "list", Nesting: shape.List, Nested: leaf},
			{Name: "set", Nesting: shape.Set, Nested: leaf}, {Name: "map", Nesting: shape.Map, Nested: leaf},
			{Name: "plain", Type: cty.Set(plainObject)},
		})
	}
	o := shape.NewObject([]*shape.Field{
		{Name: "attribute", Nesting: shape.Set, Nested: element()},
		{Name: "in_set", Block: true, Nesting: shape.Set, Nested: element()},
		{Name: "in_list", Block: true, Nesting: shape.List, Nested: element()},
		{Name: "in_map", Block: true, Nesting: shape.Map, Nested: element()},
		{Name: "in_group", Block: true, Nesting: shape.Group, Nested: element()},
	})
	var text, objects string
	for i, body := range []string{
		"", "one = null\nlist = null\nset = null\nmap = null", "one = {}\nlist = []\nset = []\nmap = {}",
		"one = later\nlist = later\nset = later\nmap = later", "list = [later, null]\nset = [later, null]\nmap = { a = later, b = null }",
		"one = { n = 1 }\nlist = [{}, { n = \"1\" }]\nset = [{ n = 1 }, {}, { n = \"1\" }]\nmap = { a = {} }",
		"plain = null", "plain = []", "plain = later", "plain = [later, null, { n = later }, { n = 2 }, { n = 1 }, { n = \"1\" }]",
	} {
		text += fmt.Sprintf("in_set {\n%s\n}\nin_list {\n%[1]s\n}\nin_map \"k%d\" {\n%[1]s\n}\n", body, i)
		objects += "{\n" + body + "\n},"
	}
	file, diags := hclsyntax.ParseConfig([]byte(text+"attribute = [null, later, "+objects+"]"), "", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	decode := func(form *shape.Object) cty.Value {
		v, diags := hcldec.Decode(file.Body, form.Spec(), &hcl.EvalContext{Variables: map[string]cty.Value{"later": cty.DynamicVal}})
		if diags.HasErrors() {
			t.Fatal(diags)
		}
		return o.Flat().Recast(v)
	}
	if got, want := decode(o.Flat()), decode(o); !got.RawEquals(want) {
		t.Errorf("got  %#v\nwant %#v", got, want)
	}
}
