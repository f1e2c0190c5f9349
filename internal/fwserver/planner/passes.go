package planner

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/compile"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/tfsdk"
)

// applyDefaults fills in defaults and drops write-only values. It needs no prior,
// and so can run before pairing.
func (p *planner) applyDefaults(s *site) {
	n := s.node
	switch {
	case n.Is(tree.WriteOnly):
		s.set(n.Null(), byConfig)
		return
	case n.Is(tree.Default) && s.config.IsNull():
		v, diags := compile.Of(n).Default(p.ctx, s.locate(p.ctx))
		if p.diags.Append(diags...); !diags.HasError() && (n.Is(tree.Nested) || !equality.Same(n, v, s.plan)) {
			s.set(v, byDefault)
		}
		s.cause, s.traits = byDefault, s.traits|defaulted
		return
	case pairsByContent(n) && !s.is(unmerged) && tfvalue.Present(s.config):
		// Terraform merged these elements with the wrong priors, or with none.
		s.set(s.config, byConfig)
		s.traits |= unmerged
	}
	children := p.expand(s)
	for i := range children {
		p.applyDefaults(&children[i])
	}
}

// link gives each site its prior, and keeps that where the plan means the same.
func (p *planner) link(s *site) {
	if s.carriesPrior() {
		s.set(s.prior, byPrior)
		p.applyDefaults(s)
	}
	children := p.open(s)
	for i := range children {
		p.link(&children[i])
	}
	p.respell(s)
}

// carriesPrior reports whether s is a computed value that the proposal would have
// carried over from the prior, had the plan been made from the proposal.
func (s *site) carriesPrior() bool {
	n := s.node
	if !s.isProviders() || !s.plan.IsNull() || s.prior.IsNull() {
		return false
	}
	if s.is(defaulted) {
		return !n.Is(tree.Optional)
	}
	return s.is(unmerged) && !n.WasConfigured(s.prior)
}

// forgiving reports whether values of n are compared by meaning as a whole. The
// children of a nested value have their own turn.
func forgiving(n *tree.Node) bool {
	return n.Is(tree.Semantic) || !n.Is(tree.Nested) && n.Has(tree.Semantic)
}

// respell plans the prior in place of a value that means the same.
func (p *planner) respell(s *site) {
	n := s.node
	if !forgiving(n) || p.Exact || s.inNewObject() {
		return
	}
	v := s.value()
	if s.is(unchecked) && n.Is(tree.Attribute) && !tfvalue.FullyKnown(s.config) && p.mayRespell(s)(s.prior) {
		s.set(tfvalue.Unknown(n.Raw), byConfig)
		return
	}
	if equality.Same(n, v, s.prior) || !p.relation.Holds(n, s.prior, v) {
		return
	}
	if !s.is(pinned) && !s.ordersWriteOnly() && (s.is(unchecked) || !s.is(moved) && mayPlanPrior(n, s.config, s.prior, false)) {
		s.set(s.prior, byPrior)
		s.traits |= respelled
		s.frozen = !n.Has(tree.Computed) || !s.is(unchecked) && !mayPlanPrior(n, s.config, s.prior, true)
	} else if !n.Is(tree.Nested) {
		s.prior = v // it shows in the plan, but is no reason to replace
	}
}

// ordersWriteOnly reports whether s is a list with write-only values in it. Its plan
// must keep the configuration's order, since a provider finds those by index.
func (s *site) ordersWriteOnly() bool {
	return s.node.Kind == tfvalue.List && s.node.Any(s.config, tree.WriteOnly, func(n *tree.Node, _ tftypes.Value) bool { return n.Is(tree.WriteOnly) })
}

// mayPlanPrior reports whether Terraform accepts prior as the plan for config. If
// byLeaf is set, it must do so even once computed values in it are marked unknown.
func mayPlanPrior(n *tree.Node, config, prior tftypes.Value, byLeaf bool) bool {
	switch {
	case n.Kind == tfvalue.Dynamic && config.IsNull() && !n.Is(tree.Computed|tree.WriteOnly):
		return equality.Same(n, config, prior)
	case n.Is(tree.Attribute) && (!byLeaf || !n.Is(tree.Nested) || config.IsNull() || prior.IsNull()):
		return config.IsNull() == prior.IsNull() || config.IsNull() && n.Is(tree.Computed) || n.Is(tree.WriteOnly)
	case n.Kind == tfvalue.Set:
		return n.Is(tree.Block) || len(tfvalue.Items(config)) == len(tfvalue.Items(prior))
	case n.Kind == tfvalue.List:
		return slices.EqualFunc(tfvalue.Items(config), tfvalue.Items(prior), func(config, prior tftypes.Value) bool {
			return mayPlanPrior(n.Elem, config, prior, byLeaf)
		})
	case n.Kind == tfvalue.Map:
		return maps.EqualFunc(tfvalue.Fields(config), tfvalue.Fields(prior), func(config, prior tftypes.Value) bool {
			return mayPlanPrior(n.Elem, config, prior, byLeaf)
		})
	}
	configs, priors := tfvalue.Fields(config), tfvalue.Fields(prior)
	ok := config.IsNull() == prior.IsNull()
	for _, f := range n.Fields {
		ok = ok && mayPlanPrior(f, configs[f.Name], priors[f.Name], byLeaf)
	}
	return ok
}

