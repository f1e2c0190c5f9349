package config

import (
	"errors"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/report"
)

// Lifecycle is the lifecycle block of a resource.
type Lifecycle struct {
	// IgnoreChanges holds just the empty path for "all".
	IgnoreChanges []cty.Path
	// CreateBeforeDestroy is also set if it is for a resource that depends on this one.
	CreateBeforeDestroy bool
	ReplaceTriggeredBy  []Reference

	ignored []hcl.Traversal // as written
}

// IgnoresAll reports whether ignore_changes is all.
func (l Lifecycle) IgnoresAll() bool {
	return len(l.IgnoreChanges) == 1 && len(l.IgnoreChanges[0]) == 0
}

// lifecycle takes the lifecycle block out of the body of r, a block of the type.
func (l *loader) lifecycle(r *Resource, blockType string) {
	meta, rest, diags := r.Body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "lifecycle"}}})
	l.check(diags)
	r.Body = rest
	b := l.single(meta.Blocks)
	if b == nil {
		return
	}
	body := l.refuse(b.Body, hcl.BodySchema{
		Attributes: arguments("prevent_destroy"),
		Blocks:     []hcl.BlockHeaderSchema{{Type: "precondition"}, {Type: "postcondition"}, {Type: "action_trigger"}},
	})
	content, diags := body.Content(&hcl.BodySchema{Attributes: arguments("ignore_changes", "create_before_destroy", "replace_triggered_by")})
	l.check(diags)
	for _, a := range inOrder(content.Attributes) {
		switch {
		case blockType != "resource":
			l.fail(a.NameRange, "Invalid "+blockType+" resource lifecycle argument", "%s is for managed resources. Remove it.", a.Name)
		case a.Name == "create_before_destroy":
			constant(l, a, &r.Lifecycle.CreateBeforeDestroy)
		case a.Name == "ignore_changes":
			l.ignoreChanges(&r.Lifecycle, a.Expr)
		default:
			l.replaceTriggeredBy(&r.Lifecycle, a.Expr)
		}
	}
}

func (l *loader) ignoreChanges(into *Lifecycle, list hcl.Expression) {
	if hcl.ExprAsKeyword(list) == "all" {
		into.IgnoreChanges = []cty.Path{{}}
		return
	}
	exprs, diags := hcl.ExprList(list)
	l.check(diags)
	for _, expr := range exprs {
		steps, diags := hcl.RelTraversalForExpr(unquoted(expr))
		l.check(diags)
		var path cty.Path
		for _, step := range steps {
			switch step := step.(type) {
			case hcl.TraverseAttr:
				path = path.GetAttr(step.Name)
			case hcl.TraverseIndex:
				path = path.Index(step.Key)
			}
		}
		into.IgnoreChanges, into.ignored = append(into.IgnoreChanges, path), append(into.ignored, steps)
	}
}

// CheckIgnored returns an error for each path in ignore_changes that the schema does not have.
func (r *Resource) CheckIgnored() error {
	var errs []error
	for _, steps := range r.Lifecycle.ignored {
		_, diags := steps.TraverseRel(cty.UnknownVal(r.Schema.Type))
		errs = append(errs, report.FromHCL(diags))
	}
	return errors.Join(errs...)
}

func (l *loader) replaceTriggeredBy(into *Lifecycle, list hcl.Expression) {
	exprs, diags := hcl.ExprList(list)
	l.check(diags)
	for _, expr := range exprs {
		trigger, ok := l.reference(expr, "Invalid replace_triggered_by expression")
		for _, steps := range trigger.variables() {
			if names := addr.Names(steps); !slices.Equal(names, []string{"count", "index"}) && !slices.Equal(names, []string{"each", "key"}) {
				l.fail(steps.SourceRange(), "Invalid reference in replace_triggered_by expression", "An index must be a constant, count.index or each.key.")
			}
		}
		if ok {
			into.ReplaceTriggeredBy = append(into.ReplaceTriggeredBy, trigger)
		}
	}
}

func (l *loader) linkTrigger(r *Resource, trigger Reference) {
	l.refer(&r.Decl, trigger.Resource.String(), trigger.Range)
	l.mentions(&r.Decl, trigger.variables(), r.By)
	if target, ok := l.config.byID[trigger.Resource.String()].(*Resource); ok && len(trigger.path) > 0 {
		name, _ := trigger.path[0].Value(nil)
		if name.Type() != cty.String || target.Schema.Field(name.AsString()) == nil {
			l.fail(trigger.Range, "Unsupported attribute", "%s has no such attribute. Correct the name.", target.ID)
		}
	}
}

// spreadCreateBeforeDestroy sets the option on what such a resource depends on, whose old objects must outlive its own.
func (l *loader) spreadCreateBeforeDestroy() {
	for _, n := range l.config.Nodes {
		if user, ok := n.(*Resource); ok && user.Lifecycle.CreateBeforeDestroy {
			for _, id := range l.config.Reach(user.ID) {
				if used, ok := l.config.byID[id].(*Resource); ok {
					used.Lifecycle.CreateBeforeDestroy = true
				}
			}
		}
	}
}
