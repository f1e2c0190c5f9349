package types

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/isoform-tf/isoform/internal/tfvalue"
)

// DynamicFromJSON reads a JSON document as Terraform's jsondecode does: an array
// becomes a tuple and an object an object. Numbers keep Terraform's full precision
// of 512 bits, about 150 digits. A byte-order mark is ignored.
func DynamicFromJSON(data []byte) (Dynamic, error) {
	if !utf8.Valid(data) {
		return Dynamic{}, errors.New("reading JSON: the text is not UTF-8")
	}
	raw, err := tfvalue.FromJSON(bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return Dynamic{}, fmt.Errorf("reading JSON: %w", err)
	}
	value, err := DynamicType.ValueFromTerraform(context.Background(), raw)
	dynamic, _ := value.(Dynamic)
	return dynamic, err
}

// DynamicToJSON writes v as compact JSON, with sorted keys and every digit of its
// numbers. An unknown or an infinity anywhere in v is an error.
func DynamicToJSON(v Dynamic) ([]byte, error) {
	raw, err := v.ToTerraformValue(context.Background())
	var data []byte
	if err == nil {
		data, err = tfvalue.ToJSON(raw, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("writing JSON: %w", err)
	}
	return data, nil
}