// inNewObject reports whether the object that s is, or is in, has no prior.
func (s *site) inNewObject() bool {
	if s.node.Is(tree.Attribute|tree.Block) && !s.is(namesake) {
		return s.parent.prior.IsNull()
	}
	return s.prior.IsNull()
}

// mark makes unknown the computed values that an apply may change.
func (p *planner) mark(s *site) {
	n := s.node
	switch {
	case !n.Has(tree.Computed):
	case s.isProviders() && !s.isDecidedAbove():
		if !p.settling || !equality.Same(n, s.value(), s.prior) {
			s.set(tfvalue.Unknown(n.Raw), byMarking)
			p.marked = true
		}
	case s.frozen || s.isUntouchedSetElement():
	default:
		children := p.open(s)
		for i := range children {
			p.mark(&children[i])
		}
	}
}

// isDecidedAbove reports whether an ancestor's default or prior stands in for the
// configuration of s.
func (s *site) isDecidedAbove() bool {
	return s.node.Is(tree.Optional) && (s.parent.is(respelled) || s.is(defaulted) && !s.value().IsNull())
}

// isUntouchedSetElement reports whether s has computed values to keep. Marking
// them would show every element of the set as removed and added.
func (s *site) isUntouchedSetElement() bool {
	return s.parent != nil && s.parent.node.Kind == tfvalue.Set &&
		equality.Same(s.node, s.value(), s.prior) && !equality.Same(s.node, s.value(), s.config)
}

// modify runs the plan modifiers, a parent's before its children's.
func (p *planner) modify(s *site) {
	n := s.node
	if !n.Has(tree.Modifiers) {
		return
	}
	s.located = s.parent == nil // the path through a set holds the element, which may have changed
	if n.Is(tree.Modifiers) && !p.runModifiers(s) {
		return
	}
	children := p.open(s)
	p.pairNamesakes(s)
	for i := range children {
		p.modify(&children[i])
	}
}

func (p *planner) runModifiers(s *site) (ok bool) {
	m := compile.Modification{
		Config: tfsdk.Config{Schema: p.Schema, Raw: p.Config}, ConfigValue: s.config,
		State: tfsdk.State{Schema: p.Schema, Raw: p.Prior}, StateValue: s.prior,
		Plan: p.snapshot, PlanValue: s.value(),
		Path: s.locate(p.ctx), InNewObject: s.inNewObject() && !p.Prior.IsNull(), Private: p.private,
	}
	compile.Of(s.node).Modify(p.ctx, &m)
	p.private = m.Private
	p.diags = append(p.diags, m.Diagnostics...)
	if m.ChangedBy != nil {
		s.set(m.PlanValue, byModifier)
		s.modifier = m.ChangedBy
	}
	if m.RequiresReplace && !p.onlyRespelled(s) {
		// Terraform drops a path at which it sees no change, and it looks by index.
		for s.is(moved) {
			s = s.parent
		}
		p.replace = append(p.replace, s.locate(p.ctx))
	}
	return !m.Diagnostics.HasError()
}

// onlyRespelled reports whether s differs from its prior in nothing but a spelling
// or an order that the plan could not keep.
func (p *planner) onlyRespelled(s *site) bool {
	n := s.node
	return n.Has(tree.Semantic) && p.relation.Holds(n, s.prior, s.value()) && !equality.Same(n, s.prior, s.value())
}

// refuseMerged reports a set attribute whose elements differ only by leaving a value
// to its default. Terraform would merge them, and blame the provider for the loss.
func (p *planner) refuseMerged(s *site) {
	n := s.node
	if !n.Has(tree.Default) {
		return
	}
	if n.Kind == tfvalue.Set && n.Is(tree.Attribute) && tfvalue.Present(s.config) && n.Elem.Has(tree.Default) && tfvalue.Repeats(s.elements()) != nil {
		at := s.locate(p.ctx)
		p.diags.AddAttributeError(at, "Duplicate Set Element", tfvalue.Place(at)+" has elements that are the same once their defaults are filled in. Remove one of them.")
	}
	for i := range s.children {
		p.refuseMerged(&s.children[i])
	}
}
