package broad_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/e2e/internal/build"
	"github.com/isoform-tf/isoform/e2e/internal/cli"
)

var onPeer = flag.Bool("peer", false, "test terraform-plugin-framework in place of isoform, to tell a wrong test from a fault")

// binaries holds one folder per framework, each with the provider built on it.
var binaries string

func TestMain(m *testing.M) {
	flag.Parse()
	if err := buildAndRun(m); err != nil {
		log.Fatal(err)
	}
}

func buildAndRun(m *testing.M) (err error) {
	if binaries, err = os.MkdirTemp("", "broad"); err != nil {
		return err
	}
	defer os.RemoveAll(binaries)
	for _, f := range []build.Framework{build.Peer, subject()} {
		if err := f.Program(context.Background(), "./broad/terraform-provider-broad", filepath.Join(binaries, string(f))); err != nil {
			return err
		}
	}
	m.Run()
	return nil
}

// subject is the framework under test.
func subject() build.Framework {
	if *onPeer {
		return build.Peer
	}
	return build.Isoform
}

// use makes d run the given build and variant of the provider from now on.
func use(d *cli.Dir, f build.Framework, variant string) {
	d.Use(cli.Binary("broad", filepath.Join(binaries, string(f))))
	d.Env = []string{"BROAD_VARIANT=" + variant}
}

// eachProtocol runs test on protocols 5 and 6, in a fresh folder that uses the subject.
func eachProtocol(t *testing.T, c cli.CLI, test func(t *testing.T, d *cli.Dir, protocol string)) {
	t.Helper()
	for _, protocol := range []string{"5", "6"} {
		t.Run("protocol"+protocol, func(t *testing.T) {
			t.Parallel()
			d := c.Dir(t)
			use(d, subject(), protocol)
			d.Write("provider.tf", `terraform {
			  required_providers {
			    broad = { source = "hashicorp/broad" }
			  }
			}`)
			test(t, d, protocol)
		})
	}
}

// everywhere is eachProtocol under each CLI.
func everywhere(t *testing.T, test func(t *testing.T, d *cli.Dir, protocol string)) {
	t.Helper()
	t.Parallel()
	cli.Each(t, func(t *testing.T, c cli.CLI) { eachProtocol(t, c, test) })
}

// instance is what a state file holds about one object. Values are JSON, so numbers keep every digit.
type instance struct {
	SchemaVersion         int `json:"schema_version"`
	IdentitySchemaVersion int `json:"identity_schema_version"`
	Attributes            map[string]compactJSON
	Identity              map[string]string
	Private               []byte
}

type compactJSON string

func (c *compactJSON) UnmarshalJSON(text []byte) error {
	var short bytes.Buffer
	err := json.Compact(&short, text)
	*c = compactJSON(short.String())
	return err
}

// stored returns the objects in d's state, by address.
func stored(t *testing.T, d *cli.Dir) map[string]instance {
	t.Helper()
	var state struct {
		Resources []struct {
			Type, Name string
			Instances  [1]instance
		}
	}
	if err := json.Unmarshal([]byte(d.Read("terraform.tfstate")), &state); err != nil {
		t.Fatal(err)
	}
	objects := map[string]instance{}
	for _, r := range state.Resources {
		objects[r.Type+"."+r.Name] = r.Instances[0]
	}
	return objects
}

func wantAttributes(t *testing.T, got instance, want map[string]compactJSON) {
	t.Helper()
	for name, value := range want {
		if got.Attributes[name] != value {
			t.Errorf("%s is %s in state, want %s", name, got.Attributes[name], value)
		}
	}
}

// wantText ignores how the CLI wrapped and aligned its output.
func wantText(t *testing.T, output string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(strings.Join(strings.Fields(output), " "), want) {
			t.Errorf("the output lacks %q:\n%s", want, output)
		}
	}
}
