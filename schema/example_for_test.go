package schema_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types"
)

type Bucket struct {
	ID     types.String        `tfsdk:"id" schema:"computed,stable"`
	Name   types.String        `tfsdk:"name" schema:"required,replace" doc:"Unique in the account."`
	Copies types.Int64         `tfsdk:"copies" schema:"optional" default:"3"`
	Labels types.MapOf[string] `tfsdk:"labels" schema:"optional,nullisempty"`
}

func (m *Bucket) Annotate(f schema.Fields) {
	f.Int64(&m.Copies).Validators = []validator.Int64{validator.Range(1, 5)}
}

func printAttributes(s schema.Schema) {
	for _, name := range slices.Sorted(maps.Keys(s.Attributes)) {
		a := s.Attributes[name]
		fmt.Printf("%s: %T required=%t optional=%t computed=%t\n", name, a, a.IsRequired(), a.IsOptional(), a.IsComputed())
	}
}

func ExampleFor() {
	// In a Schema method: resp.Schema, resp.Diagnostics = schema.For[Bucket]()
	s, _ := schema.For[Bucket]()
	printAttributes(s)
	// Output:
	// copies: schema.Int64Attribute required=false optional=true computed=true
	// id: schema.StringAttribute required=false optional=false computed=true
	// labels: schema.MapAttribute required=false optional=true computed=false
	// name: schema.StringAttribute required=true optional=false computed=false
}

// A fault in the model stops the provider when it starts, and not in a user's apply.
func ExampleFor_fault() {
	type Disk struct {
		Serial string `tfsdk:"serial" schema:"computed"`
	}
	_, diags := schema.For[Disk]()
	fmt.Println(diags[0].Detail())
	// Output: Disk.Serial is unknown when a plan leaves it to be computed, which its type string cannot hold. Use types.String.
}

func ExampleForDataSource() {
	resource, _ := schema.For[Bucket]()
	s, _ := schema.ForDataSource(resource, schema.DataSourceOpts{Required: []string{"name"}})
	printAttributes(s)
	// Output:
	// copies: schema.Int64Attribute required=false optional=false computed=true
	// id: schema.StringAttribute required=false optional=false computed=true
	// labels: schema.MapAttribute required=false optional=false computed=true
	// name: schema.StringAttribute required=true optional=false computed=false
}

type Network struct {
	Zones []string `tfsdk:"zones" schema:"required"`
}

// Annotate makes a set of the slice, which would be a list.
func (m *Network) Annotate(f schema.Fields) {
	f.Replace(&m.Zones, schema.SetAttribute{ElementType: types.StringType})
}

func ExampleFields_Replace() {
	// Network.Annotate calls f.Replace(&m.Zones, schema.SetAttribute{ElementType: types.StringType}).
	s, _ := schema.For[Network]()
	printAttributes(s)
	// Output: zones: schema.SetAttribute required=true optional=false computed=false
}
