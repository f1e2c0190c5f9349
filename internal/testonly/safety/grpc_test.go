package safety_test

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/test/bufconn"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/isoform-tf/isoform/providerserver"
)

// remote reaches a probe over gRPC in memory. The generated client is internal to
// terraform-plugin-go, so messages are spelled in JSON.
type remote struct{ *grpc.ClientConn }

func dial(t *testing.T, p *probe) remote {
	t.Setenv("TF_LOG_SDK", "off")
	listener, server := bufconn.Listen(1<<20), grpc.NewServer()
	if err := errors.Join(
		(&tf5server.GRPCProviderPlugin{Name: "example.com/test/probe", GRPCProvider: providerserver.NewProtocol5(p)}).GRPCServer(nil, server),
		(&tf6server.GRPCProviderPlugin{Name: "example.com/test/probe", GRPCProvider: providerserver.NewProtocol6(p)}).GRPCServer(nil, server),
	); err != nil {
		t.Fatal(err)
	}
	go func() { _ = server.Serve(listener) }() // it ends with Stop
	conn := must(grpc.NewClient("passthrough:memory", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) { return listener.DialContext(ctx) })))
	t.Cleanup(func() { _ = conn.Close(); server.Stop() })
	return remote{conn}
}

// call returns the responses, one JSON document after another.
func (r remote) call(t *testing.T, version, name string, request map[string]any) string {
	t.Helper()
	service := "tfplugin" + version + ".Provider"
	method, _ := must(protoregistry.GlobalFiles.FindDescriptorByName(protoreflect.FullName(service + "." + name))).(protoreflect.MethodDescriptor)
	in := dynamicpb.NewMessage(method.Input())
	stream := must(r.NewStream(t.Context(), &grpc.StreamDesc{ServerStreams: true}, "/"+service+"/"+name))
	var responses strings.Builder
	err := errors.Join(protojson.Unmarshal(must(json.Marshal(request)), in), stream.SendMsg(in))
	for err == nil {
		out := dynamicpb.NewMessage(method.Output())
		if err = stream.RecvMsg(out); err == nil {
			responses.Write(must(protojson.Marshal(out)))
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatalf("%s: %v", name, err)
	}
	return responses.String()
}

func inJSON(text string) map[string][]byte { return map[string][]byte{"json": []byte(text)} }

// gRPC drops a whole response over one invalid byte in any string.
func TestInvalidUTF8InAnyTextStillGetsAnAnswer(t *testing.T) {
	r := dial(t, &probe{suffix: "\xff"})
	for _, c := range []struct {
		method  string
		request map[string]any
		want    string
	}{
		{"ListResource", map[string]any{"type_name": typeName, "config": inJSON("{}")}, "found\uFFFD"},
		{"InvokeAction", map[string]any{"action_type": typeName, "config": inJSON("{}")}, "started\uFFFD"},
		{"GetStates", map[string]any{"type_name": typeName}, "not valid UTF-8"},
		{"LockState", map[string]any{"type_name": typeName}, "not valid UTF-8"},
	} {
		t.Run(c.method, func(t *testing.T) {
			if got := r.call(t, "6", c.method, c.request); !strings.Contains(got, c.want) {
				t.Errorf("want %q in %s", c.want, got)
			}
		})
	}
}
