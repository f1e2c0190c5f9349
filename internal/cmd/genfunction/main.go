// Command genfunction writes what package function repeats for every kind of value:
// getters, validator interfaces and aliases. It runs in that package's directory.
package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/format"
	"log"
	"os"
	"text/template"
)

//go:embed kinds.tmpl
var source string

var kinds = []string{"Bool", "Dynamic", "Float32", "Float64", "Int32", "Int64", "List", "Map", "Number", "Object", "Set", "String"}

func main() {
	if err := run(); err != nil {
		log.Fatal("genfunction: ", err)
	}
}

func run() error {
	var text bytes.Buffer
	if err := template.Must(template.New("").Parse(source)).Execute(&text, kinds); err != nil {
		return err
	}
	code, err := format.Source(text.Bytes())
	if err != nil {
		return fmt.Errorf("the template gives invalid Go: %w", err)
	}
	return os.WriteFile("kinds_gen.go", code, 0o644)
}
