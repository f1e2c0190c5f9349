package stored_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	ctymsgpack "github.com/zclconf/go-cty/cty/msgpack"

	"github.com/isoform-tf/isoform/internal/testonly/stored"
	"github.com/isoform-tf/isoform/providerserver"
)

const typeName = "stored_record"

// instance is what a state file holds of one object.
type instance struct {
	Version              int64 `json:"schema_version"`
	Attributes, Identity json.RawMessage
	Private              []byte
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// codec reads and writes the values of one type as Terraform does.
type codec struct{ typ cty.Type }

func codecOf(t tftypes.Type) codec { return codec{must(ctyjson.UnmarshalType(must(json.Marshal(t))))} }

func (c codec) send(text []byte) *tfprotov6.DynamicValue {
	return &tfprotov6.DynamicValue{MsgPack: must(ctymsgpack.Marshal(must(ctyjson.Unmarshal(text, c.typ)), c.typ))}
}

func (c codec) store(v *tfprotov6.DynamicValue) string {
	return string(must(ctyjson.Marshal(must(ctymsgpack.Unmarshal(v.MsgPack, c.typ)), c.typ)))
}

func TestReleasedStateOpensWhole(t *testing.T) {
	files := must(filepath.Glob("testdata/*.tfstate"))
	if len(files) == 0 {
		t.Fatal("found no state file")
	}
	ctx, server := t.Context(), providerserver.NewProtocol6(stored.Provider{})()
	state := codecOf(must(server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{})).ResourceSchemas[typeName].ValueType())
	identity := codecOf(must(server.GetResourceIdentitySchemas(ctx, &tfprotov6.GetResourceIdentitySchemasRequest{})).IdentitySchemas[typeName].ValueType())

	for _, name := range files {
		t.Run(filepath.Base(name), func(t *testing.T) {
			var file struct {
				Resources []struct{ Instances []instance }
			}
			if err := json.Unmarshal(must(os.ReadFile(name)), &file); err != nil {
				t.Fatal(err)
			}
			old := file.Resources[0].Instances[0]
			expectUnchanged := func(operation string, resp tfprotov6.ReadResourceResponse) {
				t.Helper()
				if len(resp.Diagnostics) > 0 {
					t.Fatalf("%s: %s", operation, must(json.Marshal(resp.Diagnostics)))
				}
				if got, want := state.store(resp.NewState), state.store(state.send(old.Attributes)); got != want {
					t.Errorf("%s gives the state\n%s, want\n%s", operation, got, want)
				}
				if got, want := identity.store(resp.NewIdentity.IdentityData), identity.store(identity.send(old.Identity)); got != want {
					t.Errorf("%s gives the identity %s, want %s", operation, got, want)
				}
				if !bytes.Equal(resp.Private, old.Private) {
					t.Errorf("%s gives the private state %s, want %s", operation, resp.Private, old.Private)
				}
			}

			upgraded := must(server.UpgradeResourceState(ctx, &tfprotov6.UpgradeResourceStateRequest{
				TypeName: typeName, Version: old.Version, RawState: &tfprotov6.RawState{JSON: old.Attributes},
			}))
			if len(upgraded.Diagnostics) > 0 {
				t.Fatalf("%s", must(json.Marshal(upgraded.Diagnostics)))
			}
			expectUnchanged("Read", *must(server.ReadResource(ctx, &tfprotov6.ReadResourceRequest{
				TypeName: typeName, CurrentState: upgraded.UpgradedState, Private: old.Private,
				CurrentIdentity: &tfprotov6.ResourceIdentityData{IdentityData: identity.send(old.Identity)},
			})))

			// What is written today is the same, so that a provider can go back.
			created := must(server.ApplyResourceChange(ctx, &tfprotov6.ApplyResourceChangeRequest{TypeName: typeName, PlannedState: upgraded.UpgradedState}))
			expectUnchanged("Create", tfprotov6.ReadResourceResponse{
				NewState: created.NewState, NewIdentity: created.NewIdentity, Private: created.Private, Diagnostics: created.Diagnostics,
			})
		})
	}
}
