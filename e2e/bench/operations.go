package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

func sequence(ops ...operation) operation {
	checks := make([]check, len(ops))
	return func() check {
		for i, op := range ops {
			checks[i] = op()
		}
		return func() (err error) {
			for _, c := range checks {
				err = errors.Join(err, c())
			}
			return err
		}
	}
}

// A fixture is a running server with one resource of a given shape and size.
type fixture struct {
	ctx    context.Context
	shape  *shape
	n      int
	server tfprotov6.ProviderServer
	typ    tftypes.Type
}

func newServer(sh *shape, resources int) tfprotov6.ProviderServer {
	if sh.native != nil {
		return sh.native(typeName)
	}
	return providerserver.NewProtocol6(benchProvider{sh, resources})()
}

func newFixture(ctx context.Context, sh *shape, n int) *fixture {
	server := newServer(sh, 1)
	resp := must(server.GetProviderSchema(ctx, &tfprotov6.GetProviderSchemaRequest{}))
	typ := must(resp.ResourceSchemas[typeName], protoError(resp.Diagnostics)).ValueType()
	return &fixture{ctx, sh, n, server, typ}
}

func (f *fixture) value(s stage) tftypes.Value { return toValue(f.typ, f.shape.data(f.n, s)) }

func (f *fixture) wire(s stage) *tfprotov6.DynamicValue {
	v := must(tfprotov6.NewDynamicValue(f.typ, f.value(s)))
	return &v
}

// expect checks that a response has no diagnostics and holds the value of want.
func (f *fixture) expect(got *tfprotov6.DynamicValue, diags []*tfprotov6.Diagnostic, want stage) check {
	return func() error {
		if err := protoError(diags); err != nil {
			return err
		}
		return compare(must(got.Unmarshal(f.typ)), canonical(f.value(want)))
	}
}

func protoError(diags []*tfprotov6.Diagnostic) error {
	if len(diags) == 0 {
		return nil
	}
	return fmt.Errorf("%s: %.300s", diags[0].Summary, diags[0].Detail)
}

func diagError(diags diag.Diagnostics) error {
	if len(diags) == 0 {
		return nil
	}
	return fmt.Errorf("%s: %.300s", diags[0].Summary(), diags[0].Detail())
}

// state returns the prior state, decoded the way a server would decode it.
func (f *fixture) state() tfsdk.State {
	return tfsdk.State{Schema: f.shape.schema(), Raw: must(f.wire(prior).Unmarshal(f.typ))}
}

func (f *fixture) get() operation {
	state := f.state()
	return func() check {
		m := f.shape.model()
		diags := state.Get(f.ctx, m)
		return func() error {
			return compare(toValue(f.typ, must(m, diagError(diags))), canonical(f.value(prior)))
		}
	}
}

func (f *fixture) set() operation {
	from, m := f.state(), f.shape.model()
	must(m, diagError(from.Get(f.ctx, m)))
	empty := tfsdk.State{Schema: from.Schema, Raw: tftypes.NewValue(f.typ, nil)}
	return func() check {
		state := empty
		diags := state.Set(f.ctx, m)
		return func() error { return compare(must(state.Raw, diagError(diags)), canonical(f.value(prior))) }
	}
}

func (f *fixture) validate() operation {
	req := tfprotov6.ValidateResourceConfigRequest{TypeName: typeName, Config: f.wire(config)}
	items := countItems(f.shape.data(f.n, config))
	return counted(items, func() check {
		resp := must(f.server.ValidateResourceConfig(f.ctx, &req))
		return func() error { return protoError(resp.Diagnostics) }
	})
}

// counted also requires op to make the given number of hook calls.
func counted(want int64, op operation) operation {
	return func() check {
		hookCalls.Store(0)
		verify := op()
		if got := hookCalls.Load(); got != want {
			return func() error {
				return errors.Join(fmt.Errorf("%d validator or plan modifier calls, want %d", got, want), verify())
			}
		}
		return verify
	}
}

// rawState is JSON because Terraform sends stored state that way.
func (f *fixture) rawState() *tfprotov6.RawState {
	return &tfprotov6.RawState{JSON: []byte(canonical(f.value(prior)))}
}

func (f *fixture) upgrade() operation {
	req := tfprotov6.UpgradeResourceStateRequest{TypeName: typeName, RawState: f.rawState()}
	return func() check {
		resp := must(f.server.UpgradeResourceState(f.ctx, &req))
		return f.expect(resp.UpgradedState, resp.Diagnostics, prior)
	}
}

