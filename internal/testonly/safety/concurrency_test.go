package safety_test

import (
	"context"
	"math/big"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	v6 "github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/types"
)

type doomed struct{}

// A fourth of the callers panic in the resource's code, and the rest must not notice.
func TestParallelCallsAnswerAsSerialOnesDo(t *testing.T) {
	eachProtocol(t, func(t *testing.T, serve protocol) {
		p := &probe{on: func(ctx context.Context, site string, diags *diag.Diagnostics) {
			if ctx != nil && ctx.Value(doomed{}) != nil && strings.HasPrefix(site, "resource.") {
				panic(providerSecret)
			} else if diags != nil && strings.HasSuffix(site, ".Configure") {
				diags.AddWarning("Masked", providerSecret)
			}
		}}
		serial := serve(p).configured(t.Context())
		all, want := slices.Collect(serial.rpcs()), map[string]reply{}
		for _, r := range all {
			want[r.name] = serial.call(t.Context(), r)
		}

		c := serve(p).configured(t.Context())
		var callers sync.WaitGroup
		for i := range 64 {
			callers.Go(func() {
				for _, r := range slices.Concat(all[i%len(all):], all[:i%len(all)]) {
					if i%4 == 0 {
						c.call(context.WithValue(t.Context(), doomed{}, true), r)
						continue
					}
					got, want := c.call(t.Context(), r), want[r.name]
					state := func(r reply) *v6.DynamicValue {
						return field[*v6.DynamicValue](r.response, "NewState", "PlannedState", "UpgradedState", "TargetState", "State", "Result")
					}
					if got.String() != want.String() || !reflect.DeepEqual(state(got), state(want)) {
						t.Errorf("%s: got %s, want %s", r.name, got, want)
					}
				}
			})
		}
		callers.Wait()
	})
}

func stop(ctx context.Context, c client) { must(c.StopProvider(ctx, new(v6.StopProviderRequest))) }

// A call that Stop missed would block, which synctest reports as a deadlock.
func TestStopCancelsEveryCallInFlight(t *testing.T) {
	type target struct{}
	eachProtocol(t, func(t *testing.T, serve protocol) {
		synctest.Test(t, func(t *testing.T) {
			blocked := make(chan struct{}, 10_000)
			c := serve(&probe{on: func(ctx context.Context, site string, diags *diag.Diagnostics) {
				switch {
				case ctx == nil:
				case ctx.Value(target{}) == site && ctx.Err() == nil:
					blocked <- struct{}{}
					<-ctx.Done()
				case ctx.Value(target{}) == nil && ctx.Err() != nil:
					t.Errorf("%s was cancelled by an earlier Stop", site)
				}
			}}).configured(t.Context())

			var callers sync.WaitGroup
			started := 0
			for r := range c.rpcs() {
				for _, s := range sites(t.Context(), serve, r) {
					if s.hasContext {
						started++
						callers.Go(func() { c.call(context.WithValue(t.Context(), target{}, s.name), r) })
					}
				}
			}
			if synctest.Wait(); len(blocked) != started {
				t.Errorf("%d of %d calls are in flight", len(blocked), started)
			}
			stop(t.Context(), c)
			callers.Wait()

			for r := range c.rpcs() {
				if got := c.call(t.Context(), r); got.failed() {
					t.Errorf("%s after Stop: %s", r.name, got)
				}
			}
			t.Logf("%d calls", started)
		})
	})
}

func TestStopReachesAStreamThatHasNotRunYet(t *testing.T) {
	for _, name := range []string{"ListResource", "InvokeAction", "WriteStateBytes"} {
		c := protocol6(&probe{on: func(ctx context.Context, site string, diags *diag.Diagnostics) {
			if diags != nil && ctx.Err() != nil {
				diags.AddError("Cancelled", site)
			}
		}})
		r := find(name)
		if name == "WriteStateBytes" {
			r.request = &v6.WriteStateBytesStream{Chunks: func(yield func(*v6.WriteStateBytesChunk, []*v6.Diagnostic) bool) {
				stop(t.Context(), c)
				yield(wholeState, nil)
			}}
		}
		stream := c.start(t.Context(), r)
		stop(t.Context(), c)
		read(stream).expect(t, name, "Cancelled")
	}
}

