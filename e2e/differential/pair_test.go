package differential_test

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/e2e/differential/rpc"
	"github.com/isoform-tf/isoform/e2e/internal/build"
)

// replay is the program that answers for isoform.
var replay string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		log.Fatal(err)
	}
}

func buildAndRun(m *testing.M) error {
	dir, err := os.MkdirTemp("", "replay")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := build.Isoform.Program(context.Background(), "./differential/replay", dir); err != nil {
		return err
	}
	replay = filepath.Join(dir, "replay")
	m.Run()
	return nil
}

// pair is the two builds of the provider, which get every request alike.
type pair struct {
	t          *testing.T
	peer       rpc.Server
	fault      string
	calls      *json.Encoder
	answers    *json.Decoder
	schemas    *tfprotov6.GetProviderSchemaResponse
	identities map[string]*tfprotov6.ResourceIdentitySchema

	// judge sees the differences of each call, if there are any.
	judge func(method string, differences []difference)
	// sent counts the calls by method.
	sent map[string]int
}

// start serves what rpc.NewServer does.
func start(t *testing.T, protocol int, fault string) *pair {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), replay, "-protocol", strconv.Itoa(protocol), "-fault", fault)
	cmd.Stderr = os.Stderr
	p := &pair{
		t:       t,
		fault:   fault,
		peer:    must(rpc.NewServer(protocol, fault)),
		calls:   json.NewEncoder(must(cmd.StdinPipe())),
		answers: json.NewDecoder(must(cmd.StdoutPipe())),
		sent:    map[string]int{},
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // The context has killed it.
	return p
}

// newPair serves the broad provider.
func newPair(t *testing.T, protocol int) *pair {
	t.Helper()
	p := start(t, protocol, "")
	p.schemas = must(p.peer.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{}))
	p.identities = must(p.peer.GetResourceIdentitySchemas(t.Context(), &tfprotov6.GetResourceIdentitySchemasRequest{})).IdentitySchemas
	p.judge = func(method string, differences []difference) { t.Errorf("%s differs:%v", method, differences) }
	p.send("GetProviderSchema", tfprotov6.GetProviderSchemaRequest{}, shape{})
	return p
}

// send gives the request to both builds, judges their answers, and returns the peer's.
func (p *pair) send(method string, request any, s shape) answer {
	p.t.Helper()
	p.sent[method]++
	call := rpc.Call{Method: method, Request: must(json.Marshal(request))}
	if err := p.calls.Encode(call); err != nil {
		p.t.Fatal(err)
	}
	peer := s.read(must(p.peer.Answer(p.t.Context(), call)))
	var ours rpc.Answer
	if err := p.answers.Decode(&ours); err != nil {
		p.t.Fatalf("isoform did not answer %s: %v", method, err)
	}
	if differences := (exchange{method, p.fault, peer, s.read(ours)}).undecided(); len(differences) > 0 {
		p.judge(method, differences)
	}
	return peer
}

// must is for steps that fail only if the test itself is wrong.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
