package validator

import (
	"context"
	"fmt"
	"strings"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/path"
)

const (
	badValue       = "Invalid Attribute Value"
	badCombination = "Invalid Attribute Combination"
	badUsage       = "Invalid Validator Usage"
)

// description implements [Describer]. It completes a sentence about the value.
type description struct {
	text     string   // such as "must be one of"
	literals []string // follow the text, and are code in Markdown
}

func (d description) plain() string {
	if len(d.literals) == 0 {
		return d.text
	}
	return d.text + " " + strings.Join(d.literals, ", ")
}

func (d description) Description(context.Context) string { return "value " + d.plain() }

func (d description) MarkdownDescription(context.Context) string {
	return strings.TrimSpace("value " + fwschema.EscapeMarkdown(d.text) + " " + fwschema.CodeSpans(d.literals))
}

// refuse reports that the value at p does not do what d says.
func (r *Response) refuse(p path.Path, d description, hint string) {
	r.Diagnostics.AddAttributeError(p, badValue, fmt.Sprintf("%s %s.%s", name(p.Expression()), d.plain(), hint))
}

// misuse reports a fault in the provider's code.
func (r *Response) misuse(p path.Path, format string, args ...any) {
	r.Diagnostics.AddAttributeError(p, badUsage,
		"This is a fault in the provider: "+name(p.Expression())+" "+fmt.Sprintf(format, args...))
}

// name spells a place without its set elements, which are configured values.
func name(e path.Expression) string {
	steps := e.Resolve().Steps().Copy()
	if len(steps) == 0 {
		return "The value"
	}
	for i, step := range steps {
		if _, ok := step.(path.ExpressionStepElementKeyValueExact); ok {
			steps[i] = path.ExpressionStepElementKeyValueAny{}
		}
	}
	return steps.String()
}

// list joins at most limit items, and counts the rest.
func list(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], ", "), len(items)-limit)
}

func isKnown(v attr.Value) bool { return !v.IsNull() && !v.IsUnknown() }
