package main

// --8<-- [start:mixed]
import (
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
)

var attributes = map[string]schema.Attribute{
	"policy": schema.StringAttribute{
		Required:      true,
		Semantic:      semantic.JSON{},
		PlanModifiers: []planmodifier.String{planmodifier.RequiresReplace()},
	},
	"zones": schema.ListAttribute{Optional: true, ElementType: types.StringType, Unordered: true},
}

// --8<-- [end:mixed]
