package wire

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

type msgpackDecoder struct {
	builder
	data   string // a copy, of which each decoded string is a part
	reader *bytes.Reader
	tokens *msgpack.Decoder
	spare  int // the elements for which room may yet be made
}

// maxReserved bounds the room that false headers can claim in one message, at some 15 MB.
const maxReserved = 1 << 17

func decodeMsgPack(n *tree.Node, data []byte) (tftypes.Value, error) {
	reader := bytes.NewReader(data)
	d := msgpackDecoder{newBuilder(len(data), true), string(data), reader, msgpack.NewDecoder(reader), maxReserved}
	v, err := d.value(n)
	if err == nil && reader.Len() > 0 {
		err = errTrailing
	}
	return v, err
}

// fault words an error of the token reader, whose own text may quote the data.
func fault(n *tree.Node, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errTruncated
	}
	return errWrongType(n)
}

// length checks a header against the bytes that are left, before it is believed.
func (d *msgpackDecoder) length(n *tree.Node, count int, err error) (int, error) {
	switch {
	case err != nil:
		return 0, fault(n, err)
	case count < 0:
		return 0, errWrongType(n)
	case count > d.reader.Len():
		return 0, fmt.Errorf("%w for the length of %d that it claims", errTruncated, count)
	}
	return count, nil
}

// reserve returns for how many elements to make room on a header's word alone.
func (d *msgpackDecoder) reserve(n *tree.Node, count int) int {
	if n.Kind == tfvalue.Object {
		return min(count, len(n.Fields()))
	}
	count = min(count, d.spare)
	d.spare -= count
	return count
}

// take returns the body of a token without copying it.
func (d *msgpackDecoder) take(n *tree.Node, count int, err error) (string, error) {
	if count, err = d.length(n, count, err); err != nil {
		return "", err
	}
	start := len(d.data) - d.reader.Len()
	_, err = d.reader.Seek(int64(count), io.SeekCurrent)
	return d.data[start : start+count], err
}

func (d *msgpackDecoder) text(n *tree.Node) (string, error) {
	count, err := d.tokens.DecodeBytesLen()
	return d.take(n, count, err)
}

func (d *msgpackDecoder) value(n *tree.Node) (v tftypes.Value, err error) {
	code, err := d.tokens.PeekCode()
	switch {
	case err != nil:
		return v, errTruncated
	case code == msgpcode.Nil:
		return n.Null(), d.tokens.DecodeNil()
	case msgpcode.IsExt(code): // an unknown, whose refinements are dropped
		_, count, err := d.tokens.DecodeExtHeader()
		_, err = d.take(n, count, err)
		return tfvalue.Unknown(n.Raw), err
	}

	switch n.Kind {
	case tfvalue.String:
		text, err := d.text(n)
		return tftypes.NewValue(n.Raw, text), err
	case tfvalue.Number:
		return d.number(n, code)
	case tfvalue.Bool:
		truth, err := d.tokens.DecodeBool()
		if err != nil {
			return v, fault(n, err)
		}
		return tfvalue.NewBool(truth), nil
	case tfvalue.Dynamic:
		if count, err := d.tokens.DecodeArrayLen(); err != nil || count != 2 {
			return v, fault(n, err)
		}
		typeJSON, err := d.text(n)
		if err != nil {
			return v, err
		}
		return d.dynamic(n, []byte(typeJSON), d.value)
	case tfvalue.Map, tfvalue.Object:
		return d.fields(n)
	default:
		return d.items(n)
	}
}

func (d *msgpackDecoder) number(n *tree.Node, code byte) (v tftypes.Value, err error) {
	switch {
	case msgpcode.IsString(code) || msgpcode.IsBin(code):
		text, err := d.text(n)
		if err != nil {
			return v, err
		}
		x, err := tfvalue.ParseNumber(text)
		return tftypes.NewValue(n.Raw, x), err
	case code == msgpcode.Float || code == msgpcode.Double:
		f, err := d.tokens.DecodeFloat64()
		if math.IsNaN(f) {
			return v, errors.New("the number is NaN")
		}
		if err == nil && f == math.Trunc(f) {
			// Terraform 1.3 sends 2^63 as a float, and wants all of its digits back. At a
			// float's precision, it would be spelled 9223372036854776000.
			return tftypes.NewValue(n.Raw, big.NewFloat(f).SetPrec(tfvalue.Precision)), nil
		}
		return numberOrFault(n, f, err)
	case code == msgpcode.Uint64:
		u, err := d.tokens.DecodeUint64()
		return numberOrFault(n, u, err)
	}
	i, err := d.tokens.DecodeInt64()
	return numberOrFault(n, i, err)
}

func numberOrFault[N int64 | uint64 | float64](n *tree.Node, x N, err error) (tftypes.Value, error) {
	if err != nil {
		return tftypes.Value{}, fault(n, err)
	}
	return tftypes.NewValue(n.Raw, x), nil
}

func (d *msgpackDecoder) items(n *tree.Node) (v tftypes.Value, err error) {
	count, err := d.tokens.DecodeArrayLen()
	if count, err = d.length(n, count, err); err != nil {
		return v, err
	}
	if n.Kind == tfvalue.Tuple && count != len(n.Fields()) {
		return v, errTupleLength(n)
	}
	items := make([]tftypes.Value, 0, d.reserve(n, count))
	for i := range count {
		item, err := d.value(n.Item(i))
		if err != nil {
			return v, within(err, n, "", i)
		}
		items = append(items, item)
	}
	return d.sequence(n, items)
}

func (d *msgpackDecoder) fields(n *tree.Node) (v tftypes.Value, err error) {
	count, err := d.tokens.DecodeMapLen()
	if count, err = d.length(n, count, err); err != nil {
		return v, err
	}
	draft := tfvalue.NewDraft(n.Raw, d.reserve(n, count))
	fields := draft.Entries
	for i := range count {
		key, err := d.text(n)
		if err != nil {
			return v, err
		}
		var child *tree.Node
		if i < len(n.Fields()) && key == n.Fields()[i].Name { // Terraform sorts them too
			key, child = n.Fields()[i].Name, n.Fields()[i]
		} else if child = n.Entry(key); child == nil {
			return v, within(errUndefined, n, key, 0)
		}
		if fields[key], err = d.value(child); err == nil && len(fields) == i {
			err = errDuplicate
		}
		if err != nil {
			return v, within(err, n, key, 0)
		}
	}
	for i := 0; count < len(n.Fields()); i++ {
		if _, ok := fields[n.Fields()[i].Name]; !ok {
			return v, within(errors.New("the attribute is missing"), n, n.Fields()[i].Name, 0)
		}
	}
	return d.keyed(n, draft)
}