func TestNothingStaysAfterManyCalls(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes 100,000 calls")
	}
	// Every RPC takes part, though mostly with small values, as each of 100,000 calls must be quick.
	var mix []rpc
	for _, r := range rpcs {
		for i, f := range r.fields() {
			if f.Type == reflect.TypeFor[*v6.DynamicValue]() && f.Name != "ProviderMeta" && !reflect.ValueOf(r.request).Elem().Field(i).IsNil() {
				r = r.with(i, reflect.ValueOf(&v6.DynamicValue{JSON: []byte(`{"password": "S3CRET"}`)}))
			} else if f.Type == reflect.TypeFor[*v6.RawState]() && !strings.Contains(f.Name, "Identity") {
				r = r.with(i, reflect.ValueOf(stored(`{"password": "S3CRET"}`)))
			}
		}
		mix = append(mix, r)
	}
	calls := 0
	c := protocol6(&probe{on: only("resource.Configure", func(context.Context, *diag.Diagnostics) {
		if calls%5 == 0 {
			panic(marker)
		}
	})})
	run := func(n int) (heap int64, goroutines int) {
		for range n {
			r := mix[calls%len(mix)]
			if calls++; r.name == "GetProviderSchema" && calls > len(mix)*10 { // it is slow; in its place, a name that is new each time
				r = rpc{"ReadResource", &v6.ReadResourceRequest{TypeName: strings.Repeat("x", 100) + strconv.Itoa(calls)}}
			}
			c.call(t.Context(), r) // the test's context outlives the call, and must not keep it
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc), runtime.NumGoroutine()
	}
	heap, goroutines := run(1000)
	heapAfter, goroutinesAfter := run(100_000)
	if heapAfter-heap > 100_000 || goroutinesAfter > goroutines {
		t.Errorf("%d bytes and %d goroutines stayed", heapAfter-heap, goroutinesAfter-goroutines)
	}
	runtime.KeepAlive(c)
}

func TestWritingToWhatWasSharedChangesNoOtherRequest(t *testing.T) {
	for name, vandal := range map[string]func(context.Context, resource.CreateRequest, *big.Float, map[string]attr.Value){
		"what a default was made of": func(_ context.Context, _ resource.CreateRequest, size *big.Float, tags map[string]attr.Value) {
			size.SetInt64(666)
			clear(tags)
		},
		"values": func(ctx context.Context, req resource.CreateRequest, _ *big.Float, _ map[string]attr.Value) {
			size, tags := types.Number{}, types.Map{}
			req.Plan.GetAttribute(ctx, path.Root("size"), &size)
			req.Plan.GetAttribute(ctx, path.Root("tags"), &tags)
			size.ValueBigFloat().SetInt64(666)
			clear(tags.Elements())
		},
		"Raw": func(_ context.Context, req resource.CreateRequest, _ *big.Float, _ map[string]attr.Value) {
			clear(fields(fields(req.Plan.Raw)["tags"]))
			clear(fields(req.Config.Raw))
		},
		"an object's types": func(ctx context.Context, req resource.CreateRequest, _ *big.Float, _ map[string]attr.Value) {
			var login types.Object
			req.Plan.GetAttribute(ctx, path.Root("login"), &login)
			clear(login.AttributeTypes(ctx))
			clear(login.Attributes())
		},
		"an object's type": func(ctx context.Context, req resource.CreateRequest, _ *big.Float, _ map[string]attr.Value) {
			var login types.Object
			req.Plan.GetAttribute(ctx, path.Root("login"), &login)
			typ, _ := login.Type(ctx).(types.ObjectType)
			clear(typ.AttrTypes)
		},
		"the schema's type": func(_ context.Context, req resource.CreateRequest, _ *big.Float, _ map[string]attr.Value) {
			typ, _ := req.Plan.Schema.Type().(types.ObjectType)
			clear(typ.AttrTypes)
		},
		"the schema's members": func(_ context.Context, req resource.CreateRequest, _ *big.Float, _ map[string]attr.Value) {
			clear(req.Plan.Schema.GetAttributes())
			clear(req.Plan.Schema.GetBlocks())
		},
	} {
		size, tags := big.NewFloat(5), map[string]attr.Value{"a": types.StringValue("b")}
		sizeDefault, tagsDefault := defaults.StaticBigFloat(size), defaults.StaticMap(types.MapValueMust(types.StringType, tags))
		p := &probe{edit: func(s *schema.Schema) {
			s.Attributes["size"] = schema.NumberAttribute{Optional: true, Computed: true, Default: sizeDefault}
			s.Attributes["tags"] = schema.MapAttribute{Optional: true, Computed: true, ElementType: types.StringType, Default: tagsDefault}
		}}
		c, bare := protocol6(p), packed(`{"login": {"user": "ann"}}`)
		observe := func() []any {
			return []any{
				c.start(t.Context(), rpc{"PlanResourceChange", &v6.PlanResourceChangeRequest{TypeName: typeName, Config: bare, ProposedNewState: bare}}),
				c.start(t.Context(), find("ApplyResourceChange/create")),
			}
		}
		before := observe()
		p.created = func(ctx context.Context, req resource.CreateRequest, _ *resource.CreateResponse) {
			vandal(ctx, req, size, tags)
		}
		c.call(t.Context(), find("ApplyResourceChange/create"))
		p.created = nil
		if after := observe(); !reflect.DeepEqual(before, after) {
			t.Errorf("writing to %s changed later answers: %s%s", name, read(after[0]), read(after[1]))
		}
	}
}