func (f *fixture) read() operation {
	req := tfprotov6.ReadResourceRequest{TypeName: typeName, CurrentState: f.wire(prior)}
	return func() check {
		resp := must(f.server.ReadResource(f.ctx, &req))
		return f.expect(resp.NewState, resp.Diagnostics, refreshed)
	}
}

// cycle is what "terraform plan" asks of one unchanged resource.
func (f *fixture) cycle() operation {
	return sequence(f.validate(), f.upgrade(), f.read(), f.plan(config, f.wire(prior), prior, prior, 0))
}

func (f *fixture) change() operation { return f.plan(newConfig, f.wire(prior), proposed, planned, 0) }

// replace plans a change in which every element asks for a replacement.
func (f *fixture) replace() operation {
	return f.plan(newConfig, f.wire(prior), proposed, planned, f.n)
}

func (f *fixture) update() operation { return f.apply(f.wire(prior), planned) }

// create plans and applies a new resource.
func (f *fixture) create() operation {
	none := must(tfprotov6.NewDynamicValue(f.typ, tftypes.NewValue(f.typ, nil)))
	return sequence(f.plan(newConfig, &none, newConfig, fresh, 0), f.apply(&none, fresh))
}

func (f *fixture) plan(cfg stage, state *tfprotov6.DynamicValue, proposal, want stage, replacements int) operation {
	req := tfprotov6.PlanResourceChangeRequest{
		TypeName: typeName, Config: f.wire(cfg), PriorState: state, ProposedNewState: f.wire(proposal),
	}
	op := func() check {
		resp := must(f.server.PlanResourceChange(f.ctx, &req))
		if got := len(resp.RequiresReplace); got != replacements {
			panic(fmt.Sprintf("%d paths require replacement, want %d", got, replacements))
		}
		return f.expect(resp.PlannedState, resp.Diagnostics, want)
	}
	if f.shape.native != nil {
		return op
	}
	return counted(countItems(f.shape.data(f.n, cfg))+1, op) // each item's uid, and the id
}

func (f *fixture) apply(state *tfprotov6.DynamicValue, plan stage) operation {
	req := tfprotov6.ApplyResourceChangeRequest{
		TypeName: typeName, Config: f.wire(newConfig), PriorState: state, PlannedState: f.wire(plan),
	}
	return func() check {
		resp := must(f.server.ApplyResourceChange(f.ctx, &req))
		return f.expect(resp.NewState, resp.Diagnostics, applied)
	}
}

// refuse validates a configuration in which every element has a fault.
func (f *fixture) refuse() operation {
	req := tfprotov6.ValidateResourceConfigRequest{TypeName: typeName, Config: f.wire(config)}
	return func() check {
		resp := must(f.server.ValidateResourceConfig(f.ctx, &req))
		return func() error {
			others := slices.DeleteFunc(slices.Clone(resp.Diagnostics), func(d *tfprotov6.Diagnostic) bool { return d.Summary == "Invalid name" })
			if got := len(resp.Diagnostics) - len(others); got != f.n {
				return fmt.Errorf("%d names were refused, want %d", got, f.n)
			}
			return protoError(others)
		}
	}
}

// choose validates a group of which one member is set. So that doing nothing cannot
// pass, the group must first refuse a second member.
func (f *fixture) choose() operation {
	validate := f.validate()
	two := tfprotov6.ValidateResourceConfigRequest{TypeName: typeName, Config: f.wire(newConfig)}
	refused := len(must(f.server.ValidateResourceConfig(f.ctx, &two)).Diagnostics) > 0
	return func() check {
		if !refused {
			panic("two members of the group were accepted")
		}
		return validate()
	}
}

// coldSchema times GetProviderSchema on a new server.
func (f *fixture) coldSchema() operation {
	return func() check {
		resp := must(newServer(f.shape, f.n).GetProviderSchema(f.ctx, &tfprotov6.GetProviderSchemaRequest{}))
		return func() error {
			for i := range f.n {
				s := resp.ResourceSchemas[fmt.Sprint("bench_r", i)]
				if s == nil || len(s.Block.Attributes) != 50 || !s.ValueType().Equal(f.typ) {
					return fmt.Errorf("wrong schema for resource %d", i)
				}
			}
			return protoError(resp.Diagnostics)
		}
	}
}

// coldValidate times the first RPC on a new server. Terraform starts a provider
// several times per run and asks for the schema only once.
func (f *fixture) coldValidate() operation {
	validate := f.validate()
	return func() check {
		f.server = newServer(f.shape, f.n)
		return validate()
	}
}
