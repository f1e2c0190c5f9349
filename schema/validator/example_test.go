package validator_test

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types"
)

func Example() {
	protocol := schema.StringAttribute{Required: true, Validators: []validator.String{validator.OneOf("tcp", "udp")}}

	// The framework makes this call for each configured value.
	req := validator.StringRequest{Path: path.Root("protocol"), ConfigValue: types.StringValue("TCP")}
	var resp validator.StringResponse
	protocol.Validators[0].ValidateString(context.Background(), req, &resp)
	fmt.Println(resp.Diagnostics[0].Detail())
	// Output: protocol must be one of "tcp", "udp". Letter case matters.
}

func ExampleEach() {
	zones := schema.SetAttribute{
		Required:    true,
		ElementType: types.StringType,
		Validators: []validator.Set{
			validator.Size(1, 3),
			validator.Each(validator.Any(
				validator.OneOf("global"),
				validator.Pattern(regexp.MustCompile(`^zone-\d$`), "must look like zone-1"),
			)),
		},
	}
	for _, v := range zones.Validators {
		fmt.Println(v.Description(context.Background()))
	}
	// Output:
	// value must have from 1 to 3 elements
	// in each element, (value must be one of "global" or value must look like zone-1)
}

// One validator serves the whole group, whatever the kinds of its members.
func ExampleExactlyOneOf() {
	lookup := validator.ExactlyOneOf(path.MatchRoot("id"), path.MatchRoot("name"))
	s := schema.Schema{Attributes: map[string]schema.Attribute{
		"id":   schema.Int64Attribute{Optional: true, Validators: []validator.Int64{lookup}},
		"name": schema.StringAttribute{Optional: true, Validators: []validator.String{lookup}},
	}}
	fmt.Println(s.Validate().HasError(), lookup.Description(context.Background()))
	// Output: false exactly one must be set of this value and [id,name]
}

// The function's parameter decides which kind of attribute the validator fits.
func ExampleFunc() {
	even := validator.Func("must be an even number", func(n types.Int64) error {
		if n.ValueInt64()%2 != 0 {
			return errors.New("nodes come in pairs")
		}
		return nil
	})
	nodes := schema.Int64Attribute{Required: true, Validators: []validator.Int64{even}}

	var resp validator.Int64Response
	nodes.Validators[0].ValidateInt64(context.Background(), validator.Int64Request{Path: path.Root("nodes"), ConfigValue: types.Int64Value(3)}, &resp)
	fmt.Println(resp.Diagnostics[0].Detail())
	// Output: nodes must be an even number: nodes come in pairs.
}
