package engine

import (
	"errors"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/isoform-tf/isoform/providertest/internal/client"
	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/funcs"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
	"github.com/isoform-tf/isoform/providertest/internal/state"
)

// walk is one pass over a configuration, with a provider process of its own.
type walk struct {
	*Engine
	config   *config.Config
	state    *state.State
	provider *client.Process
	table    map[string]function.Function
	values   map[string]cty.Value // by node ID
	failed   map[string]bool      // by node ID
}

// A phase is what differs between validating, planning and applying.
type phase interface {
	variable(*config.Variable) (cty.Value, error)
	configure(*config.Provider) error
	resource(*config.Resource) (cty.Value, bool)
}

func (e *Engine) newWalk(c *config.Config, s *state.State, functions map[string]function.Function) (*walk, bool) {
	provider, ok := e.start()
	w := &walk{
		Engine: e, config: c, state: s, provider: provider,
		table: funcs.Builtin(), values: map[string]cty.Value{}, failed: map[string]bool{},
	}
	for _, prefix := range c.ProviderNames {
		for name, f := range functions {
			w.table["provider::"+prefix+"::"+name] = f
		}
	}
	return w, ok
}

// visit evaluates the nodes in order. A failure stops only those that depend on it.
func (w *walk) visit(p phase, nodes []config.Node) {
	for _, n := range nodes {
		d := n.Declared()
		if w.failed[d.ID] || slices.ContainsFunc(d.Refs, func(id string) bool { return w.failed[id] }) {
			w.failed[d.ID] = true
			continue
		}
		var ok bool
		switch r, isResource := n.(*config.Resource); {
		case d.Err != nil:
			w.Log.Add(d.Err, d.ID, d.Range)
		case isResource:
			w.values[d.ID], ok = p.resource(r)
		default:
			ok = w.step(d.ID, d.Range, func() (err error) {
				w.values[d.ID], err = w.evaluate(p, n)
				return err
			})
		}
		if !ok {
			w.failed[d.ID] = true
		}
	}
}

func (w *walk) evaluate(p phase, n config.Node) (cty.Value, error) {
	switch n := n.(type) {
	case *config.Variable:
		return p.variable(n)
	case *config.Local:
		return w.expression(n.Expr, &n.Decl)
	case *config.Output:
		return w.output(n)
	case *config.Provider:
		// Terraform does not even start a provider that has nothing to manage.
		if !w.config.HasResources() && len(w.state.Objects) == 0 {
			return cty.NilVal, nil
		}
		return cty.NilVal, p.configure(n)
	default:
		return cty.NilVal, nil
	}
}

func (w *walk) output(o *config.Output) (cty.Value, error) {
	value, err := w.expression(o.Expr, &o.Decl)
	switch {
	case err != nil:
		return cty.NilVal, err
	case o.Sensitive:
		value, _ = value.UnmarkDeep()
		return value.Mark(shape.Sensitive), nil
	case value.ContainsMarked():
		return cty.NilVal, report.Errorf("Output refers to sensitive values", "Add sensitive = true to the output.")
	default:
		return value, nil
	}
}

// outputs returns the outputs that were evaluated. Terraform does not keep null ones.
func (w *walk) outputs() map[string]cty.Value {
	outputs := map[string]cty.Value{}
	for _, n := range w.config.Nodes {
		if o, ok := n.(*config.Output); ok {
			outputs[o.Name] = w.values[o.ID]
			if w.failed[o.ID] {
				outputs[o.Name] = w.state.Outputs[o.Name]
			}
		}
	}
	maps.DeleteFunc(outputs, func(_ string, v cty.Value) bool { return v.IsNull() })
	return outputs
}

func (w *walk) variable(v *config.Variable) (cty.Value, error) { return v.Value(w.Variables) }

func (w *walk) configure(p *config.Provider) error {
	value, err := w.validatedProvider(p)
	if err == nil {
		err = w.provider.Configure(value)
	}
	if err != nil && p.Implied {
		err = errors.Join(err, report.Errorf("Invalid provider configuration", "The provider was given an empty configuration. If it needs arguments, add a provider block."))
	}
	return err
}
