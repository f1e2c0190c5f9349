package wire

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
)

type jsonDecoder struct {
	*builder
	tokens tfvalue.JSONReader
	stored bool // drop the attributes that the schema lacks
}

func decodeJSON(n *tree.Node, data []byte, stored bool) (tftypes.Value, error) {
	b := newBuilder(len(data), !stored)
	return jsonDecoder{builder: &b, stored: stored}.document(n, data)
}

func (d jsonDecoder) document(n *tree.Node, data []byte) (tftypes.Value, error) {
	d.tokens = tfvalue.NewJSONReader(data)
	v, err := d.value(n)
	if err == nil {
		err = d.tokens.End()
	}
	return v, err
}

func (d jsonDecoder) value(n *tree.Node) (v tftypes.Value, err error) {
	token, err := d.tokens.Next()
	switch {
	case err != nil:
		return v, err
	case token == nil:
		return n.Null(), nil
	case n.Kind < tfvalue.Dynamic:
		return jsonScalar(n, token)
	case n.Kind.IsSequence() && token != json.Delim('['), !n.Kind.IsSequence() && token != json.Delim('{'):
		return v, errWrongType(n)
	case n.Kind == tfvalue.Dynamic:
		return d.typed(n)
	case n.Kind.IsKeyed():
		return d.fields(n)
	}
	return d.items(n)
}

func jsonScalar(n *tree.Node, token json.Token) (tftypes.Value, error) {
	switch content := token.(type) {
	case string:
		if n.Kind == tfvalue.String {
			return tftypes.NewValue(n.Raw, token), nil // already boxed
		}
		return scalar(n, content)
	case json.Number:
		return scalar(n, string(content))
	case bool:
		return scalar(n, strconv.FormatBool(content))
	}
	return tftypes.Value{}, errWrongType(n)
}

// scalar converts text to the node's type. Stored state is lenient in this, as it
// may be from a time when the attribute had another type, or when all were strings.
func scalar(n *tree.Node, text string) (tftypes.Value, error) {
	switch {
	case n.Kind == tfvalue.String:
		return tftypes.NewValue(n.Raw, text), nil
	case n.Kind == tfvalue.Number:
		x, err := tfvalue.ParseNumber(text)
		return tftypes.NewValue(n.Raw, x), err
	case text == "true" || text == "1":
		return tfvalue.NewBool(true), nil
	case text == "false" || text == "0":
		return tfvalue.NewBool(false), nil
	}
	return tftypes.Value{}, errWrongType(n)
}

func (d jsonDecoder) items(n *tree.Node) (v tftypes.Value, err error) {
	items := []tftypes.Value{}
	err = d.tokens.Elements(func() error {
		i := len(items)
		if n.Kind == tfvalue.Tuple && i == len(n.Fields()) {
			return errTupleLength(n)
		}
		item, err := d.value(n.Item(i))
		if err != nil {
			return within(err, n, "", i)
		}
		if i == cap(items) {
			items = slices.Grow(items, i+1) // append alone grows a long slice by a quarter, and so copies it often
		}
		items = append(items, item)
		return nil
	})
	if err != nil {
		return v, err
	}
	return d.sequence(n, items)
}

// missingCost weighs an attribute that takes no input but does take memory.
const missingCost = 100

func (d jsonDecoder) fields(n *tree.Node) (v tftypes.Value, err error) {
	draft := tfvalue.NewDraft(n.Raw, len(n.Fields()))
	fields := draft.Entries
	err = d.tokens.Members(func(key string) (err error) {
		count := len(fields)
		switch child := n.Entry(key); {
		case child != nil:
			if fields[key], err = d.value(child); err == nil && len(fields) == count {
				err = errDuplicate
			}
		case d.stored:
			_, err = d.tokens.Raw()
		default:
			err = errUndefined
		}
		if err != nil {
			return within(err, n, key, 0)
		}
		return nil
	})
	for i := 0; err == nil && len(fields) < len(n.Fields()); i++ {
		if f := n.Fields()[i]; fields[f.Name].Type() == nil {
			fields[f.Name], err = f.Null(), d.spend(f, missingCost)
		}
	}
	if err != nil {
		return v, err
	}
	return d.keyed(n, draft)
}

// rereadCost weighs a byte that is held and read again, as the value of a dynamic
// value within another is: its type may come after it.
const rereadCost = 6

// typed reads the rest of {"value": ..., "type": ...}.
func (d jsonDecoder) typed(n *tree.Node) (tftypes.Value, error) {
	errShape := errors.New(`a dynamic value must have one "type" and one "value", and nothing else`)
	parts := map[string]json.RawMessage{}
	err := d.tokens.Members(func(key string) (err error) {
		if key != "type" && key != "value" || parts[key] != nil {
			return errShape
		}
		parts[key], err = d.tokens.Raw()
		return err
	})
	if err == nil && len(parts) != 2 {
		err = errShape
	}
	if err == nil {
		err = d.spend(n, rereadCost*len(parts["value"]))
	}
	if err != nil {
		return tftypes.Value{}, err
	}
	return d.dynamic(n, parts["type"], func(n *tree.Node) (tftypes.Value, error) { return d.document(n, parts["value"]) })
}
