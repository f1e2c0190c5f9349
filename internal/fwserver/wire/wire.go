// Package wire decodes and encodes values by the compiled schema. It agrees with
// the codecs of tftypes, but is several times faster, deterministic, and safe on
// input that is malformed or made to exhaust memory.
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
	return fmt.Errorf("the tuple does not have %d elements", len(n.Fields))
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
	// lent is where a string is put for tftypes, which then boxes it once and not twice.
	lent string
}

func newBuilder(inputSize int, nullBlocks bool) builder {
	return builder{nullBlocks: nullBlocks, credit: 10_000_000 + min(inputSize, 16<<20)*64}
}

func (b *builder) newString(s string) tftypes.Value {
	b.lent = s
	return tftypes.NewValue(tfvalue.StringType, &b.lent)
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
	if n.Kind == tfvalue.Tuple {
		if len(items) != len(n.Fields) {
			return tftypes.Value{}, errTupleLength(n)
		}
		return b.checked(n, n.Raw, items, b.spend(n, 1))
	}
	if len(items) == 0 && b.nullBlocks && n.Is(tree.Block) {
		return n.Null(), nil
	}
	t := n.Raw
	if n.Elem.Kind == tfvalue.Dynamic && len(items) > 0 {
		t = tfvalue.CollectionType(n.Kind, items[0].Type())
	}
	return b.checked(n, t, items, b.spend(n.Elem, len(items)))
}

// draft starts a map or object.
func (b *builder) draft(n *tree.Node, size int) tfvalue.Draft {
	if n.Kind == tfvalue.Map || b.dynamics > 0 || n.CostlyToCheck(len(n.Fields)) {
		return tfvalue.NewDraft(n.Raw, size)
	}
	return tfvalue.CheckedDraft(n.Raw, size)
}

func (b *builder) keyed(n *tree.Node, draft tfvalue.Draft) (tftypes.Value, error) {
	count := 1
	if n.Kind == tfvalue.Map {
		n, count = n.Elem, len(draft.Entries)
	}
	if err := b.spend(n, count); err != nil {
		return tftypes.Value{}, err
	}
	return ofOneType(draft.Value())
}

func (b *builder) checked(n *tree.Node, t tftypes.Type, items []tftypes.Value, err error) (tftypes.Value, error) {
	switch {
	case err != nil:
		return tftypes.Value{}, err
	case b.dynamics > 0 || n.CostlyToCheck(len(items)):
		return ofOneType(tfvalue.Assemble(t, items))
	}
	return ofOneType(tfvalue.Build(t, items))
}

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
