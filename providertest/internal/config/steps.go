package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/report"
)

// Terraform checks the steps of a reference before it evaluates anything. So a misspelt
// attribute is an error even inside try, or in the branch of a condition that is not taken.

// undeclared has the attributes of the objects that no block declares.
var undeclared = map[string][]string{"count": {"index"}, "each": {"key", "value"}, "path": {"cwd", "module", "root"}}

// checkUndeclared checks a reference to count, each or path.
func checkUndeclared(steps hcl.Traversal) error {
	names := addr.Names(steps)
	root, attributes := names[0], undeclared[names[0]]
	switch {
	case len(names) == 1:
		return report.At(steps.SourceRange(), "Invalid reference", "Follow %s by a dot and one of: %s.", root, list(attributes))
	case !slices.Contains(attributes, names[1]):
		return report.At(steps.SourceRange(), `Invalid "`+root+`" attribute`, "%s has no %s. It has: %s.", root, names[1], list(attributes))
	default:
		return nil
	}
}

// checkSteps checks what follows the name of a node in a reference, against its repetition and its schema.
func checkSteps(n Node, rest hcl.Traversal, where hcl.Range) error {
	var r *Resource
	switch n := n.(type) {
	case *Resource:
		r = n
	case *Ephemeral:
		r = &n.Resource
	}
	if r == nil || len(rest) == 0 {
		return nil
	}
	switch hasKey, repeated := !isName(rest[0]), r.By != addr.Once; {
	case repeated && !hasKey:
		return report.At(where, "Missing resource instance key", "%s is repeated. Choose an instance with an index before naming an attribute.", r.ID)
	case hasKey && !repeated:
		return report.At(where, "Unexpected resource instance key", "%s has neither count nor for_each. Remove the index.", r.ID)
	case hasKey:
		rest = rest[1:]
	}
	_, diags := rest.TraverseRel(cty.UnknownVal(r.Schema.Type))
	return report.FromHCL(diags)
}
