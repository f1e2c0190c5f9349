package providertest

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/state"
)

// Stored is a resource as an earlier release of the provider left it in the state.
type Stored struct {
	// Version is the schema version of Attributes.
	Version int64
	// Attributes is a JSON object, such as `{"id": "1", "size": "10"}`.
	Attributes string
	// IdentityVersion is the schema version of Identity.
	IdentityVersion int64
	// Identity is a JSON object, or empty if the resource has none.
	Identity string
	// Private is the private state, as [Resource.RawPrivate] gives it.
	Private []byte
}

// SetState puts a resource into the state. The provider first sees it in the next plan, apply or refresh, which upgrades it.
func (w *Workspace) SetState(address string, stored Stored) {
	w.t.Helper()
	w.run("SetState", func() bool {
		in, err := addr.Parse(address)
		object := state.Object{Version: stored.Version, IdentityVersion: stored.IdentityVersion, Private: slices.Clone(stored.Private)}
		var badAttributes, badIdentity error
		object.Attributes, badAttributes = jsonObject("Attributes", stored.Attributes)
		if stored.Identity != "" {
			object.Identity, badIdentity = jsonObject("Identity", stored.Identity)
		}
		if err = errors.Join(err, badAttributes, badIdentity); err == nil {
			w.engine.State.Objects[in] = object
		}
		return w.check(err)
	})
}

func jsonObject(field, text string) (json.RawMessage, error) {
	data := []byte(strings.TrimPrefix(text, "\ufeff"))
	var members map[string]json.RawMessage
	err := json.Unmarshal(data, &members)
	if err == nil && members == nil {
		err = errors.New("it is null")
	}
	if err != nil {
		return nil, report.Errorf("Invalid stored state", "Stored.%s must be a JSON object: %v.", field, err)
	}
	return data, nil
}

// LoadState replaces the state by that in the text of a terraform.tfstate file.
func (w *Workspace) LoadState(tfstate string) {
	w.t.Helper()
	w.run("LoadState", func() bool {
		s, err := state.Parse(tfstate)
		if err != nil {
			return w.check(report.Errorf("Invalid stored state", "The state cannot be read: %v.", err))
		}
		w.engine.State = s
		return true
	})
}
