package fwserver

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/fwserver/secret"
	"github.com/isoform-tf/isoform/internal/tree"
)

// watch is a value whose secrets must stay out of messages. They are looked for
// only if there is a message, and then root becomes nil.
type watch struct {
	root    *tree.Node
	value   tftypes.Value
	stored  *tfprotov6.RawState // in place of value
	secrets secret.Set
}

func (c *call) watch(root *tree.Node, v tftypes.Value) {
	if root.Has(tree.Secret) {
		c.watched = append(c.watched, watch{root: root, value: v})
	}
}

// watchStored notes a state that only the provider can read, and may quote.
func (c *call) watchStored(root *tree.Node, raw *tfprotov6.RawState) {
	if root.Has(tree.Secret) && raw != nil {
		c.watched = append(c.watched, watch{root: root, stored: raw})
	}
}

func (w *watch) collect() secret.Set {
	switch {
	case w.root == nil:
	case w.stored != nil:
		w.secrets = secret.InStored(w.root, w.stored)
	default:
		w.secrets = secret.In(w.root, w.value)
	}
	w.root = nil
	return w.secrets
}

// cleaner returns the function that makes a text fit to leave the provider.
func (c *call) cleaner() func(string) string {
	sets := []secret.Set{c.setup.secrets}
	for i := range c.watched {
		sets = append(sets, c.watched[i].collect())
	}
	return func(text string) string { return sendable(secret.Mask(text, sets)) }
}

// sendable mends a text for gRPC, which drops a whole response over one invalid byte.
func sendable(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
