// Package privatestate holds the data that Terraform stores for a provider beside a
// resource's state and never shows to users.
//
// Provider code sees the methods of [ProviderData]. What only the framework may do is
// a package function: [Encode] and [Decode], and the marks that an import leaves.
// The key k with the value {"a":1} is stored as {"k":"eyJhIjoxfQ=="}.
package privatestate

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/isoform-tf/isoform/diag"
)

// ProviderData maps keys to JSON documents. The zero value is empty and ready to use,
// and it is safe for concurrent use.
type ProviderData struct {
	mu   sync.RWMutex
	data map[string][]byte // a stored slice is never written to or handed out
}

// GetKey returns a copy of the value under key, or nil if there is none.
// Keys that begin with a period belong to the framework and are refused.
func (d *ProviderData) GetKey(_ context.Context, key string) ([]byte, diag.Diagnostics) {
	if d == nil {
		return nil, nil
	}
	if reserved(key) {
		return nil, refuseReserved(key)
	}
	d.mu.RLock()
	defer d.mu.RUnlock()
	return bytes.Clone(d.data[key]), nil
}

// SetKey stores a copy of value, which must be JSON in UTF-8. An empty value deletes the key.
// Keys that begin with a period belong to the framework and are refused.
func (d *ProviderData) SetKey(_ context.Context, key string, value []byte) diag.Diagnostics {
	switch {
	case d == nil:
		return failure("Uninitialized ProviderData", "Private state key %q cannot be set, because Private is nil. "+
			"Use the Private field of the response that the framework passed in; in a unit test, allocate it with new.", key)
	case reserved(key):
		return refuseReserved(key)
	case !utf8.ValidString(key):
		return failure("UTF-8 Invalid", "Private state key %q is not UTF-8, so it could not be read back. Use a key that is text.", key)
	case !utf8.Valid(value):
		return failure("UTF-8 Invalid", "The value for private state key %q is not UTF-8. Encode it with json.Marshal, which turns bytes into base64.", key)
	case len(value) > 0 && !json.Valid(value):
		return failure("JSON Invalid", "The value for private state key %q is not JSON. Encode it with json.Marshal; even a plain string needs its quotes.", key)
	}
	d.swap(key, bytes.Clone(value))
	return nil
}

// Equal reports whether both hold the same bytes under the same provider keys.
// Nil equals only nil.
func (d *ProviderData) Equal(o *ProviderData) bool {
	if d == nil || o == nil {
		return d == o
	}
	ours, theirs := d.snapshot(), o.snapshot()
	for _, data := range []map[string][]byte{ours, theirs} {
		maps.DeleteFunc(data, func(key string, _ []byte) bool { return reserved(key) })
	}
	return maps.EqualFunc(ours, theirs, bytes.Equal)
}

// swap stores value, or deletes the key if it is empty, and returns what was there.
func (d *ProviderData) swap(key string, value []byte) []byte {
	d.mu.Lock()
	defer d.mu.Unlock()
	old := d.data[key]
	switch {
	case len(value) == 0:
		delete(d.data, key)
	case d.data == nil:
		d.data = map[string][]byte{key: value}
	default:
		d.data[key] = value
	}
	return old
}

func (d *ProviderData) snapshot() map[string][]byte {
	if d == nil {
		return nil
	}
	d.mu.RLock()
	defer d.mu.RUnlock()
	return maps.Clone(d.data)
}

// Reserved returns a copy of d without the provider's keys.
func Reserved(d *ProviderData) *ProviderData {
	data := d.snapshot()
	maps.DeleteFunc(data, func(key string, _ []byte) bool { return !reserved(key) })
	return &ProviderData{data: data}
}

func reserved(key string) bool { return strings.HasPrefix(key, ".") }

func refuseReserved(key string) diag.Diagnostics {
	return failure("Restricted Resource Private State Namespace",
		"Private state key %q starts with a period, which marks the framework's own keys. Choose another name.", key)
}

func failure(summary, format string, args ...any) diag.Diagnostics {
	return diag.Diagnostics{diag.NewErrorDiagnostic(summary, fmt.Sprintf(format, args...))}
}
