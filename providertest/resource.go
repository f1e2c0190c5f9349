package providertest

import "encoding/json"

// Resource is a resource or data source in the state, as it was when asked for.
type Resource struct {
	// Value is the object of its attributes and blocks.
	Value
	// Identity is its identity, or null.
	Identity Value
	// Tainted is set if the next plan will replace it, as after a failed creation.
	Tainted bool
	// RawPrivate is its private state, as the provider sent it.
	RawPrivate []byte
}

// Private returns what the provider stored under a key with SetKey, or nil. It fails the test
// if the private state is not in the framework's format.
func (r *Resource) Private(key string) []byte {
	r.t.Helper()
	var keys map[string][]byte
	if len(r.RawPrivate) > 0 && json.Unmarshal(r.RawPrivate, &keys) != nil {
		r.t.Fatalf("the private state of %s is not a JSON object of base64 values. Read RawPrivate instead", r.name)
	}
	return keys[key]
}
