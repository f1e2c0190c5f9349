package schema_test

import (
	"context"
	"fmt"

	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
)

func ExampleSchema() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifier.UseStateForUnknown()},
		},
		"policy": schema.StringAttribute{Required: true, Semantic: semantic.JSON{}},
		"rules": schema.ListNestedAttribute{
			Optional: true,
			NestedObject: schema.NestedAttributeObject{
				Key: []string{"name"},
				Attributes: map[string]schema.Attribute{
					"name": schema.StringAttribute{Required: true},
					"port": schema.Int64Attribute{
						Optional:   true,
						Computed:   true,
						Default:    defaults.StaticInt64(443),
						Validators: []validator.Int64{validator.Range(1, 65535)},
					},
				},
			},
		},
	}}
	fmt.Println(s.Attributes["rules"].GetType())
	// Output: types.ListType[types.ObjectType["name":basetypes.StringType, "port":basetypes.Int64Type]]
}

// Call ValidateImplementation in a unit test, to find a fault without starting Terraform.
func ExampleSchema_ValidateImplementation() {
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"port": schema.Int64Attribute{Optional: true, Default: defaults.StaticInt64(443)},
	}}
	for _, d := range s.ValidateImplementation(context.Background()) {
		fmt.Println(d.Detail())
	}
	// Output: "port" has a Default, but Terraform lets a provider choose only a computed value. Set Computed.
}
