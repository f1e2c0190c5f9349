package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/report"
)

// Import is an import block. It has an ID or an Identity.
type Import struct {
	To                    Reference
	ID, Identity, ForEach hcl.Expression
}

// Move is a moved block.
type Move struct {
	From, To addr.Instance
	Range    hcl.Range
}

// Whole reports whether the move takes every instance of a resource, as it does if neither end has a key.
func (m Move) Whole() bool { return m.From.Key == addr.Key{} && m.To.Key == addr.Key{} }

// Covers reports whether an end of the move, From or To, stands for the address.
func (m Move) Covers(end, address addr.Instance) bool {
	return address.Resource == end.Resource && (m.Whole() || address.Key == end.Key)
}

// Destination returns where an object that From covers goes.
func (m Move) Destination(address addr.Instance) addr.Instance {
	if address.Resource = m.To.Resource; !m.Whole() {
		address.Key = m.To.Key
	}
	return address
}

// Names reports whether either end is in r.
func (m Move) Names(r addr.Resource) bool { return m.From.Resource == r || m.To.Resource == r }

// NoImportTarget is the error for an import to an address that the configuration lacks.
func NoImportTarget(where hcl.Range, address addr.Instance) error {
	return report.At(where, "Configuration for import target does not exist", "The configuration has no %s. Declare it, or correct the address.", address)
}

// refactoring reads the blocks that speak of resources, once those are declared.
func (l *loader) refactoring(blocks hcl.Blocks) {
	for _, b := range blocks {
		switch b.Type {
		case "import":
			l.importBlock(b)
		case "moved":
			l.moved(b)
		case "removed":
			l.removed(b)
		}
	}
	l.chainMoves()
}

func required(names ...string) []hcl.AttributeSchema {
	schemas := arguments(names...)
	for i := range schemas {
		schemas[i].Required = true
	}
	return schemas
}

func (l *loader) importBlock(b *hcl.Block) {
	content, diags := b.Body.Content(&hcl.BodySchema{Attributes: append(required("to"), arguments("id", "identity", "for_each", "provider")...)})
	if l.check(diags); diags.HasErrors() {
		return
	}
	l.providerArgument(content.Attributes["provider"])
	expr := func(name string) hcl.Expression {
		if a := content.Attributes[name]; a != nil {
			return a.Expr
		}
		return nil
	}
	to, ok := l.address(content.Attributes["to"])
	i := Import{To: to, ID: expr("id"), Identity: expr("identity"), ForEach: expr("for_each")}
	switch target, declared := l.config.byID[to.Resource.String()].(*Resource); {
	case !ok:
	case (i.ID == nil) == (i.Identity == nil):
		l.fail(b.DefRange, "Invalid import block", "Set either id or identity.")
	case !declared:
		l.errs = append(l.errs, NoImportTarget(to.Range, addr.Instance{Resource: to.Resource}))
	default:
		target.Imports = append(target.Imports, i)
	}
}

func (l *loader) moved(b *hcl.Block) {
	content, diags := b.Body.Content(&hcl.BodySchema{Attributes: required("from", "to")})
	if l.check(diags); diags.HasErrors() {
		return
	}
	from, okFrom := l.constantAddress(content.Attributes["from"])
	to, okTo := l.constantAddress(content.Attributes["to"])
	m := Move{From: from, To: to, Range: b.DefRange}
	ambiguous := func(other Move) bool { return other.Whole() == m.Whole() && (other.From == from) != (other.To == to) }
	switch {
	case !okFrom || !okTo:
	case from == to:
		l.fail(b.DefRange, "Redundant move statement", "from and to are the same. Remove the block.")
	case slices.ContainsFunc(l.config.Moves, ambiguous):
		l.fail(b.DefRange, "Ambiguous move statements", "Another moved block has the same from or the same to. Remove one.")
	default:
		l.config.Moves = append(l.config.Moves, m)
	}
}

func (l *loader) constantAddress(a *hcl.Attribute) (addr.Instance, bool) {
	r, ok := l.address(a)
	if _, diags := hcl.AbsTraversalForExpr(a.Expr); ok && diags.HasErrors() {
		l.fail(r.Range, "Invalid expression", "The key in %s must be a plain number or string. Write it out.", a.Name)
		return addr.Instance{}, false
	}
	address, _, err := r.Resolve(nil)
	if err != nil {
		l.errs = append(l.errs, err)
	}
	return address, ok && err == nil
}

// chainMoves puts a to b before b to c, however they were written. The move of an instance precedes that of its whole resource.
func (l *loader) chainMoves() {
	pending := slices.Concat(
		slices.DeleteFunc(slices.Clone(l.config.Moves), Move.Whole),
		slices.DeleteFunc(l.config.Moves, func(m Move) bool { return !m.Whole() }))
	l.config.Moves = nil
	for len(pending) > 0 {
		next := slices.IndexFunc(pending, func(m Move) bool {
			return !slices.ContainsFunc(pending, func(before Move) bool { return before.Covers(before.To, m.From) || m.Covers(m.From, before.To) })
		})
		if next < 0 {
			l.fail(pending[0].Range, "Cyclic dependency in move statements", "The moved blocks lead back to where they start. Remove one.")
			return
		}
		l.config.Moves = append(l.config.Moves, pending[next])
		pending = slices.Delete(pending, next, next+1)
	}
}

func (l *loader) removed(b *hcl.Block) {
	body := l.refuse(b.Body, hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: "connection"}, {Type: "provisioner", LabelNames: []string{"type"}}}})
	content, diags := body.Content(&hcl.BodySchema{Attributes: required("from"), Blocks: []hcl.BlockHeaderSchema{{Type: "lifecycle"}}})
	if l.check(diags); diags.HasErrors() {
		return
	}
	destroy := true
	if lifecycle := l.single(content.Blocks); lifecycle != nil {
		options, diags := lifecycle.Body.Content(&hcl.BodySchema{Attributes: arguments("destroy")})
		l.check(diags)
		constant(l, options.Attributes["destroy"], &destroy)
	}
	switch from, ok := l.address(content.Attributes["from"]); {
	case !ok:
	case from.Key != nil:
		l.fail(from.Range, "Resource instance keys not allowed", "A removed block takes a whole resource. Write %s.", from.Resource)
	default:
		if _, repeated := l.config.Forgotten[from.Resource]; !repeated {
			l.config.Forgotten[from.Resource] = !destroy
		}
	}
}
