// Package native holds the benchmark's resources that use what only isoform has. Each
// function returns a server with one resource of the given name.
package native

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

type model[T any] struct {
	ID       types.String   `tfsdk:"id" schema:"computed,stable"`
	Revision types.String   `tfsdk:"revision" schema:"computed"`
	Items    types.SetOf[T] `tfsdk:"items" schema:"optional"`
}

// setOf has a set whose elements the API passes through fetch, and gives back in reverse.
func setOf[T any](name string, fetch func(T) T) tfprotov6.ProviderServer {
	return serve(name, schema.For[model[T]], func(m *model[T]) {
		var items []T
		for _, item := range slices.Backward(m.Items.Elements()) {
			items = append(items, fetch(item))
		}
		m.Revision, m.Items = types.StringValue("r2"), types.NewSet(items)
	})
}

// Unhashed is the rule for IP addresses without its Canonical method.
type Unhashed struct{}

// Equal reports whether a and b are the same address.
func (Unhashed) Equal(a, b string) bool { return semantic.IPAddress{}.Equal(a, b) }

// Difference makes two typed sets under the rule R, and returns the function that takes b from a.
func Difference[R semantic.Rule](a, b []string) func() []string {
	setOf := func(texts []string) types.SetOf[types.Semantic[R]] {
		var elements []types.Semantic[R]
		for _, text := range texts {
			elements = append(elements, types.Known[types.Semantic[R]](text))
		}
		return types.NewSet(elements)
	}
	from, taken := setOf(a), setOf(b)
	return func() (left []string) {
		for _, element := range from.Difference(taken).Elements() {
			left = append(left, element.ValueString())
		}
		return left
	}
}

// Ruled has a set of IP addresses under the rule R, each of which the API respells.
func Ruled[R semantic.Rule](name string) tfprotov6.ProviderServer {
	type address = types.Semantic[R]
	return setOf(name, func(a address) address {
		return types.Known[address](netip.MustParseAddr(a.ValueString()).String())
	})
}

type rule struct {
	Label string              `tfsdk:"label" schema:"required"`
	Ports types.ListOf[int64] `tfsdk:"ports" schema:"optional"`
	Zones types.SetOf[string] `tfsdk:"zones" schema:"optional"`
	Tags  types.MapOf[string] `tfsdk:"tags" schema:"optional"`
}

// Typed has a typed set of objects, each with a typed list, set and map.
func Typed(name string) tfprotov6.ProviderServer {
	return setOf(name, func(r rule) rule {
		return rule{r.Label, types.NewList(r.Ports.Elements()), types.NewSet(r.Zones.Elements()), types.NewMap(r.Tags.Elements())}
	})
}

// Siblings is the size of a group of which exactly one must be set.
const Siblings = 200

// Sibling names a member of that group.
func Sibling(i int) string { return fmt.Sprint("choice", i) }

// OneOf has that group under the stock validator. It serves for validation only.
func OneOf(name string) tfprotov6.ProviderServer {
	return serve[struct{}](name, func() (schema.Schema, diag.Diagnostics) {
		var siblings path.Expressions
		for i := range Siblings {
			siblings = append(siblings, path.MatchRoot(Sibling(i)))
		}
		attributes := map[string]schema.Attribute{}
		for i := range Siblings {
			attributes[Sibling(i)] = schema.StringAttribute{Optional: true, Validators: []validator.String{validator.ExactlyOneOf(siblings...)}}
		}
		return schema.Schema{Attributes: attributes}, nil
	}, nil)
}
