package schema_test

import (
	"testing"
	"time"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
)

type (
	tree struct {
		Children types.ListOf[tree] `tfsdk:"children" schema:"optional"`
	}
	hen struct {
		Egg *egg `tfsdk:"egg" schema:"optional"`
	}
	egg struct {
		Hens map[string]hen `tfsdk:"hens" schema:"optional"`
	}
	onion []onion
	Snake struct{ *Snake }

	unexported struct {
		name string `tfsdk:"name" schema:"required"` //nolint:unused // The fault under test.
	}
	taggedEmbedding struct {
		login `schema:"sensitive"`
	}
	twins struct {
		Common
		Other string `tfsdk:"id" schema:"required"`
	}
	secretInSet struct {
		Secret *string `tfsdk:"secret" schema:"optional,writeonly"`
	}
	twoSlips struct {
		A string `tfsdk:"a" schema:"requird"`
		B string `tfsdk:"b" schema:"required,optional"`
	}
)

func TestFaultyModelNamesTheField(t *testing.T) {
	for name, tc := range map[string]struct {
		derive      func() (schema.Schema, diag.Diagnostics)
		field, want string
	}{
		"recursive":            {schema.For[tree], "tree.Children", "recursive"},
		"mutually recursive":   {schema.For[hen], "egg.Hens", "recursive"},
		"recursive slice":      {schema.For[one[onion]], "one.Field", "recursive"},
		"embeds itself":        {schema.For[Snake], "Snake.Snake", "within itself"},
		"not a struct":         {schema.For[[]string], "[]string", "not a struct"},
		"interface":            {schema.For[any], "interface", "not a struct"},
		"unexported":           {schema.For[unexported], "unexported.name", "not exported"},
		"tagged embedding":     {schema.For[taggedEmbedding], "taggedEmbedding.login", "is embedded"},
		"one name twice":       {schema.For[twins], "twins.Other", "both have the tfsdk tag"},
		"channel":              {schema.For[one[chan int]], "one.Field", "no Terraform form"},
		"time":                 {schema.For[one[time.Time]], "one.Field", "no Terraform form"},
		"map with number keys": {schema.For[one[map[int]string]], "one.Field", "no Terraform form"},
		"untyped list":         {schema.For[one[types.List]], "one.Field", "does not tell what is inside"},
		"untyped element":      {schema.For[one[[]types.Object]], "one.Field", "does not tell what is inside"},
		"pointer to a value":   {schema.For[one[*types.String]], "one.Field", "Drop the pointer"},
		"dynamic element":      {schema.For[one[[]types.Dynamic]], "one.Field", "dynamic type inside"},
		"block in attribute":   {schema.For[one[disk]], "disk.Routes", "block inside a nested attribute"},
		"key in a map":         {schema.For[one[map[string]route]], "route.Name", "not the element of a list or set"},
		"tags out of reach":    {schema.For[one[[][]login]], "login.Token", "cannot apply within"},
		"write-only in a set":  {schema.For[one[types.SetOf[secretInSet]]], "secretInSet.Secret", "inside a set"},
		"first of two":         {schema.For[twoSlips], "twoSlips.A", "unknown option"},
		"second of two":        {schema.For[twoSlips], "twoSlips.B", "both required and optional"},
	} {
		t.Run(name, func(t *testing.T) {
			s, diags := tc.derive()
			wantError(t, diags, tc.field, tc.want)
			wantSame(t, s, schema.Schema{})
		})
	}
}
