package typed

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/resource"
)

// Upgrade takes a stored state to the next version by editing it in place. The state is decoded
// JSON, with [json.Number] for numbers. What the function leaves alone is carried over.
// A model returns its upgrades from its UpgradeState method; see [Resource].
type Upgrade func(state map[string]any) error

// Rename returns the upgrade that gives an attribute or block a new name. To rename a nested one,
// or several in one version, call the result from an Upgrade of your own.
func Rename(from, to string) Upgrade {
	return func(state map[string]any) error {
		value, stored := state[from]
		if !stored {
			return nil
		}
		if state[to] != nil {
			return fmt.Errorf("%s cannot be renamed to %s, which has a value of its own; delete or rename that first", from, to)
		}
		delete(state, from)
		state[to] = value
		return nil
	}
}

// upgradesOf asks an empty model, and gives the schema the version that follows from the answer.
func upgradesOf[M any](m *model, f *faults) []Upgrade {
	var upgrades []Upgrade
	if source, ok := any(blank[M]()).(upgraded); ok {
		upgrades = source.UpgradeState()
	}
	version := int64(len(upgrades))
	if annotated := m.schema.Version; annotated != 0 && annotated != version {
		f.add(goName(m.goType), "has version %d, but %d upgrades. Return one from UpgradeState for each earlier version; nil stands for one that changed nothing.", annotated, version)
	}
	m.schema.Version = version
	return upgrades
}

func (r *managed[M, C]) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	def := r.define()
	upgraders := map[int64]resource.StateUpgrader{}
	for version := range def.schema.Version {
		upgraders[version] = resource.StateUpgrader{StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			var err error
			if resp.State.Raw, err = def.upgrade(ctx, version, req.RawState.JSON); err != nil {
				r.name.about(upgrading, "", &resp.Diagnostics).check(ctx, fmt.Errorf("the state of version %d: %w", version, err))
			}
		}}
	}
	return upgraders
}

// UpgradeIdentity empties an identity of an earlier version, whose attributes may have changed
// with those of the state. The next Read sets it again from the upgraded state.
func (r identified[M, C]) UpgradeIdentity(context.Context) map[int64]resource.IdentityUpgrader {
	upgraders := map[int64]resource.IdentityUpgrader{}
	for version := range r.define().schema.Version {
		upgraders[version] = resource.IdentityUpgrader{IdentityUpgrader: func(ctx context.Context, _ resource.UpgradeIdentityRequest, resp *resource.UpgradeIdentityResponse) {
			resp.Identity.Raw = objectOf(ctx, resp.Identity.Schema, nil)
		}}
	}
	return upgraders
}

// upgrade runs the upgrades from a version on.
func (d *definition) upgrade(ctx context.Context, version int64, stored []byte) (none tftypes.Value, _ error) {
	var state map[string]any
	decoder := json.NewDecoder(bytes.NewReader(stored))
	if decoder.UseNumber(); decoder.Decode(&state) != nil || state == nil {
		return none, errors.New("it is not a JSON object; if Terraform 0.11 wrote it, apply it once with the release of the provider that it belongs to")
	}
	before := maps.Clone(state)
	for _, step := range d.upgrades[version:] {
		if step == nil {
			continue
		}
		if err := step(state); err != nil {
			// The state cannot be left half upgraded, so not even a warning lets it pass.
			return none, errors.New(err.Error())
		}
	}

	// An attribute that has left the schema is dropped. One that an upgrade has just set is a slip.
	current, _ := d.schema.Type().TerraformType(ctx).(tftypes.Object)
	for _, name := range slices.Sorted(maps.Keys(state)) {
		if _, old := before[name]; !old && current.AttributeTypes[name] == nil {
			return none, fmt.Errorf("an upgrade sets %s, which the schema lacks; the provider must correct the name, or delete it in a later upgrade", name)
		}
	}
	text, err := json.Marshal(state)
	if err != nil {
		return none, fmt.Errorf("an upgrade sets a value that has no JSON form: %w", err)
	}
	opts := tfprotov6.UnmarshalOpts{ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true}}
	result, err := tfprotov6.RawState{JSON: text}.UnmarshalWithOpts(current, opts)
	if err != nil {
		return none, fmt.Errorf("it does not fit the schema after its upgrades, which the provider must correct: %w", err)
	}
	return result, nil
}
