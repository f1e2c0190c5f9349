package engine

import (
	"errors"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
	"github.com/isoform-tf/isoform/providertest/internal/state"
)

// Validate checks a configuration with an unconfigured provider. Variables and resources are unknown.
func (e *Engine) Validate(c *config.Config) bool {
	w, ok := e.newWalk(c, state.New(), e.newScope(c))
	if ok {
		w.visit(validation{w}, c.Nodes)
	}
	return ok && w.finish()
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
	return v.block(r, r.Schema.Type, func(in instance) error {
		_, _, err := v.validated(in)
		return errors.Join(err, r.CheckIgnored())
	})
}

func (v validation) ephemeral(e *config.Ephemeral) (cty.Value, bool) {
	value, ok := v.block(&e.Resource, e.Schema.Type, func(in instance) error {
		configured, _, err := decode(in.Body, in.Schema.Object, in.context)
		if err != nil {
			return err
		}
		return v.provider.ValidateEphemeral(in.Address.Type, configured)
	})
	return value.Mark(shape.Ephemeral), ok
}

func (v validation) query(q *config.Query) (cty.Value, bool) {
	return v.block(&q.Resource, cty.DynamicPseudoType, func(in instance) error {
		_, err := v.validatedQuery(q, in)
		return err
	})
}

// block checks one instance that stands for all, and returns an unknown value for them. Each is of type ty.
func (v validation) block(r *config.Resource, ty cty.Type, check func(instance) error) (cty.Value, bool) {
	value, each := cty.UnknownVal(ty), cty.DynamicVal
	switch r.By {
	case addr.Count:
		value, each = cty.UnknownVal(cty.List(ty)), cty.UnknownVal(cty.Number)
	case addr.ForEach:
		value = cty.UnknownVal(cty.Map(ty))
	}
	return value, v.step(r.ID, r.Range, func() error {
		var unrepeatable error
		if r.Repeat != nil {
			_, _, unrepeatable = v.repetition(r)
		}
		return errors.Join(unrepeatable, check(v.instance(r, addr.Key{}, cty.UnknownVal(cty.String), each)))
	})
}

// validated evaluates the configuration of an instance and has the provider check it.
func (w *walk) validated(in instance) (cty.Value, []cty.Path, error) {
	value, sensitive, err := in.configured()
	switch {
	case value.IsNull():
	case in.Address.Data:
		err = errors.Join(err, w.provider.ValidateData(in.Address.Type, value))
	default:
		err = errors.Join(err, w.manager(in.Address).ValidateResource(in.Address.Type, value))
	}
	return value, sensitive, err
}
