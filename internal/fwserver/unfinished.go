package fwserver

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/fwserver/wire"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// withoutUnknowns mends the result of an apply that has failed. A provider that stores
// its plan and then meets an error has left unknowns behind, and Terraform would
// report each as a further fault. They become their prior, or null if they have none.
//
// It starts from the encoded result, which fits the schema whatever the provider has set.
func (c *call) withoutUnknowns(l *layout, result *tfprotov6.DynamicValue, prior tftypes.Value) (mended *tfprotov6.DynamicValue) {
	mended = result
	c.guard(func() {
		if v, err := wire.Decode(l.root, result); err == nil && !tfvalue.FullyKnown(v) {
			mended = c.encode(l, "State", priorForUnknown(l.root, v, prior), wire.Stored)
		}
	})
	return mended
}

// priorForUnknown returns v with each unknown replaced by that part of prior.
func priorForUnknown(n *tree.Node, v, prior tftypes.Value) tftypes.Value {
	switch {
	case tfvalue.FullyKnown(v):
		return v
	case !v.IsKnown() && tfvalue.Present(prior):
		return prior
	case !v.IsKnown():
		return n.Null()
	case n.Kind == tfvalue.Dynamic:
		// The parts of a prior of another type might not fit.
		if n = tree.Finish(tree.OfRaw(v.Type())); !tfvalue.Present(prior) || !prior.Type().Equal(v.Type()) {
			prior = n.Null()
		}
	}

	if n.Kind.IsKeyed() {
		fields := map[string]tftypes.Value{}
		for key, field := range tfvalue.Fields(v) {
			fields[key] = priorForUnknown(n.Entry(key), field, tfvalue.Fields(prior)[key])
		}
		return tree.Rebuild(n, fields)
	}
	items := slices.Clone(tfvalue.Items(v))
	for i, prior := range priorElements(n, items, tfvalue.Items(prior)) {
		items[i] = priorForUnknown(n.Item(i), items[i], prior)
	}
	return tree.Rebuild(n, items)
}

// priorElements returns the prior of each item, or the zero value. A guess does not
// count: it could store the id of one remote object in the place of another.
func priorElements(n *tree.Node, items, priors []tftypes.Value) []tftypes.Value {
	out := make([]tftypes.Value, len(items))
	pairing := equality.Compatible.Pair(n, priors, items)
	for i, partner := range pairing.Right {
		if partner != equality.None && pairing.Bonds[i] != equality.Guessed {
			out[i] = priors[partner]
		}
	}
	return out
}
