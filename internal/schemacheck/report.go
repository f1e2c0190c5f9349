package schemacheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
)

const (
	badDefinition     = "Invalid Attribute Definition"
	badImplementation = "Invalid Attribute Implementation"
	badSchema         = "Invalid Schema Implementation"
	badName           = "Invalid Attribute/Block Name"
	reservedName      = "Reserved Root Attribute/Block Name"
	defaultNotPlanned = "Schema Using Attribute Default For Non-Computed Attribute"
)

// report records a fault of the member being checked. The text follows its path.
func (c *checker) report(fatal bool, title, format string, args ...any) {
	place := "The schema"
	if len(c.names) > 0 {
		place = fmt.Sprintf("%q", strings.Join(c.names, "."))
		if c.label != nil {
			place = c.label(c.names) + " (" + place + ")"
		}
	}
	detail := place + " " + fmt.Sprintf(format, args...)
	if fatal {
		c.faults = append(c.faults, diag.NewErrorDiagnostic(title, detail))
	} else {
		c.faults = append(c.faults, diag.NewWarningDiagnostic(title, detail))
	}
}

func (c *checker) refuse(title, format string, args ...any) { c.report(true, title, format, args...) }

// unusable reports a field that means nothing in this kind of schema.
func (c *checker) unusable(fatal bool, field string) {
	c.report(fatal, badImplementation, "sets %s, which %s schema cannot use. Remove it.", field, c.kind)
}

func (c *checker) path() path.Path {
	p := path.Empty()
	for _, name := range c.names {
		p = p.AtName(name)
	}
	return p
}

// sorted puts the faults in order of path, since maps are walked in none.
func (c *checker) sorted() diag.Diagnostics {
	slices.SortFunc(c.faults, func(a, b diag.Diagnostic) int {
		return cmp.Or(strings.Compare(a.Detail(), b.Detail()), strings.Compare(a.Summary(), b.Summary()))
	})
	return slices.CompactFunc(c.faults, diag.Diagnostic.Equal)
}
