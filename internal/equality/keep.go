package equality

import (
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Keep returns got, with the value that is held wherever r finds no difference.
// What is held goes back untouched, since even a number rewritten at another
// precision can look like a change to Terraform. r must have no wildcard.
func (r Relation) Keep(n *tree.Node, held, got tftypes.Value) tftypes.Value {
	v, _ := r.walking().keep(n, held, got)
	return v
}

// source says where the result of keep came from.
type source uint8

const (
	fromHeld source = 1 << iota
	fromGot
	fromBoth = fromHeld | fromGot
)

func (r Relation) keep(n *tree.Node, held, got tftypes.Value) (tftypes.Value, source) {
	if !tfvalue.Present(held) || !tfvalue.Present(got) || n.Kind < tfvalue.List {
		if r.Holds(n, held, got) {
			return held, fromHeld
		}
		return got, fromGot
	}
	keepChildren := r.keepItems
	if n.Kind.IsKeyed() {
		keepChildren = r.keepFields
	}
	v, from := keepChildren(n, held, got)
	if from != fromHeld && r.custom(n, held, got) {
		return held, fromHeld
	}
	return v, from
}

func (r Relation) keepFields(n *tree.Node, held, got tftypes.Value) (tftypes.Value, source) {
	old, fresh := r.read.Fields(held), r.read.Fields(got)
	var changed map[string]tftypes.Value // a copy of old, made at the first change
	var from source
	visit := func(child *tree.Node, key string, v tftypes.Value) {
		childFrom := fromGot
		if before, ok := old[key]; ok {
			v, childFrom = r.keep(child, before, v)
		}
		if from |= childFrom; childFrom != fromHeld {
			if changed == nil {
				changed = make(map[string]tftypes.Value, len(old))
				maps.Copy(changed, old)
			}
			changed[key] = v
		}
	}
	if n.Kind == tfvalue.Object {
		for _, f := range n.Fields {
			visit(f, f.Name, fresh[f.Name])
		}
	} else {
		fresh = tfvalue.NormalKeys(fresh)
		for key, v := range fresh {
			visit(n.Elem, key, v)
		}
	}

	switch {
	case changed == nil && len(old) == len(fresh):
		return held, fromHeld
	case from&fromHeld == 0:
		return got, fromGot
	case changed == nil:
		changed = maps.Clone(old)
	}
	if len(changed) > len(fresh) {
		maps.DeleteFunc(changed, func(key string, _ tftypes.Value) bool { _, ok := fresh[key]; return !ok })
	}
	return tree.Rebuild(n, changed), fromBoth
}

func (r Relation) keepItems(n *tree.Node, held, got tftypes.Value) (tftypes.Value, source) {
	old, fresh := tfvalue.Items(held), tfvalue.Items(got)
	p := r.pairReturned(n, old, fresh)
	out := slices.Clone(fresh)
	var from source
	if !p.Complete() || !r.unordered(n) && !slices.IsSorted(p.Left) {
		from = fromGot
	}
	for j, i := range p.Left {
		if i == None {
			continue
		}
		v, childFrom := r.keep(n.Item(j), old[i], fresh[j])
		from |= childFrom
		if p.Complete() && r.unordered(n) {
			out[i] = v
		} else {
			out[j] = v
		}
	}
	switch {
	case from&fromGot == 0:
		return held, fromHeld
	case from == fromGot && !r.unordered(n):
		return got, fromGot
	}
	return tree.Rebuild(n, out), fromBoth
}

// pairReturned finds the held element that each returned one stands for.
func (r Relation) pairReturned(n *tree.Node, held, got []tftypes.Value) *Pairing {
	p := NewPairing(n.Elem, len(held), got)
	if !r.unordered(n) && (n.Elem == nil || n.Elem.Key == nil) {
		for i := range min(len(held), len(got)) {
			p.Join(i, i)
		}
		return p
	}
	p.ExtendByKey(r, held)
	p.Extend(r.With(Unknowns), held)
	if n.Elem.Has(tree.Computed) {
		// A timestamp that moved must not cost an element its spellings.
		p.Extend(r.With(func(n *tree.Node, v tftypes.Value) bool {
			return Unknowns(n, v) || n.Is(tree.Computed) && !n.Is(tree.Optional)
		}), held)
	}
	return p
}
