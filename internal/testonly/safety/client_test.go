package safety_test

import (
	"context"
	"fmt"
	"iter"
	"reflect"
	"strings"
	"testing"

	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/proto5"
	"github.com/isoform-tf/isoform/providerserver"
)

// protocol serves a probe. Protocol 5 is seen through an adapter, so that one table serves both.
type protocol func(*probe) client

func protocol6(p *probe) client { return client{providerserver.NewProtocol6(p)()} }
func protocol5(p *probe) client { return client{proto5.Upgrade(providerserver.NewProtocol5(p)())} }

func eachProtocol(t *testing.T, test func(*testing.T, protocol)) {
	t.Run("6", func(t *testing.T) { test(t, protocol6) })
	t.Run("5", func(t *testing.T) { test(t, protocol5) })
}

type client struct{ v6.ProviderServer }

// rpcs yields those that the protocol has.
func (c client) rpcs() iter.Seq[rpc] {
	return func(yield func(rpc) bool) {
		for _, r := range rpcs {
			if reflect.ValueOf(c.ProviderServer).MethodByName(r.method()).IsValid() && !yield(r) {
				return
			}
		}
	}
}

// configured configures the provider and its store.
func (c client) configured(ctx context.Context) client {
	for r := range c.rpcs() {
		if strings.HasPrefix(r.name, "Configure") {
			c.call(ctx, r)
		}
	}
	return c
}

// start sends a request, but reads no stream.
func (c client) start(ctx context.Context, r rpc) any {
	out := reflect.ValueOf(c.ProviderServer).MethodByName(r.method()).Call([]reflect.Value{reflect.ValueOf(ctx), reflect.ValueOf(r.request)})
	err, _ := out[1].Interface().(error)
	return must(out[0].Interface(), err)
}

func (c client) call(ctx context.Context, r rpc) reply { return read(c.start(ctx, r)) }

// reply is a response, with all that a user would read of it.
type reply struct {
	response any
	diags    []*v6.Diagnostic
	messages []string
}

func read(response any) reply {
	r := reply{response: response}
	switch response := response.(type) {
	case *v6.CallFunctionResponse:
		if response.Error != nil {
			r.diags = []*v6.Diagnostic{{Severity: v6.DiagnosticSeverityError, Detail: response.Error.Text}}
		}
	case *v6.ListResourceServerStream:
		for result := range response.Results {
			r.diags, r.messages = append(r.diags, result.Diagnostics...), append(r.messages, result.DisplayName)
		}
	case *v6.ReadStateBytesStream:
		for chunk := range response.Chunks {
			r.diags = append(r.diags, chunk.Diagnostics...)
		}
	case *v6.InvokeActionServerStream:
		for event := range response.Events {
			switch event := event.Type.(type) {
			case v6.ProgressInvokeActionEventType:
				r.messages = append(r.messages, event.Message)
			case v6.CompletedInvokeActionEventType:
				r.diags = event.Diagnostics
			}
		}
	default:
		r.diags = field[[]*v6.Diagnostic](response, "Diagnostics")
	}
	return r
}

// field returns the first of the named fields that a message has.
func field[T any](message any, names ...string) (value T) {
	for _, name := range names {
		if f := reflect.ValueOf(message).Elem().FieldByName(name); f.IsValid() {
			value, _ = f.Interface().(T)
			break
		}
	}
	return value
}

// String spells paths as terraform-plugin-go logs them, with their set elements.
func (r reply) String() string {
	var b strings.Builder
	for _, d := range r.diags {
		fmt.Fprintf(&b, "%s: %s: %s %s\n", d.Severity, d.Summary, d.Detail, d.Attribute)
	}
	return b.String() + strings.Join(r.messages, "\n")
}

func (r reply) failed() bool { return strings.Contains(r.String(), "ERROR: ") }

func (r reply) expect(t *testing.T, what string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(r.String(), part) {
			t.Errorf("%s: want %q in:\n%.1500s", what, part, r)
			return
		}
	}
}

// expectRecord checks that the state and private data that the resource set came back.
func (r reply) expectRecord(t *testing.T, what string) {
	t.Helper()
	expectRecord(t, what, field[*v6.DynamicValue](r.response, "NewState"), field[[]byte](r.response, "Private"))
}

func expectRecord(t *testing.T, what string, state *v6.DynamicValue, private []byte) {
	t.Helper()
	if state == nil {
		t.Errorf("%s: there is no state", what)
		return
	}
	var got map[string]tftypes.Value
	if v, err := state.Unmarshal(thingType); err != nil || v.As(&got) != nil {
		t.Errorf("%s: the state is unreadable: %v", what, err)
	} else if !got["id"].Equal(tftypes.NewValue(tftypes.String, thingID)) || !got["token"].IsNull() || string(private) != recorded {
		t.Errorf("%s: id = %v, token = %v, private = %s", what, got["id"], got["token"], private)
	}
}

// site is a piece of the probe's code.
type site struct {
	name                 string
	hasContext, hasDiags bool
}

// sites returns the code that r reaches on a new server.
func sites(ctx context.Context, serve protocol, r rpc) (found []site) {
	seen := map[string]bool{}
	serve(&probe{on: func(ctx context.Context, name string, diags *diag.Diagnostics) {
		if !seen[name] {
			seen[name], found = true, append(found, site{name, ctx != nil, diags != nil})
		}
	}}).call(ctx, r)
	return found
}

// only makes the probe act at one site.
func only(name string, act func(context.Context, *diag.Diagnostics)) func(context.Context, string, *diag.Diagnostics) {
	return func(ctx context.Context, site string, diags *diag.Diagnostics) {
		if site == name {
			act(ctx, diags)
		}
	}
}

// The other tests rest on this: every RPC is in the table, and passes if left alone.
func TestTheTableIsCompleteAndValid(t *testing.T) {
	eachProtocol(t, func(t *testing.T, serve protocol) {
		c, called := serve(new(probe)).configured(t.Context()), map[string]bool{"StopProvider": true}
		for r := range c.rpcs() {
			called[r.method()] = true
			if got := c.call(t.Context(), r); len(got.diags) > 0 {
				t.Errorf("%s: %s", r.name, got)
			}
		}
		for server, i := reflect.TypeOf(c.ProviderServer), 0; i < server.NumMethod(); i++ {
			if name := server.Method(i).Name; !called[name] {
				t.Errorf("the table lacks %s", name)
			}
		}
	})
}
