package providertest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/state"
)

// Addresses returns the sorted addresses of the resources and data sources in the state. An object
// that create_before_destroy has replaced but failed to delete is listed as quota_limit.a (deposed 1).
func (w *Workspace) Addresses() []string { return names(w.engine.State.Instances()) }

// Resource returns the resource or data source that the state holds at an address such as
// quota_limit.a, quota_limit.b["x"] or data.quota_usage.c[0].
func (w *Workspace) Resource(address string) *Resource {
	w.t.Helper()
	r, err := w.resource(w.engine.State, address)
	if err != nil {
		w.t.Fatalf("%v", err)
	}
	return r
}

func (w *Workspace) resource(s *state.State, address string) (*Resource, error) {
	r := &Resource{Value: missing(w.t, address), Identity: missing(w.t, "the identity of "+address)}
	in, err := find(address, s.Instances(), "state")
	if err != nil {
		return r, err
	}
	if _, ok := w.engine.Schema(); !ok {
		return r, w.engine.Log.Err()
	}
	o, err := w.engine.Stored(s, in)
	if err != nil {
		return r, err
	}
	r.value, r.Identity.value, r.Tainted, r.RawPrivate = o.Marked(), o.Identity, o.Tainted, slices.Clone(o.Private)
	return r, nil
}

// Ephemeral returns an ephemeral resource, such as ephemeral.quota_token.a, as it was last
// opened. It is unknown if its configuration then was.
func (w *Workspace) Ephemeral(address string) Value {
	w.t.Helper()
	value, ok := w.engine.Opened[address]
	if !ok {
		w.t.Fatalf("%s has not been opened. These have: %s", address, list(slices.Sorted(maps.Keys(w.engine.Opened))))
		return missing(w.t, address)
	}
	return Value{w.t, address, value}
}

// Output returns an output of the state. As in Terraform, one that is null is not there.
func (w *Workspace) Output(name string) Value {
	w.t.Helper()
	outputs := w.engine.State.Outputs
	value, ok := outputs[name]
	if !ok {
		w.t.Fatalf("the state has no output %q, or it is null. It has: %s", name, list(slices.Sorted(maps.Keys(outputs))))
	}
	return Value{w.t, "output." + name, orNull(value)}
}

// Taint marks a resource as damaged, so that the next plan replaces it.
func (w *Workspace) Taint(address string) {
	w.t.Helper()
	w.run("Taint", func() bool {
		in, err := find(address, w.engine.State.Instances(), "state")
		if err == nil && in.Data {
			err = fmt.Errorf("%s is a data source, and only a managed resource can be tainted", in)
		}
		if err == nil {
			object := w.engine.State.Objects[in]
			object.Tainted = true
			w.engine.State.Objects[in] = object
		}
		return w.check(err)
	})
}

// Forget removes a resource from the state without deleting it, as terraform state rm does.
func (w *Workspace) Forget(address string) {
	w.t.Helper()
	w.run("Forget", func() bool {
		in, err := find(address, w.engine.State.Instances(), "state")
		if err == nil {
			delete(w.engine.State.Objects, in)
		}
		return w.check(err)
	})
}

// find parses an address, which must be among those of the plan or state.
func find(address string, among []addr.Instance, where string) (addr.Instance, error) {
	if i := slices.Index(names(among), address); i >= 0 { // as that of a deposed object, which is not HCL
		return among[i], nil
	}
	in, err := addr.Parse(address)
	if err == nil && !slices.Contains(among, in) {
		err = fmt.Errorf("the %s has no %s. It has: %s", where, in, list(names(among)))
	}
	return in, err
}

func names(instances []addr.Instance) []string {
	var all []string
	for _, in := range instances {
		all = append(all, in.String())
	}
	return all
}

func list(names []string) string {
	if len(names) == 0 {
		return "nothing"
	}
	return strings.Join(names, ", ")
}
