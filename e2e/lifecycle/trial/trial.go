// Package trial runs one step in the life of a resource, through the test kit, on whichever
// framework it was built with. A step and its outcome are plain data, so they can cross between
// two programs.
package trial

import (
	"cmp"
	"fmt"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"github.com/isoform-tf/isoform/providertest"
)

const address = "lifecycle_thing.a"

// Trial is one apply.
type Trial struct {
	// Schema is an Object, with a computed string named by [Etag] among its fields.
	Schema *Shape
	// Prior is the state, or nil for a creation. Private is its private state.
	Prior   *Value
	Private []byte
	// Import says that Prior is known only to the API, and is imported before the apply.
	Import bool
	Config *Value
	// Serial sets what the API makes up in this step apart from what it made up before.
	Serial int
}

// Outcome is what came of a [Trial].
type Outcome struct {
	// Before is the state that the plan started from, and After the one that the apply left.
	Before, After *Value
	Private       []byte
	Action        providertest.Action
	// Error is the title of the first error, and Detail all that the kit said of it.
	Error, Detail string
}

// Run carries out the trial in a new workspace. The kit fails it for all that Terraform rejects,
// and if the plan is not empty afterwards.
func (t Trial) Run() Outcome {
	var failure firstFailure
	remote := &api{schema: t.Schema, object: t.Prior, serial: t.Serial * 100}
	w := providertest.New(&failure, providerserver.NewProtocol6(thingProvider{remote}))
	config, out := t.Schema.configuration(t.Config), Outcome{Before: t.Prior}

	switch {
	case t.Import:
		imported := w.Import(address, providertest.Import{ID: "a", Config: config, Keep: true})
		out.Before = t.Schema.read(imported.Raw())
	case t.Prior != nil:
		w.SetState(address, providertest.Stored{Attributes: string(t.Schema.stateJSON(t.Prior)), Private: t.Private})
	}
	if failure == "" {
		out.Action = w.Apply(config).Action(address)
	}
	if failure != "" {
		out.Error, out.Detail = "The kit failed", string(failure)
		if errors := w.Errors(); len(errors) > 0 {
			out.Error = errors[0].Summary
		}
		return out
	}
	stored := w.Resource(address)
	out.After, out.Private = t.Schema.read(stored.Raw()), stored.RawPrivate
	return out
}

// firstFailure stands in for a test, since a failure here is an outcome to be graded.
type firstFailure string

func (*firstFailure) Helper()        {}
func (*firstFailure) Cleanup(func()) {}

func (f *firstFailure) Fatalf(format string, args ...any) {
	*f = cmp.Or(*f, firstFailure(fmt.Sprintf(format, args...)))
}

// must is for steps that fail only if the test itself is wrong.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
