// Package render writes Go files from templates, for the generators.
package render

import (
	"bytes"
	"go/format"
	"os"
	"strings"
	"text/template"
)

// File executes the template source on data, and writes the formatted result.
func File(name, source string, data any) error {
	t, err := template.New(name).Funcs(template.FuncMap{"lower": strings.ToLower}).Parse(source)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := t.Execute(&out, data); err != nil {
		return err
	}
	code, err := format.Source(out.Bytes())
	if err != nil {
		return err
	}
	return os.WriteFile(name, code, 0o644)
}
