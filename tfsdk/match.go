package tfsdk

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
)

func (d data) pathMatches(ctx context.Context, expr path.Expression) (path.Paths, diag.Diagnostics) {
	if d.schema == nil {
		return nil, d.fault(path.Empty(), "Read", noSchema)
	}
	steps := expr.Resolve().Steps()
	if _, diags := d.typeAt(ctx, example(steps), "Read"); diags != nil || len(steps) == 0 {
		return nil, diag.Diagnostics{diag.NewErrorDiagnostic("Invalid Path Expression for Schema",
			fmt.Sprintf("Nothing in the schema can match the expression %q. Check its names, and that each step suits the kind of its parent.", expr))}
	}
	m := matcher{ctx: ctx, schema: d.schema}
	m.descend(path.Empty(), *d.raw, steps)
	return m.found, m.diags
}

// example returns a path of the shape that steps match.
func example(steps path.ExpressionSteps) (p path.Path) {
	for _, step := range steps {
		switch step := step.(type) {
		case path.ExpressionStepAttributeNameExact:
			p = p.AtName(string(step))
		case path.ExpressionStepElementKeyIntExact:
			p = p.AtListIndex(int(step))
		case path.ExpressionStepElementKeyIntAny:
			p = p.AtListIndex(0)
		case path.ExpressionStepElementKeyStringExact, path.ExpressionStepElementKeyStringAny:
			p = p.AtMapKey("")
		default:
			p = p.AtSetValue(nil)
		}
	}
	return p
}

// matcher follows an expression down a value, and visits nothing else.
type matcher struct {
	ctx    context.Context
	schema Schema
	found  path.Paths
	diags  diag.Diagnostics
}

func (m *matcher) descend(p path.Path, v tftypes.Value, steps path.ExpressionSteps) {
	if len(steps) == 0 || !tfvalue.Present(v) {
		m.found = append(m.found, p)
		return
	}
	enter := func(child path.Path, step path.PathStep) {
		if v, ok := tfvalue.Child(m.ctx, v, step); ok {
			m.descend(child, v, steps[1:])
		}
	}
	switch step := steps[0].(type) {
	case path.ExpressionStepAttributeNameExact:
		enter(p.AtName(string(step)), path.PathStepAttributeName(step))
	case path.ExpressionStepElementKeyIntExact:
		enter(p.AtListIndex(int(step)), path.PathStepElementKeyInt(step))
	case path.ExpressionStepElementKeyStringExact:
		enter(p.AtMapKey(string(step)), path.PathStepElementKeyString(step))
	case path.ExpressionStepElementKeyValueExact:
		enter(m.member(p)(step.Value), path.PathStepElementKeyValue{Value: step.Value})
	case path.ExpressionStepElementKeyIntAny:
		for i, e := range tfvalue.Items(v) {
			m.descend(p.AtListIndex(i), e, steps[1:])
		}
	case path.ExpressionStepElementKeyStringAny:
		fields := tfvalue.Fields(v)
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			m.descend(p.AtMapKey(key), fields[key], steps[1:])
		}
	case path.ExpressionStepElementKeyValueAny:
		elem, _ := m.schema.TypeAtPath(m.ctx, p.AtSetValue(nil)) // the expression fits the schema
		member := m.member(p)
		for _, e := range tfvalue.Items(v) {
			value, err := elem.ValueFromTerraform(m.ctx, e)
			if err != nil {
				m.diags.AddAttributeError(p, bind.ConversionError, fmt.Sprintf("%s has an element that %T cannot convert: %v.", p, elem, err))
				continue
			}
			m.descend(member(value), e, steps[1:])
		}
	}
}

// member returns the way to make a path to an element of the set at p, whose
// text must not show an element with a secret in it.
func (m *matcher) member(p path.Path) func(attr.Value) path.Path {
	var node tftypes.AttributePathStepper = m.schema
	for _, step := range fwschema.Steps(p) {
		child, _ := node.ApplyTerraform5AttributePathStep(step)
		node, _ = child.(tftypes.AttributePathStepper)
		if fwschema.IsSecret(node) {
			return p.AtSensitiveSetValue
		} else if node == nil {
			break
		}
	}
	if fwschema.HoldsSecret(node) {
		return p.AtSensitiveSetValue
	}
	return p.AtSetValue
}
