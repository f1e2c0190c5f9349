package privatestate

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/isoform-tf/isoform/diag"
)

// Encode returns the stored form: a JSON object, sorted by key, of each value in base64.
// It returns nil if there are no keys.
func Encode(d *ProviderData) []byte {
	data := d.snapshot()
	if len(data) == 0 {
		return nil
	}
	stored, _ := json.Marshal(data) // a map of strings to bytes always encodes
	return stored
}

// Decode reads the stored form. What SDKv2 stored means nothing to a provider built on
// this framework, and reads as empty. The result is never nil.
func Decode(stored []byte) (*ProviderData, diag.Diagnostics) {
	if len(stored) == 0 {
		return &ProviderData{}, nil
	}
	var data map[string][]byte
	err := json.Unmarshal(stored, &data)

	// The decoder's own messages can quote the data.
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &syntax):
		return damaged(fmt.Sprintf("it stops being JSON at byte %d", syntax.Offset))
	case err != nil && data == nil:
		return damaged("it is not a JSON object")
	case err != nil:
		return &ProviderData{}, nil // an object of something other than base64
	}

	for _, key := range slices.Sorted(maps.Keys(data)) {
		switch value := data[key]; {
		case utf8.Valid(value) && json.Valid(value):
		case key == "schema_version":
			return &ProviderData{}, nil // SDKv2's version number is also base64 when it has four digits
		default:
			return damaged(fmt.Sprintf("the value of key %q is not JSON in UTF-8", key))
		}
	}
	return &ProviderData{data: data}, nil
}

func damaged(cause string) (*ProviderData, diag.Diagnostics) {
	return &ProviderData{}, failure("Error Decoding Private State",
		"The private data stored with this resource is damaged: %s. "+
			`Restore the state from a backup, or remove the resource from the state and import it again.`, cause)
}
