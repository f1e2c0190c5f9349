// Package wire decodes and encodes values by the compiled schema. It agrees with
// the codecs of tftypes, but is several times faster, deterministic, and safe on
// input that is malformed or made to exhaust memory.
//
// [Decode] reads a part of a request, and [DecodeStored] a state file's JSON or flatmap.
// [Encode] writes all of a value that its [Destination] can hold. Each fault is an
// [Error], which has its path and quotes no data.
//
//	state, err := wire.Decode(root, req.CurrentState)
//	out, faults := wire.Encode(root, state, wire.Stored) // null in place of an infinity
package wire

import (
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// Decode reads a value of a request. An absent one is null, and so is an empty
// list or set block.
func Decode(n *tree.Node, in *tfprotov6.DynamicValue) (tftypes.Value, error) {
	switch {
	case in == nil:
		return n.Null(), nil
	case in.JSON != nil:
		return decodeJSON(n, in.JSON, false)
	}
	return decodeMsgPack(n, in.MsgPack)
}

// DecodeStored reads state as Terraform stores it. Attributes that the schema
// lacks are dropped, and those that the state lacks are null.
func DecodeStored(n *tree.Node, in *tfprotov6.RawState) (tftypes.Value, error) {
	switch {
	case in == nil:
	case in.JSON != nil:
		return decodeJSON(n, in.JSON, true)
	case in.Flatmap != nil:
		return decodeFlatmap(n, in.Flatmap)
	}
	return tftypes.Value{}, errors.New("the state is neither JSON nor a flatmap")
}

var (
	errTruncated = errors.New("the data ends too soon")
	errTrailing  = errors.New("there is more data after the value")
	errDuplicate = errors.New("the key occurs twice")
	errUndefined = errors.New("the schema has no such attribute")
	errTooCostly = errors.New("the dynamic type is too large for so many values")
)

func errWrongType(n *tree.Node) error { return fmt.Errorf("the data is not of type %s", n.Kind) }

func errTupleLength(n *tree.Node) error {
	return fmt.Errorf("the tuple does not have %d elements", len(n.Fields()))
}

// builder is what the decoders share: it assembles values and enforces the limits.
type builder struct {
	// nullBlocks turns empty list and set blocks into null.
	nullBlocks bool
	// dynamics counts the dynamic values that enclose the current one, and depth
	// the levels from the outermost of them to the innermost.
	dynamics, depth int
	// credit bounds the work on dynamic values, where the input chooses the types:
	// tftypes walks the whole type of each child, even of a one-byte null.
	credit int
}

func newBuilder(inputSize int, nullBlocks bool) builder {
	return builder{nullBlocks: nullBlocks, credit: 10_000_000 + min(inputSize, 16<<20)*64}
}

// spend accounts for count values of n.
func (b *builder) spend(n *tree.Node, count int) error {
	if b.dynamics == 0 {
		return nil
	}
	size := n.End - n.ID
	if count > b.credit/size {
		return errTooCostly
	}
	b.credit -= count * size
	return nil
}

func (b *builder) sequence(n *tree.Node, items []tftypes.Value) (tftypes.Value, error) {
	t := n.Raw
	switch {
	case n.Kind == tfvalue.Tuple && len(items) != len(n.Fields()):
		return tftypes.Value{}, errTupleLength(n)
	case len(items) == 0 && b.nullBlocks && n.Is(tree.Block):
		return n.Null(), nil
	case len(items) > 0 && n.Elem != nil && n.Elem.Kind == tfvalue.Dynamic:
		t = tfvalue.CollectionType(n.Kind, items[0].Type())
	}
	if err := b.payFor(n, len(items)); err != nil {
		return tftypes.Value{}, err
	}
	return ofOneType(tfvalue.Assemble(t, items))
}

// keyed returns the map or object of n that the draft has been filled for.
func (b *builder) keyed(n *tree.Node, draft tfvalue.Draft) (tftypes.Value, error) {
	if err := b.payFor(n, len(draft.Entries)); err != nil {
		return tftypes.Value{}, err
	}
	return ofOneType(draft.Finish())
}

// payFor spends what a value of n with so many children costs.
func (b *builder) payFor(n *tree.Node, children int) error {
	if n.Elem != nil {
		return b.spend(n.Elem, children)
	}
	return b.spend(n, 1)
}

// ofOneType names the only way in which decoded children can fail to fit their parent.
func ofOneType(v tftypes.Value, err error) (tftypes.Value, error) {
	if err != nil {
		return v, errors.New("the elements are not all of one type")
	}
	return v, nil
}

// dynamic decodes the value at n, of the type that typeJSON spells. That type may
// be dynamic in parts, so the limit on depth holds for all of them together.
func (b *builder) dynamic(n *tree.Node, typeJSON []byte, decode func(*tree.Node) (tftypes.Value, error)) (tftypes.Value, error) {
	defer func(dynamics, depth int) { b.dynamics, b.depth = dynamics, depth }(b.dynamics, b.depth)
	for ; b.dynamics > 0 && n.Parent != nil; n = n.Parent {
		b.depth++
	}
	if b.dynamics++; b.dynamics > tfvalue.MaxDepth+1 {
		return tftypes.Value{}, tfvalue.ErrTooDeep
	}
	t, err := parseType(typeJSON, b.depth)
	if err != nil {
		return tftypes.Value{}, err
	}
	return decode(tree.Finish(tree.OfRaw(t)))
}
