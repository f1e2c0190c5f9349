package engine

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/client"
	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// importBlocks evaluates the import blocks whose target is r.
func (w *walk) importBlocks(r *config.Resource) (map[addr.Instance]Import, error) {
	if len(r.Imports) == 0 {
		return nil, nil
	}
	instances, err := w.expand(r)
	if err != nil {
		return nil, err
	}
	imports := map[addr.Instance]Import{}
	for _, block := range r.Imports {
		contexts, err := w.importContexts(r, block)
		if err != nil {
			return nil, err
		}
		for _, ctx := range contexts {
			what, err := evaluateImport(block, r.Schema, ctx)
			switch _, taken := imports[what.Address]; {
			case err != nil:
				return nil, err
			case taken:
				return nil, report.At(block.To.Range, "Duplicate import configuration for \""+what.Address.String()+"\"", "One object at most can be imported to an address. Remove the other import.")
			case !slices.ContainsFunc(instances, func(in instance) bool { return in.address == what.Address }):
				return nil, config.NoImportTarget(block.To.Range, what.Address)
			}
			imports[what.Address] = what
		}
	}
	return imports, nil
}

// importContexts returns a context for each repetition of an import block. Unlike a resource, it may repeat over a list.
func (w *walk) importContexts(r *config.Resource, block config.Import) ([]*hcl.EvalContext, error) {
	if block.ForEach == nil {
		return []*hcl.EvalContext{w.context(&r.Decl)}, nil
	}
	each, err := w.expression(block.ForEach, &r.Decl)
	if err != nil {
		return nil, err
	}
	if each.IsMarked() || each.IsNull() || !each.IsWhollyKnown() || !each.CanIterateElements() {
		return nil, report.At(block.ForEach.Range(), "Invalid for_each argument", "for_each must be a collection that is known during the plan, and neither sensitive nor ephemeral.")
	}
	var contexts []*hcl.EvalContext
	for key, value := range each.Elements() {
		contexts = append(contexts, w.instance(r, addr.Key{}, key, value).context)
	}
	return contexts, nil
}

func evaluateImport(block config.Import, schema *shape.Resource, ctx *hcl.EvalContext) (what Import, err error) {
	what.Identity = client.NoIdentity
	if what.Address, _, err = block.To.Resolve(ctx); err != nil {
		return what, err
	}
	if block.Identity != nil {
		if schema.Identity == nil {
			return what, report.At(block.Identity.Range(), "Invalid import identity argument", "The resource type has no identity schema. Import it by id.")
		}
		what.Identity, err = importKey("identity", block.Identity, schema.Identity.Constraint(), ctx)
		return what, err
	}
	id, err := importKey("id", block.ID, cty.String, ctx)
	if err == nil {
		what.ID = id.AsString()
	}
	return what, err
}

// importKey evaluates the id or the identity of an import block.
func importKey(name string, expr hcl.Expression, ty cty.Type, ctx *hcl.EvalContext) (cty.Value, error) {
	marked, diags := expr.Value(ctx)
	if diags.HasErrors() {
		return cty.NilVal, report.FromHCL(diags)
	}
	value, _, ephemeral := shape.Marks(marked)
	value, err := convert.Convert(value, ty)
	var reason string
	switch {
	case err != nil:
		reason = "is of the wrong type: " + err.Error()
	case value.IsNull(), value.RawEquals(cty.StringVal("")):
		reason = "is null or empty. Give it a value"
	case !value.IsWhollyKnown():
		reason = "depends on values that are known only after apply. Derive it from the configuration alone"
	case len(ephemeral) > 0:
		reason = "is ephemeral, and would be stored. Derive it from something else"
	default:
		return value, nil
	}
	return cty.NilVal, report.At(expr.Range(), "Invalid import "+name+" argument", "The %s %s.", name, reason)
}
