package engine

import (
	"errors"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/state"
)

// Validate checks a configuration with an unconfigured provider. Variables and resources are unknown.
func (e *Engine) Validate(c *config.Config) bool {
	w, ok := e.newWalk(c, state.New(), e.offline.Functions())
	if ok {
		w.visit(validation{w}, c.Nodes)
	}
	return ok && len(w.failed) == 0
}

type validation struct{ *walk }

func (validation) variable(v *config.Variable) (cty.Value, error) {
	return v.Value(map[string]cty.Value{v.Name: cty.DynamicVal})
}

// configure passes over an empty configuration, which a calling module might fill in.
func (v validation) configure(p *config.Provider) error {
	if attrs, diags := p.Body.JustAttributes(); len(attrs) == 0 && !diags.HasErrors() {
		return nil
	}
	_, err := v.validatedProvider(p)
	return err
}

func (w *walk) validatedProvider(p *config.Provider) (cty.Value, error) {
	value, _, err := decode(p.Body, w.schema.Config, w.context(&p.Decl))
	if err == nil {
		err = w.provider.ValidateProvider(value)
	}
	return value, err
}

func (v validation) resource(r *config.Resource) (cty.Value, bool) {
	value, each := cty.UnknownVal(r.Schema.Type), cty.DynamicVal
	switch r.By {
	case addr.Count:
		value, each = cty.UnknownVal(cty.List(r.Schema.Type)), cty.UnknownVal(cty.Number)
	case addr.ForEach:
		value = cty.UnknownVal(cty.Map(r.Schema.Type))
	}
	return value, v.step(r.ID, r.Range, func() error {
		var unrepeatable error
		if r.Repeat != nil {
			_, _, unrepeatable = v.repetition(r)
		}
		_, _, err := v.validated(v.instance(r, addr.Key{}, cty.UnknownVal(cty.String), each))
		return errors.Join(unrepeatable, err)
	})
}

// validated evaluates the configuration of an instance and has the provider check it.
func (w *walk) validated(in instance) (cty.Value, []cty.Path, error) {
	value, sensitive, err := decode(in.Body, in.Schema.Object, in.context)
	switch {
	case err != nil:
	case in.Address.Data:
		err = w.provider.ValidateData(in.Address.Type, value)
	default:
		err = w.provider.ValidateResource(in.Address.Type, value)
	}
	return value, sensitive, err
}
