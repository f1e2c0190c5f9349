package engine

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/builtin"
	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/report"
)

// moveAll checks the removed blocks, and carries out the moved blocks on the state, before anything is read.
func (p *planning) moveAll() bool {
	p.plan.Moved = map[addr.Instance]addr.Instance{}
	for removed := range p.config.Forgotten {
		if n := p.config.Node(removed.String()); n != nil {
			return p.step(removed.String(), n.Declared().Range, func() error {
				return report.Errorf("Removed resource still exists", "A removed block names it. Delete one of the two.")
			})
		}
	}
	for _, m := range p.config.Moves {
		if !p.step(m.From.String(), m.Range, func() error { return p.move(m) }) {
			return false
		}
	}
	return true
}

func (p *planning) move(m config.Move) error {
	stored := p.state.Instances()
	moving := slices.DeleteFunc(slices.Clone(stored), func(address addr.Instance) bool { return !m.Covers(m.From, address) })
	if len(moving) > 0 && slices.ContainsFunc(stored, func(address addr.Instance) bool { return m.Covers(m.To, address) }) {
		p.warnings = append(p.warnings, report.Diagnostic{
			Warning: true, Summary: "Unresolved resource instance address changes",
			Detail: "The state already has " + m.To.String() + ", so nothing moves there, and what stays behind is deleted.",
		})
		return nil
	}
	for _, from := range moving {
		to := m.Destination(from)
		if p.state.Move(from, to); from.Type != to.Type {
			if err := p.convert(from.Resource, to); err != nil {
				return err
			}
		}
		p.plan.Moved[to] = cmp.Or(p.plan.Moved[from], from)
		delete(p.plan.Moved, from)
	}
	return nil
}

// convert has the provider, unconfigured, rewrite an object that has come to an address of another type.
func (p *planning) convert(from addr.Resource, to addr.Instance) error {
	schema, err := p.schemaOf(to)
	switch {
	case err != nil:
		return err
	case builtin.Is(to.Resource):
		return config.Unsupported(hcl.Range{}, "a move from another type to "+to.Type)
	case !p.schema.MoveState:
		return report.Errorf("Unsupported `moved` across resource types", "The provider does not announce the MoveResourceState capability.")
	}
	stored := p.state.Objects[to]
	o := fromStored(schema, stored)
	if o.Object, err = p.offline.Move(cmp.Or(stored.Provider, p.source(from)), from.Type, to.Type, stored); err != nil {
		return err
	}
	if err := errors.Join(checkKnown(invalidMove, o), checkWriteOnly(invalidMove, o), checkIdentity(o)); err != nil {
		return err
	}
	return store(p.state, to, o)
}

// source returns the address that Terraform would have stored for the provider of r.
func (p *planning) source(r addr.Resource) string {
	if builtin.Is(r) {
		return builtin.Source
	}
	name, _, _ := strings.Cut(r.Type, "_")
	source := name
	if slices.Contains(p.config.ProviderNames, name) {
		source = cmp.Or(strings.ToLower(p.config.Source), name)
	}
	defaults := []string{"registry.terraform.io", "hashicorp"}
	return strings.Join(append(defaults[:max(0, 2-strings.Count(source, "/"))], source), "/")
}

// adopt moves an object between a and a[0] when count is added or removed, unless a moved block has a say.
func (p *planning) adopt(r *config.Resource) {
	if r.By == addr.ForEach || slices.ContainsFunc(p.config.Moves, func(m config.Move) bool { return m.Names(r.Address) }) {
		return
	}
	from, to := addr.Instance{Resource: r.Address}, addr.Instance{Resource: r.Address, Key: addr.Key{By: addr.Count}}
	if r.By == addr.Once {
		from, to = to, from
	}
	if p.state.Has(from) && !p.state.Has(to) {
		p.state.Move(from, to)
	}
}

// checkVacated rejects the moves whose origin the configuration still declares. The orphans must not be planned yet.
func (p *planning) checkVacated() {
	for _, m := range p.config.Moves {
		_, planned := p.plan.Changes[m.From]
		if planned || m.Whole() && p.config.Node(m.From.Resource.String()) != nil {
			p.step(m.From.String(), m.Range, func() error {
				return report.Errorf("Moved object still exists", "%s is still declared. Rename its block to match.", m.From)
			})
		}
	}
}
