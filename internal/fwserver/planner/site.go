package planner

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema/planmodifier"
)

// planned are the traits that some pass acts on. Other subtrees get no sites.
const planned = tree.Computed | tree.WriteOnly | tree.Modifiers | tree.Semantic

// site is one place in the plan, with its counterparts in the configuration and
// the prior state. A counterpart that does not exist is null.
type site struct {
	node   *tree.Node
	parent *site
	index  int    // in a list or set
	key    string // in a map or object

	config, prior tftypes.Value
	plan          tftypes.Value // read it with value
	children      []site        // made by expand, dropped by set

	path     path.Path
	cause    cause
	modifier planmodifier.Describer // if the cause is one
	traits   siteTrait

	located bool // path is set
	linked  bool // the children have their priors
	stale   bool // a child has changed since plan was built
	frozen  bool // plan is the prior as a whole, and is only valid that way
}

// siteTrait is a set of facts that a site passes on to its children.
type siteTrait uint8

const (
	// unmerged: the plan was taken from the configuration and not from the proposal,
	// so computed values are yet to be carried over from the prior.
	unmerged siteTrait = 1 << iota
	// defaulted: the plan is the default of an ancestor.
	defaulted
	// unchecked: Terraform does not compare the plan with the configuration.
	unchecked
	// pinned: the plan must keep the configuration's spelling.
	pinned
	// moved: what lies at the index where Terraform will look is not the prior.
	moved
	// shuffled: the plan is the prior or a modifier's result, so its elements may
	// be in another order than the configuration's.
	shuffled
	// respelled: the plan is the prior, in place of a configuration that means the same.
	respelled
	// namesake: the prior is an element of the same name, good for configured values only.
	namesake
)

func (s *site) is(t siteTrait) bool { return s.traits&t != 0 }

// isProviders reports whether neither the configuration nor a default gives s a value.
func (s *site) isProviders() bool {
	return s.node.Is(tree.Computed) && !s.node.Is(tree.Default) && s.config.IsNull()
}

// set replaces the planned value.
func (s *site) set(v tftypes.Value, why cause) {
	s.plan, s.cause = v, why
	s.children, s.linked, s.stale = nil, false, false
	for up := s.parent; up != nil && !up.stale; up = up.parent {
		up.stale = true
	}
}

// value returns the planned value, rebuilding only what has changed.
func (s *site) value() tftypes.Value {
	if !s.stale {
		return s.plan
	}
	if s.node.Kind.IsKeyed() {
		fields := maps.Clone(tfvalue.Fields(s.plan))
		for i := range s.children {
			fields[s.children[i].key] = s.children[i].value()
		}
		s.plan = tree.Rebuild(s.node, fields)
	} else {
		s.plan = tree.Rebuild(s.node, s.elements())
	}
	s.stale = false
	return s.plan
}

// elements returns the planned elements of an expanded list or set.
func (s *site) elements() []tftypes.Value {
	items := make([]tftypes.Value, len(s.children))
	for i := range items {
		items[i] = s.children[i].value()
	}
	return items
}

func (s *site) locate(ctx context.Context) path.Path {
	if s.located {
		return s.path
	}
	var step tfvalue.Step
	switch n := s.parent.node; n.Kind {
	case tfvalue.Object:
		step = tfvalue.Name(s.key)
	case tfvalue.Map:
		step = tfvalue.Key(s.key)
	case tfvalue.Set:
		element := s.value()
		step = tfvalue.Member(&element, s.node.Type, n.Has(tree.Secret))
	default:
		step = tfvalue.Index(s.index)
	}
	s.path, s.located = step.From(ctx, s.parent.locate(ctx)), true
	return s.path
}

// expand returns the children of s, with their configuration and plan.
func (p *planner) expand(s *site) []site {
	n := s.node
	if s.children != nil || !n.Is(tree.Nested) || !n.Has(planned) || !tfvalue.Present(s.plan) {
		return s.children
	}
	if s.cause == byPrior || s.cause == byModifier {
		s.traits |= shuffled
	}
	traits := s.traits
	if n.Kind == tfvalue.Set || n.Is(tree.Computed) && s.config.IsNull() {
		traits |= unchecked
	}
	add := func(n *tree.Node, key string, config, plan tftypes.Value) {
		if config.Type() == nil {
			config = n.Null()
		}
		s.children = append(s.children, site{
			node: n, parent: s, index: len(s.children), key: key, traits: traits, config: config, plan: plan,
		})
	}

	switch n.Kind {
	case tfvalue.Object:
		config, plan := tfvalue.Fields(s.config), tfvalue.Fields(s.plan)
		count := 0
		for _, f := range n.Fields {
			if f.Has(planned) {
				count++
			}
		}
		s.children = make([]site, 0, count)
		for f := range n.AttributesThenBlocks() {
			if f.Has(planned) {
				add(f, f.Name, config[f.Name], plan[f.Name])
			}
		}
	case tfvalue.Map:
		config, plan := tfvalue.Fields(s.config), tfvalue.Fields(s.plan)
		s.children = make([]site, 0, len(plan))
		for _, key := range slices.Sorted(maps.Keys(plan)) {
			add(n.Elem, key, config[key], plan[key])
		}
	default:
		plan := tfvalue.Items(s.plan)
		s.children = make([]site, 0, len(plan))
		for i, config := range p.configsOf(s, plan) {
			add(n.Elem, "", config, plan[i])
		}
	}
	return s.children
}
