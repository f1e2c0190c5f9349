package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

// ErrRepaired is the fault of a string that was sent with U+FFFD in place of its
// invalid bytes, which is how Terraform would have stored it.
var ErrRepaired = errors.New("the string is not valid UTF-8")

// Destination is what becomes of an encoded value.
type Destination bool

// The destinations.
const (
	// Passing values may hold anything that the wire can carry.
	Passing Destination = false
	// Stored values go into a plan or state file, which holds no infinity and only
	// valid UTF-8.
	Stored Destination = true
)

// maxFaults bounds the faults that Encode reports, though not those it mends.
const maxFaults = 10

// Encode writes v, with a null list or set block as an empty one. It always gives
// a value: whatever cannot be sent is a fault, and null is sent in its place.
func Encode(n *tree.Node, v tftypes.Value, to Destination) (*tfprotov6.DynamicValue, []*Error) {
	e := &encoder{to: to, start: -1}
	e.tokens = msgpack.NewEncoder(&e.out)
	e.value(n, v)
	return &tfprotov6.DynamicValue{MsgPack: e.out.Bytes()}, e.faults
}

// encoder ignores the errors of its token writer, as a bytes.Buffer has none.
type encoder struct {
	to     Destination
	out    bytes.Buffer
	tokens *msgpack.Encoder
	read   tfvalue.Reader
	faults []*Error
	// depth counts the levels from the root, and start those above the outermost
	// dynamic value. Outside of one, start is -1.
	depth, start int
}

func (e *encoder) note(err error) {
	if len(e.faults) < maxFaults || !errors.Is(err, ErrRepaired) && len(e.faults) < 2*maxFaults {
		e.faults = append(e.faults, &Error{Err: err})
	}
}

func (e *encoder) null(n *tree.Node) {
	if n.IsBlockCollection() {
		_ = e.tokens.EncodeArrayLen(0)
	} else {
		_ = e.tokens.EncodeNil()
	}
}

func (e *encoder) drop(n *tree.Node, err error) {
	e.note(err)
	e.null(n)
}

func (e *encoder) value(n *tree.Node, v tftypes.Value) {
	kind := tfvalue.KindOf(v.Type())
	switch {
	case n.Kind == tfvalue.Dynamic && kind != tfvalue.Dynamic && kind != tfvalue.Invalid:
		e.dynamic(n, v)
	case v.IsNull():
		e.null(n)
	case !v.IsKnown():
		_ = e.tokens.EncodeExtHeader(0, 1)
		e.out.WriteByte(0)
	case kind != n.Kind || kind == tfvalue.Dynamic:
		e.drop(n, fmt.Errorf("a known value of type %s does not fit the type %s", kind, n.Kind))
	case kind == tfvalue.String:
		e.text(e.read.Text(v))
	case kind == tfvalue.Number:
		e.number(n, v)
	case kind == tfvalue.Bool:
		_ = e.tokens.EncodeBool(e.read.Truth(v))
	case kind == tfvalue.Object:
		e.object(n, e.read.Fields(v))
	case kind == tfvalue.Map:
		e.entries(n, e.read.Fields(v))
	default:
		e.items(n, e.read.Items(v))
	}
}

// child is value, with the way to it added to any fault.
func (e *encoder) child(parent, n *tree.Node, key string, index int, v tftypes.Value) {
	before := len(e.faults)
	e.depth++
	e.value(n, v)
	e.depth--
	for _, fault := range e.faults[before:] {
		_ = within(fault, parent, key, index)
	}
}

func (e *encoder) text(s string) {
	if e.to == Stored && !utf8.ValidString(s) {
		e.note(ErrRepaired)
		s = string([]rune(s))
	}
	_ = e.tokens.EncodeString(s)
}

func (e *encoder) number(n *tree.Node, v tftypes.Value) {
	x := e.read.Float(v)
	if i, ok := tfvalue.AsInt64(x); ok {
		_ = e.tokens.EncodeInt(i)
	} else if x.IsInf() && e.to == Stored {
		e.drop(n, errors.New("the number is infinite, which Terraform cannot store"))
	} else if f, ok := tfvalue.AsFraction(x); ok {
		_ = e.tokens.EncodeFloat64(f)
	} else if text, err := tfvalue.Spell(x); err != nil {
		e.drop(n, err)
	} else {
		_ = e.tokens.EncodeString(text)
	}
}

func (e *encoder) dynamic(n *tree.Node, v tftypes.Value) {
	concrete := tree.OfRaw(v.Type())
	if e.start < 0 {
		e.start = e.depth
		defer func() { e.start = -1 }()
	}
	if e.depth-e.start+concrete.Depth() > tfvalue.MaxDepth { // it could be sent, but never read again
		e.drop(n, tfvalue.ErrTooDeep)
		return
	}
	if !spellable(concrete) {
		e.drop(n, errors.New("the value's type lacks an element type, or has an attribute name that is not valid UTF-8"))
		return
	}
	typeJSON, _ := json.Marshal(typeSpelling(concrete)) // strings, slices and maps always marshal
	_ = e.tokens.EncodeArrayLen(2)
	_ = e.tokens.EncodeBytes(typeJSON)
	before := len(e.faults)
	e.value(concrete, v)
	for _, fault := range e.faults[before:] {
		fault.steps = nil // a schema's paths end here
	}
}

func (e *encoder) object(n *tree.Node, fields map[string]tftypes.Value) {
	_ = e.tokens.EncodeMapLen(len(n.Fields()))
	found := 0
	for _, f := range n.Fields() {
		v, ok := fields[f.Name]
		if ok {
			found++
		}
		e.text(f.Name)
		e.child(n, f, f.Name, 0, v)
	}
	if found != len(n.Fields()) || found != len(fields) {
		e.note(errors.New("the object's attributes are not those of the schema"))
	}
}

func (e *encoder) entries(n *tree.Node, entries map[string]tftypes.Value) {
	keys := slices.AppendSeq(make([]string, 0, len(entries)), maps.Keys(entries))
	slices.Sort(keys)
	if e.to == Stored {
		keys = e.distinct(keys, entries)
	}
	_ = e.tokens.EncodeMapLen(len(keys))
	for _, key := range keys {
		e.text(key)
		e.child(n, n.Elem, key, 0, entries[key])
	}
}

// distinct leaves out each invalid key that would equal another once it is mended.
func (e *encoder) distinct(keys []string, entries map[string]tftypes.Value) []string {
	taken := map[string]bool{}
	return slices.DeleteFunc(keys, func(key string) bool {
		if utf8.ValidString(key) {
			return false
		}
		key = string([]rune(key))
		_, clash := entries[key]
		if clash = clash || taken[key]; clash {
			e.note(errors.New("two keys differ only in bytes that are not valid UTF-8"))
		}
		taken[key] = true
		return clash
	})
}

func (e *encoder) items(n *tree.Node, items []tftypes.Value) {
	if n.Kind == tfvalue.Tuple && len(items) != len(n.Fields()) {
		e.drop(n, errTupleLength(n))
		return
	}
	_ = e.tokens.EncodeArrayLen(len(items))
	for i, item := range items {
		e.child(n, n.Item(i), "", i, item)
	}
}
