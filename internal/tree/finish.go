package tree

import (
	"slices"
	"strings"
	"sync"

	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// Object returns a nested object with the fields that build makes, ready for [Finish].
// build may be called again, when a value first reaches the object.
func Object(build func() []*Node) *Node {
	n := &Node{Kind: tfvalue.Object, Own: Nested, build: build}
	n.fields = n.buildFields()
	return n
}

func (n *Node) buildFields() []*Node {
	fields := n.build()
	slices.SortFunc(fields, func(a, b *Node) int { return strings.Compare(a.Name, b.Name) })
	return fields
}

// Finish completes a tree once all of its nodes are in place, and returns it.
func Finish(root *Node) *Node {
	root.finish(nil, 0)
	return root
}

func (n *Node) finish(parent *Node, id int) {
	n.Parent, n.ID, n.End = parent, id, id+1
	if parent != nil {
		n.Own |= parent.Own & Secret
	}
	n.Own |= n.grounds()
	n.subtree = n.Own
	if n.MapKey != nil {
		n.subtree |= Finish(n.MapKey).subtree & (Semantic | Uncanonical)
	}
	for _, child := range n.children() {
		child.finish(n, n.End)
		n.End = child.End
		n.subtree |= child.subtree
	}
	if parent != nil && n.build != nil && n.End-n.ID > largeObject {
		n.fields, n.load = nil, sync.OnceFunc(n.reload)
	} else {
		n.build = nil
	}
}

// largeObject is the number of nodes above which an object drops its fields until a value
// reaches it. A schema that unrolls a recursive API has tens of thousands, and a
// configuration uses a few. What the nodes add up to, traits and IDs, stays.
const largeObject = 256

func (n *Node) reload() {
	fields, id := n.buildFields(), n.ID+1
	for i, f := range fields {
		f.finish(n, id)
		id = f.End
		// Share the type that the parent has, and keep the nodes that its key points to.
		if f.Raw = tfvalue.EntryType(n.Raw, f.Name); f.Elem != nil {
			f.Elem.Raw = tfvalue.ElementType(f.Raw, 0)
		}
		if k := slices.IndexFunc(n.Key, func(k *Node) bool { return k.Name == f.Name }); k >= 0 {
			fields[i] = n.Key[k]
		}
	}
	n.fields = fields
}

// Fields returns the attributes of an object, by name, or the elements of a tuple.
func (n *Node) Fields() []*Node {
	if n.load != nil {
		n.load()
	}
	return n.fields
}
