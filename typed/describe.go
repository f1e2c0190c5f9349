package typed

import (
	"context"
	"maps"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
)

// describer is a resource or list with rules that its schema does not hold, and that the server
// therefore cannot describe. A typed provider tells it whether to do so itself.
type describer struct{ describing bool }

func (d *describer) describeRules() { d.describing = true }

// withReplacementDescribed returns the schema of a resource without Update, in which each
// argument says that it replaces the resource. The server does not repeat the sentence for one
// that is also tagged replace.
func (d *definition) withReplacementDescribed(ctx context.Context) schema.Schema {
	describe := func(member draft) { member.describe(planmodifier.RequiresReplace().MarkdownDescription(ctx)) }
	s := d.schema
	s.Attributes, s.Blocks = maps.Clone(s.Attributes), maps.Clone(s.Blocks)
	for _, f := range d.members {
		switch a := s.Attributes[f.name]; {
		case d.isTimeouts(f.name), d.sparedAfterImport(ctx, path.Root(f.name)):
		case a == nil:
			s.Blocks[f.name] = edited(s.Blocks[f.name], describe)
		case (a.IsRequired() || a.IsOptional()) && !a.IsWriteOnly():
			s.Attributes[f.name] = edited(a, describe)
		}
	}
	return s
}
