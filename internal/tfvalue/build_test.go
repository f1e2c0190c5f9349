package tfvalue_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/testonly/valuetest"
	"github.com/isoform-tf/isoform/internal/tfvalue"
)

func TestAssembleGivesWhatTftypesWould(t *testing.T) {
	s := valuetest.New(1)
	for range 1000 {
		want := s.Value(s.Type(4))
		var got tftypes.Value
		var err error
		switch kind := tfvalue.KindOf(want.Type()); {
		case !tfvalue.Present(want) || kind < tfvalue.List:
			continue
		case kind.IsSequence():
			got, err = tfvalue.Assemble(want.Type(), tfvalue.Items(want))
		default:
			got, err = tfvalue.Assemble(want.Type(), tfvalue.Fields(want))
		}
		if err != nil || !got.Type().Equal(want.Type()) || !tfvalue.Equal(got, want) {
			t.Fatalf("got %s and %v, want %s", got, err, want)
		}
	}
}

func TestDynamicElementsMustAgree(t *testing.T) {
	mixed := map[string]tftypes.Value{"a": parse(t, `1`), "b": parse(t, `"x"`)}
	if v, err := tfvalue.Assemble(tftypes.Map{ElementType: tfvalue.DynamicType}, mixed); err == nil {
		t.Errorf("made %s", v)
	}
	if v, err := tfvalue.Assemble(tftypes.List{ElementType: tfvalue.DynamicType}, slices.Collect(maps.Values(mixed))); err == nil {
		t.Errorf("made %s", v)
	}
}

func TestEachDefensiveCopyIsFound(t *testing.T) {
	if tfvalue.ErrIncompatible != nil {
		t.Errorf("with the release in go.mod: %v", tfvalue.ErrIncompatible)
	}
	copyType := func(t tftypes.Type) tftypes.Type {
		switch t := t.(type) {
		case tftypes.Object:
			return tftypes.Object{AttributeTypes: maps.Clone(t.AttributeTypes)}
		case tftypes.Tuple:
			return tftypes.Tuple{ElementTypes: slices.Clone(t.ElementTypes)}
		}
		element := tftypes.Object{AttributeTypes: maps.Clone(tfvalue.AttributeTypes(tfvalue.ElementType(t, 0)))}
		return tfvalue.CollectionType(tfvalue.KindOf(t), element)
	}
	for _, test := range []struct {
		of     tfvalue.Kind
		copied string
	}{
		{tfvalue.Object, "children"}, {tfvalue.Map, "children"}, {tfvalue.List, "children"}, {tfvalue.Set, "children"},
		{tfvalue.Object, "type"}, {tfvalue.Tuple, "type"}, {tfvalue.List, "type"}, {tfvalue.Set, "type"},
	} {
		err := tfvalue.CheckSharing(func(typ tftypes.Type, content any) tftypes.Value {
			switch {
			case tfvalue.KindOf(typ) != test.of:
				return tftypes.NewValue(typ, content)
			case test.copied == "type":
				return tftypes.NewValue(copyType(typ), content)
			}
			return tftypes.NewValue(typ, content).Copy()
		})
		if err == nil {
			t.Errorf("a library that copies the %s of a %s passes", test.copied, test.of)
		}
	}
}
