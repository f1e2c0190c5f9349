package schema_test

import (
	"context"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// names is a hand-written custom list, whose zero value knows its type.
type (
	names     struct{ basetypes.ListValue }
	namesType struct{ basetypes.ListType }
)

func (names) Type(context.Context) attr.Type {
	return namesType{basetypes.ListType{ElemType: types.StringType}}
}

func (namesType) ValueType(context.Context) attr.Value { return names{} }

// colour converts itself, so nothing tells its attribute.
type colour struct{ name string }

func (c *colour) FromTerraform5Value(v tftypes.Value) error { return v.As(&c.name) }
func (c colour) ToTerraform5Value() (any, error)            { return c.name, nil }

type painted struct {
	Names  names  `tfsdk:"names" schema:"optional"`
	Colour colour `tfsdk:"colour" schema:"required"`
}

func (m *painted) Annotate(f schema.Fields) { f.Replace(&m.Colour, schema.StringAttribute{}) }

func TestHandWrittenCustomTypes(t *testing.T) {
	wantSame(t, mustDerive[painted](t).Attributes, attributes{
		"names":  schema.ListAttribute{Optional: true, CustomType: namesType{basetypes.ListType{ElemType: types.StringType}}},
		"colour": schema.StringAttribute{Required: true},
	})

	for _, derive := range []func() (schema.Schema, diag.Diagnostics){schema.For[one[colour]], schema.For[one[*colour]], schema.For[one[[]colour]]} {
		_, diags := derive()
		wantError(t, diags, "one.Field", "with Replace")
	}

	type typeless struct{ basetypes.StringValue }
	_, diags := schema.For[one[typeless]]()
	wantError(t, diags, "one.Field", "Use the same type in both")
}
