package typed

import (
	"context"
	"maps"
	"reflect"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
)

// describer is a resource, data source or list with rules that its schema does not hold, and that
// the server therefore cannot describe. A typed provider tells it whether to do so itself.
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

// withDefaultsDescribed is for a schema whose defaults this package applies, out of the server's
// sight. It passes over the sensitive ones.
func withDefaultsDescribed(ctx context.Context, s schema.Schema) schema.Schema {
	return edited(s, func(root draft) {
		root.eachAttribute(false, func(a schema.Attribute, d draft, sensitive bool) {
			if hook := hookField(a, "Default"); hook.IsValid() && !sensitive && !holds(a, schema.Attribute.IsSensitive) {
				declared, _ := reflect.TypeAssert[defaults.Describer](hook)
				d.describe(endSentence(declared.MarkdownDescription(ctx)))
			}
		})
	})
}

// withArgumentsDescribed returns the schema of a data source, whose optional arguments tell their defaults.
func (d *lookupDefinition) withArgumentsDescribed(ctx context.Context) schema.Schema {
	described, _ := schema.ForDataSource(withDefaultsDescribed(ctx, d.schema), d.opts) // it has passed without the sentences
	for name, a := range d.served.Attributes {
		if !a.IsOptional() {
			described.Attributes[name] = a
		}
	}
	return described
}
