package traps

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/client"
	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/rules"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// Updates plans an update of a made-up object, and warns of what that does to the attributes that
// it did not touch. Plan modifiers are not in the wire schema, so only a plan can show them.
func Updates(p *client.Process, name string) []report.Diagnostic {
	found, err := probe(p, name, sampler{filled: true})
	if err != nil {
		// A custom type may have rejected a made-up value.
		found, err = probe(p, name, sampler{})
	}
	if err != nil {
		return []report.Diagnostic{warning("Plans not checked", "",
			"The resource cannot plan a made-up update without a configured provider. Test it with a configuration.\n"+err.Error())}
	}
	return found
}

// probe changes one attribute after another, until it finds one that can be updated in place.
func probe(p *client.Process, name string, s sampler) ([]report.Diagnostic, error) {
	schema := p.Schema.Resources[name].Object
	prior := s.object(schema, true)
	// A change of a nested field hides what happens inside it, so those come last.
	nested := func(f *shape.Field) bool { return f.Nested != nil }
	leaves := slices.DeleteFunc(slices.Clone(schema.Fields), nested)
	others := slices.DeleteFunc(slices.Clone(schema.Fields), func(f *shape.Field) bool { return !nested(f) })
	for _, changed := range append(leaves, others...) {
		if !changed.Required && !changed.Optional || changed.WriteOnly {
			continue
		}
		values := s.object(schema, false).AsValueMap()
		values[changed.Name] = cty.UnknownVal(changed.Type)
		config := cty.ObjectVal(values)
		result, err := p.Plan(name, client.Object{Value: prior, Identity: client.NoIdentity}, rules.ProposedNew(schema, prior, config), config)
		if err != nil {
			return nil, err
		}
		forcing, _ := rules.Replacing(schema, prior, result.Value, result.Replace)
		if !slices.ContainsFunc(forcing, func(path cty.Path) bool { return path.HasPrefix(cty.GetAttrPath(changed.Name)) }) {
			return sideEffects(changed.Name, config, result.Value, forcing), nil
		}
	}
	return nil, nil
}

func sideEffects(changed string, config, planned cty.Value, forcing []cty.Path) []report.Diagnostic {
	var found []report.Diagnostic
	for _, path := range forcing {
		if after, ok := render.At(planned, path); ok && !after.IsWhollyKnown() {
			found = append(found, warning("Every update replaces the resource", render.Path(path),
				"A change of "+changed+" makes this computed value unknown, and that forces replacement. "+
					"Put UseStateForUnknown on what is computed, or use RequiresReplaceIfConfigured."))
		}
	}
	id, ok := shape.Element(planned, cty.StringVal("id"))
	if len(found) == 0 && ok && !id.IsKnown() && config.GetAttr("id").IsNull() {
		found = append(found, warning("Every update makes the id unknown", "id",
			"A change of "+changed+" plans a new id, so whatever refers to it changes too, or is replaced. If the id stays, add UseStateForUnknown."))
	}
	return found
}

// sampler makes up objects, with one element in each nested collection.
type sampler struct {
	// filled gives values to computed leaves. Without it all leaves are null, which every type accepts.
	filled bool
}

func (s sampler) object(o *shape.Object, stored bool) cty.Value {
	values := map[string]cty.Value{}
	for _, f := range o.Fields {
		switch {
		case f.Computed && !stored, f.WriteOnly:
			values[f.Name] = f.Absent()
		case f.Nested != nil && !f.Computed:
			values[f.Name] = nest(f, s.object(f.Nested, stored))
		case f.Computed && s.filled:
			values[f.Name] = sample(f)
		default:
			values[f.Name] = f.Absent()
		}
	}
	return cty.ObjectVal(values)
}

func nest(f *shape.Field, object cty.Value) cty.Value {
	switch f.Nesting {
	case shape.List:
		return cty.ListVal([]cty.Value{object})
	case shape.Set:
		return cty.SetVal([]cty.Value{object})
	case shape.Map:
		return cty.MapVal(map[string]cty.Value{"key": object})
	default:
		return object
	}
}

func sample(f *shape.Field) cty.Value {
	switch ty := f.Type; {
	case ty == cty.String || ty == cty.DynamicPseudoType:
		return cty.StringVal("sample")
	case ty == cty.Number:
		return cty.NumberIntVal(1)
	case ty == cty.Bool:
		return cty.True
	case ty.IsListType():
		return cty.ListValEmpty(ty.ElementType())
	case ty.IsSetType():
		return cty.SetValEmpty(ty.ElementType())
	case ty.IsMapType():
		return cty.MapValEmpty(ty.ElementType())
	case ty.IsObjectType():
		values := map[string]cty.Value{}
		for name, attribute := range ty.AttributeTypes() {
			values[name] = cty.NullVal(attribute)
		}
		return cty.ObjectVal(values)
	default:
		return f.Absent()
	}
}
