// Command genbasetypes writes the declarations of packages basetypes and types
// that differ from kind to kind only by name, which generics cannot express.
// It runs in the folder of basetypes.
package main

import (
	_ "embed"
	"errors"
	"log"

	"github.com/isoform-tf/isoform/internal/cmd/render"
)

var (
	//go:embed kinds.go.tmpl
	kindsSource string
	//go:embed names.go.tmpl
	namesSource string
)

type kind struct {
	Name string
	// Go is the Go type that a known value is made from.
	Go string
	// Pointer is set if a value can also be made from a pointer to that.
	Pointer bool
	// Raw names the Terraform type of a kind that has no children.
	Raw string
	// Of is the Go type that declares the children of a kind that has them.
	Of string
	// Step names the path step to an element of a collection.
	Step string
	// Validates is set if the Typable interface includes Validate.
	Validates bool
}

var kinds = []kind{
	{Name: "Bool", Go: "bool", Pointer: true, Raw: "BoolType"},
	{Name: "Dynamic", Go: "attr.Value", Raw: "DynamicType"},
	{Name: "Float32", Go: "float32", Pointer: true, Raw: "NumberType"},
	{Name: "Float64", Go: "float64", Pointer: true, Raw: "NumberType", Validates: true},
	{Name: "Int32", Go: "int32", Pointer: true, Raw: "NumberType"},
	{Name: "Int64", Go: "int64", Pointer: true, Raw: "NumberType", Validates: true},
	{Name: "List", Go: "[]attr.Value", Of: "attr.Type", Step: "ElementKeyInt"},
	{Name: "Map", Go: "map[string]attr.Value", Of: "attr.Type", Step: "ElementKeyString"},
	{Name: "Number", Go: "*big.Float", Raw: "NumberType"},
	{Name: "Object", Go: "map[string]attr.Value", Of: "map[string]attr.Type"},
	{Name: "Set", Go: "[]attr.Value", Of: "attr.Type", Step: "ElementKeyValue"},
	{Name: "String", Go: "string", Pointer: true, Raw: "StringType"},
	{Name: "Tuple", Go: "[]attr.Value", Of: "[]attr.Type"},
}

func main() {
	if err := errors.Join(render.File("kinds_gen.go", kindsSource, kinds), render.File("../names_gen.go", namesSource, kinds)); err != nil {
		log.Fatal(err)
	}
}
