package planner

// A modifier that reads the state beside its own value has to know where its prior lay.
// With the Key name:
//
//	configuration  [{name = "b"}]
//	prior          [{name = "a", id = "7"}, {name = "b", id = "8"}]
//	for id         Path is [0].id, and StatePath is [1].id

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/path"
)

// statePath returns the path of the prior of s, or the empty path if s has none elsewhere
// than at its own.
func (s *site) statePath(ctx context.Context) path.Path {
	if s.parent == nil {
		return path.Empty()
	}
	step, displaced := s.priorStep()
	above := s.parent.statePath(ctx)
	if above.Equal(path.Empty()) {
		if !displaced {
			return above
		}
		above = s.parent.locate(ctx)
	}
	return step.From(ctx, above)
}

// priorStep leads from the prior of the parent to that of s. It is displaced if it is not
// the step to s in the plan.
func (s *site) priorStep() (_ tfvalue.Step, displaced bool) {
	switch n := s.parent.node; {
	case n.Kind == tfvalue.Object:
		return tfvalue.Name(s.key), false
	case n.Kind == tfvalue.Map && s.priorKey != nil:
		return tfvalue.Key(*s.priorKey), true
	case n.Kind == tfvalue.Map:
		return tfvalue.Key(s.key), false
	case n.Kind == tfvalue.Set:
		return tfvalue.Member(&s.prior, s.node.Type, n.Has(tree.Secret)), !s.prior.IsNull()
	case s.priorIndex == equality.None:
		return tfvalue.Index(s.index), false
	}
	return tfvalue.Index(s.priorIndex), s.priorIndex != s.index
}

// findPriorKeys gives the entries of a map the spelling that their keys had, if that is another.
func (p *planner) findPriorKeys(s *site) {
	if s.node.MapKey == nil || !s.node.Elem.Has(tree.Modifiers) {
		return
	}
	spellings := map[string]tftypes.Value{}
	for key := range tfvalue.Fields(s.prior) {
		spellings[key] = tftypes.NewValue(tftypes.String, key)
	}
	spellings, _ = p.relation.AlignKeys(s.node, tfvalue.Fields(s.plan), spellings)
	for i := range s.children {
		child := &s.children[i]
		if spelling, ok := spellings[child.key]; ok && tfvalue.Text(spelling) != child.key {
			key := tfvalue.Text(spelling)
			child.priorKey = &key
		}
	}
}
