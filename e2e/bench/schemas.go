package bench

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func newModel[T any, P interface {
	*T
	model
}]() model {
	return P(new(T))
}

type (
	attributes = map[string]schema.Attribute
	blocks     = map[string]schema.Block
)

func keepState() []planmodifier.String {
	return []planmodifier.String{countedModifier{stringplanmodifier.UseStateForUnknown()}}
}

func resourceSchema(a attributes, b blocks) schema.Schema {
	a["id"] = schema.StringAttribute{Computed: true, PlanModifiers: keepState()}
	a["revision"] = schema.StringAttribute{Computed: true}
	return schema.Schema{Attributes: a, Blocks: b}
}

func itemAttributes() attributes {
	return attributes{
		"name":     schema.StringAttribute{Required: true, Validators: []validator.String{nameValidator{}}},
		"port":     schema.Int64Attribute{Required: true},
		"weight":   schema.Float64Attribute{Optional: true},
		"enabled":  schema.BoolAttribute{Optional: true},
		"protocol": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("tcp")},
		"arn":      schema.StringAttribute{Optional: true, CustomType: customType[anyCase]{}},
		"zone":     schema.StringAttribute{Optional: true, Computed: true},
		"uid":      schema.StringAttribute{Computed: true, PlanModifiers: keepState()},
	}
}

// flatNames are the plain attributes of flatModel: 24 strings, 8 integers and 8
// booleans.
var flatNames = func() (names [40]string) {
	for i := range names {
		names[i] = fmt.Sprintf("a%02d", i)
	}
	return names
}()

func flatSchema() schema.Schema {
	a := itemAttributes()
	for i, name := range flatNames {
		switch {
		case i < 24:
			a[name] = schema.StringAttribute{Optional: true}
		case i < 32:
			a[name] = schema.Int64Attribute{Optional: true}
		default:
			a[name] = schema.BoolAttribute{Optional: true}
		}
	}
	return resourceSchema(a, nil)
}

func listSchema() schema.Schema {
	o := schema.NestedAttributeObject{Attributes: itemAttributes()}
	return resourceSchema(attributes{"items": schema.ListNestedAttribute{Optional: true, NestedObject: o}}, nil)
}

func setSchema() schema.Schema {
	o := schema.NestedAttributeObject{Attributes: itemAttributes()}
	return resourceSchema(attributes{"items": schema.SetNestedAttribute{Optional: true, NestedObject: o}}, nil)
}

func setBlockSchema() schema.Schema {
	o := schema.NestedBlockObject{Attributes: itemAttributes()}
	return resourceSchema(attributes{}, blocks{"items": schema.SetNestedBlock{NestedObject: o}})
}

func mapSchema() schema.Schema {
	return resourceSchema(attributes{"items": schema.MapAttribute{Optional: true, ElementType: types.StringType}}, nil)
}

func stringSetSchema() schema.Schema {
	return resourceSchema(attributes{"items": schema.SetAttribute{Optional: true, ElementType: types.StringType}}, nil)
}

// deepSchema resembles a firewall rule: 80 block types, of which a rule uses 5.
func deepSchema() schema.Schema {
	return resourceSchema(attributes{}, blocks{"items": statementBlock(3)})
}

func statementBlock(depth int) schema.Block {
	b := blocks{"match": schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: itemAttributes()}}}
	if depth > 0 {
		for _, op := range operators {
			b[op] = statementBlock(depth - 1)
		}
	}
	a := attributes{"label": schema.StringAttribute{Optional: true}}
	return schema.ListNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: a, Blocks: b}}
}

var operators = [...]string{"and", "or", "not"}
