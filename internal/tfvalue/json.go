package tfvalue

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// MaxDepth bounds the nesting of a dynamic value.
const MaxDepth = 256

// ErrTooDeep is the error for a value beyond MaxDepth.
var ErrTooDeep = fmt.Errorf("the value is nested beyond the limit of %d levels", MaxDepth)

// JSONReader reads JSON token by token. Its errors do not quote the input.
type JSONReader struct{ decoder *json.Decoder }

// NewJSONReader returns a reader of data that keeps numbers as text.
func NewJSONReader(data []byte) JSONReader {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return JSONReader{decoder}
}

func (r JSONReader) fault(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON ends too soon")
	}
	if strings.HasSuffix(err.Error(), "exceeded max depth") { // it has no type of its own
		return ErrTooDeep
	}
	return fmt.Errorf("the JSON is malformed after byte %d", r.decoder.InputOffset())
}

// Next returns the next token.
func (r JSONReader) Next() (json.Token, error) {
	token, err := r.decoder.Token()
	return token, r.fault(err)
}

// Raw returns the text of the next value.
func (r JSONReader) Raw() (raw json.RawMessage, err error) {
	err = r.decoder.Decode(&raw)
	return raw, r.fault(err)
}

// Elements calls read for each remaining element of an open array, and closes it.
func (r JSONReader) Elements(read func() error) error {
	for r.decoder.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err := r.Next()
	return err
}

// Members is [JSONReader.Elements] for an object.
func (r JSONReader) Members(read func(key string) error) error {
	return r.Elements(func() error {
		token, err := r.Next()
		if err != nil {
			return err
		}
		key, _ := token.(string) // the decoder allows nothing else here
		return read(key)
	})
}

// End returns an error unless the input is used up.
func (r JSONReader) End() error {
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("there is more data after the JSON value")
	}
	return nil
}

// FromJSON reads data as Terraform's jsondecode does: arrays become tuples, and
// objects become objects.
func FromJSON(data []byte) (tftypes.Value, error) {
	r := NewJSONReader(data)
	v, err := r.untyped(0)
	if err == nil {
		err = r.End()
	}
	return v, err
}

func (r JSONReader) untyped(depth int) (v tftypes.Value, err error) {
	token, err := r.Next()
	switch token := token.(type) {
	case nil:
		return Null(DynamicType), err
	case bool:
		return tftypes.NewValue(BoolType, token), nil
	case string:
		return tftypes.NewValue(StringType, token), nil
	case json.Number:
		x, err := ParseNumber(string(token))
		if err != nil {
			return v, fmt.Errorf("before byte %d, %w", r.decoder.InputOffset(), err)
		}
		return tftypes.NewValue(NumberType, x), nil
	}
	if depth == MaxDepth {
		return v, ErrTooDeep
	}

	if token == json.Delim('[') {
		types, items := []tftypes.Type{}, []tftypes.Value{}
		if err := r.Elements(func() error {
			item, err := r.untyped(depth + 1)
			types, items = append(types, item.Type()), append(items, item)
			return err
		}); err != nil {
			return v, err
		}
		return Assemble(tftypes.Tuple{ElementTypes: types}, items)
	}
	types, fields := map[string]tftypes.Type{}, map[string]tftypes.Value{}
	if err := r.Members(func(key string) (err error) {
		if types[key] != nil {
			return fmt.Errorf("an object repeats the key that ends at byte %d", r.decoder.InputOffset())
		}
		fields[key], err = r.untyped(depth + 1)
		types[key] = fields[key].Type()
		return err
	}); err != nil {
		return v, err
	}
	return Assemble(tftypes.Object{AttributeTypes: types}, fields)
}

// ToJSON spells v with sorted keys and all of its digits. Given the type that a
// schema declares, it writes what state would hold, with the types of dynamic values.
func ToJSON(v tftypes.Value, declared tftypes.Type) ([]byte, error) {
	data, err := plain(v, declared)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err = encoder.Encode(data)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

func plain(v tftypes.Value, declared tftypes.Type) (any, error) {
	kind := KindOf(v.Type())
	switch {
	case !v.IsKnown():
		return nil, errors.New("JSON cannot hold an unknown value")
	case KindOf(declared) == Dynamic && kind != Dynamic:
		value, err := plain(v, v.Type())
		return map[string]any{"type": v.Type(), "value": value}, err
	case v.IsNull():
		return json.RawMessage("null"), nil
	case kind == Bool:
		return Truth(v), nil
	case kind == String:
		return Text(v), checkText(Text(v), declared)
	case kind == Number && Float(v).IsInf():
		return nil, errors.New("JSON cannot hold infinity")
	case kind == Number && CheckNumber(Float(v)) != nil:
		return nil, ErrNumberSize
	case kind == Number && declared != nil:
		return json.Number(Decimal(stored(Float(v)))), nil
	case kind == Number:
		text, err := Spell(Float(v))
		return json.Number(text), err
	}
	items, fields, err := convertParts(v, func(slot Slot, part tftypes.Value) (any, error) {
		data, err := plain(part, slot.TypeIn(declared))
		return data, cmp.Or(err, checkText(slot.Key, declared))
	})
	if kind.IsSequence() {
		return items, err
	}
	return fields, err
}

// checkText refuses what encoding/json would alter. State is altered just so.
func checkText(s string, declared tftypes.Type) error {
	if declared == nil && !utf8.ValidString(s) {
		return errors.New("JSON cannot hold a string that is not valid UTF-8; encode it, as in base64")
	}
	return nil
}
