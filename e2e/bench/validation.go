package bench

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"

	"github.com/isoform-tf/isoform/e2e/bench/native"
)

func invalidSchema() schema.Schema {
	return itemsSchema(attributes{"name": schema.StringAttribute{Required: true, Validators: []validator.String{nameValidator{}}}})
}

func invalidData(n int, s stage) object {
	return withItems(n, s, func(i int) any { return object{"name": fmt.Sprint("rule ", i)} })
}

// oneOfSchema gives each sibling a validator that names them all, as providers do.
func oneOfSchema() schema.Schema {
	var siblings path.Expressions
	for i := range native.Siblings {
		siblings = append(siblings, path.MatchRoot(native.Sibling(i)))
	}
	a := attributes{}
	for i := range native.Siblings {
		a[native.Sibling(i)] = schema.StringAttribute{Optional: true, Validators: []validator.String{stringvalidator.ExactlyOneOf(siblings...)}}
	}
	return schema.Schema{Attributes: a}
}

// oneOfData sets one sibling, and a second once it has changed.
func oneOfData(n int, s stage) object {
	return object{native.Sibling(n / 2): "chosen", native.Sibling(edited(n/2, n, s) % n): "chosen"}
}
