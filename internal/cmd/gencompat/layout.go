package main

import (
	"go/types"
	"slices"
	"strings"
)

// A target is one package of the compat module.
type target struct {
	path   string // below the compat module
	native string // the package that it forwards to, below this module
	write  func(*file)
}

var valueKinds = []string{
	"Bool", "Dynamic", "Float32", "Float64", "Int32", "Int64", "List", "Map", "Number", "Object", "Set", "String",
}

func layout() []target {
	targets := []target{
		{"schema", "schema", func(f *file) { clear(f.imports) }}, // an import path without names
		{"schema/validator", "schema/validator", hookTypes},
		{"resource/schema/planmodifier", "schema/planmodifier", hookTypes},
		{"resource/schema/defaults", "schema/defaults", hookTypes},
		{"resource/schema", "schema", resourceSchema},
		{"resource/identityschema", "schema", identitySchema},
		{"provider/metaschema", "schema", otherSchema},
	}
	for _, p := range []string{"attr", "attr/xattr", "diag", "function", "path", "resource", "tfsdk", "types", "types/basetypes"} {
		targets = append(targets, target{p, p, mirror})
	}
	for _, p := range []string{"action", "datasource", "ephemeral", "list", "provider", "statestore"} {
		targets = append(targets, target{p, p, mirror}, target{p + "/schema", "schema", otherSchema})
	}
	for _, kind := range valueKinds {
		prefix := "resource/schema/" + strings.ToLower(kind)
		targets = append(targets,
			target{prefix + "planmodifier", "schema/planmodifier", func(f *file) { stockModifiers(f, kind) }},
			target{prefix + "default", "schema/defaults", func(f *file) { staticDefault(f, kind) }})
	}
	return targets
}

// mirror offers every name of a package.
func mirror(f *file) {
	for obj := range f.exported() {
		f.forward(obj)
	}
}

// hookTypes offers the interfaces, requests and responses, but no stock hooks.
func hookTypes(f *file) {
	for obj := range f.exported() {
		kind := strings.TrimSuffix(strings.TrimSuffix(obj.Name(), "Request"), "Response")
		if slices.Contains(valueKinds, kind) || kind == "Describer" || kind == "ValidateSchemaClientCapabilities" {
			f.forward(obj)
		}
	}
}

func resourceSchema(f *file) {
	for obj := range f.exported() {
		if isMember(obj) || isContainer(obj) || obj.Name() == "NestedAttribute" {
			f.forward(obj)
		}
	}
}

// otherSchema defines its attributes and blocks anew, because providers list
// those of resources and of data sources in one type switch.
func otherSchema(f *file) {
	for obj := range f.exported() {
		switch {
		case isMember(obj):
			f.redefine(obj)
		case isContainer(obj):
			f.forward(obj)
		case obj.Name() == "NestedAttribute":
			f.declare("NestedAttribute", "NestedAttribute", "type NestedAttribute interface{ native.NestedAttribute }")
		}
	}
}

func identitySchema(f *file) {
	for obj := range f.exported() {
		if field, _, _ := types.LookupFieldOrMethod(obj.Type(), false, nil, "RequiredForImport"); field != nil {
			f.redefine(obj)
		} else if obj.Name() == "Schema" || obj.Name() == "Attribute" {
			f.forward(obj)
		}
	}
}

// isMember reports whether obj is an attribute or block struct.
func isMember(obj types.Object) bool {
	_, isStruct := obj.Type().Underlying().(*types.Struct)
	return isStruct && (strings.HasSuffix(obj.Name(), "Attribute") || strings.HasSuffix(obj.Name(), "Block"))
}

// isContainer reports whether native structs have fields of type obj, so that it must be an alias.
func isContainer(obj types.Object) bool {
	return slices.Contains([]string{"Schema", "Attribute", "Block", "NestedAttributeObject", "NestedBlockObject"}, obj.Name())
}
