// Package rpc gives provider requests and responses a form that can cross between two programs
// and be compared.
package rpc

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-mux/tf5to6server"

	"github.com/isoform-tf/isoform/e2e/broad"
)

// Call is one request to a protocol 6 server.
type Call struct {
	Method  string
	Request json.RawMessage // for WriteStateBytes, a list of chunks
}

// Server returns the broad provider, with its probes on, behind the given protocol version.
func Server(ctx context.Context, protocol int) (tfprotov6.ProviderServer, error) {
	p := broad.New(broad.Options{Protocol5: protocol == 5, Trace: true})
	if protocol == 5 {
		return tf5to6server.UpgradeServer(ctx, providerserver.NewProtocol5(p))
	}
	return providerserver.NewProtocol6WithError(p)()
}

// Send makes the call and returns the server's response.
func (c Call) Send(ctx context.Context, server tfprotov6.ProviderServer) (reflect.Value, error) {
	method := reflect.ValueOf(server).MethodByName(c.Method)
	if !method.IsValid() {
		return reflect.Value{}, fmt.Errorf("%T has no method %s", server, c.Method)
	}
	request := reflect.New(method.Type().In(1).Elem())
	if err := c.decode(request.Interface()); err != nil {
		return reflect.Value{}, err
	}
	results := method.Call([]reflect.Value{reflect.ValueOf(ctx), request})
	err, _ := results[1].Interface().(error)
	return results[0], err
}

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
