// Package rpc gives provider requests and responses a form that can cross between two programs
// and be compared.
package rpc

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/e2e/broad"
	"github.com/isoform-tf/isoform/e2e/differential/witness"
	"github.com/isoform-tf/isoform/internal/proto5"
)

// Call is one request to a protocol 6 server.
type Call struct {
	Method  string
	Request json.RawMessage // for WriteStateBytes, a list of chunks
}

// Server is a provider behind either protocol.
type Server struct {
	tfprotov6.ProviderServer
	seen map[string]string
}

// NewServer serves the witness with the given fault or, if that is empty, the broad provider with
// its probes on.
func NewServer(protocol int, fault string) (s Server, err error) {
	s.seen = map[string]string{}
	p := broad.New(broad.Options{Protocol5: protocol == 5, Trace: true})
	if fault != "" {
		p = witness.New(witness.Script{Protocol5: protocol == 5, Fault: fault, Seen: s.seen})
	}
	if protocol == 5 {
		s.ProviderServer = proto5.Upgrade(providerserver.NewProtocol5(p)())
	} else {
		s.ProviderServer, err = providerserver.NewProtocol6WithError(p)()
	}
	return s, err
}

// Answer makes the call. The facts include what the witness has seen.
func (s Server) Answer(ctx context.Context, c Call) (a Answer, err error) {
	method := reflect.ValueOf(s.ProviderServer).MethodByName(c.Method)
	if !method.IsValid() {
		return a, fmt.Errorf("%T has no method %s", s.ProviderServer, c.Method)
	}
	request := reflect.New(method.Type().In(1).Elem())
	if err := c.decode(request.Interface()); err != nil {
		return a, err
	}
	clear(s.seen)
	defer func() {
		if recover() != nil {
			a = Answer{Facts: map[string]string{Crash: "+"}}
		}
	}()
	results := method.Call([]reflect.Value{reflect.ValueOf(ctx), request})
	a = flatten(results[0])
	maps.Copy(a.Facts, s.seen)
	err, _ = results[1].Interface().(error)
	return a, err
}

// Crash is the only fact of a call that panicked.
const Crash = "Crash"

func (c Call) decode(request any) error {
	stream, ok := request.(*tfprotov6.WriteStateBytesStream)
	if !ok {
		return json.Unmarshal(c.Request, request)
	}
	var chunks []*tfprotov6.WriteStateBytesChunk
	stream.Chunks = func(yield func(*tfprotov6.WriteStateBytesChunk, []*tfprotov6.Diagnostic) bool) {
		for _, chunk := range chunks {
			if !yield(chunk, nil) {
				return
			}
		}
	}
	return json.Unmarshal(c.Request, &chunks)
}
