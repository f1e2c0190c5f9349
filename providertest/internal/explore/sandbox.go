package explore

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/client"
	"github.com/isoform-tf/isoform/providertest/internal/config"
	"github.com/isoform-tf/isoform/providertest/internal/engine"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/state"
)

// A sandbox is a working directory with a single resource, whose configuration is any written value.
// What the resource refers to lives in another state, so that no variation touches it.
type sandbox struct {
	engine  *engine.Engine
	root    slot
	address addr.Instance
	block   *config.Resource
	// with and without are the configurations with the resource and with the provider alone.
	with, without *config.Config
	// server serves one walk after another, until a write may have outdated what it has cached.
	// A new one for each walk, as Terraform has, would spend most of its time on its schemas.
	server tfprotov6.ProviderServer
	// importRefused is set if ImportState itself, rather than the Read after it, last answered with an error.
	importRefused bool
}

func newSandbox(server func() tfprotov6.ProviderServer, example *config.Config, r *config.Resource, root slot) *sandbox {
	b := &sandbox{root: root, address: addr.Instance{Resource: r.Address}}
	b.block = &config.Resource{Decl: config.Decl{ID: r.ID, Refs: []string{config.ProviderID}}, Address: r.Address, Schema: r.Schema}
	b.block.Lifecycle.IgnoreChanges = r.Lifecycle.IgnoreChanges
	b.with, b.without = example.Alone(b.block), example.Needing()
	b.engine = engine.New(func() tfprotov6.ProviderServer {
		if b.server == nil {
			b.server = importWatcher{server(), &b.importRefused}
		}
		return b.server
	})
	b.engine.Brief = true
	b.engine.Schema() // The example was loaded with it.
	return b
}

type importWatcher struct {
	tfprotov6.ProviderServer
	refused *bool
}

func (w importWatcher) ImportResourceState(ctx context.Context, req *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
	resp, err := w.ProviderServer.ImportResourceState(ctx, req)
	*w.refused = err != nil || resp == nil || len(resp.ImportedResources) == 0
	return resp, err
}

// run carries out an operation of e, and returns its errors.
func run(e *engine.Engine, operation func() bool) failure {
	if e.Log, e.Hints = nil, nil; operation() {
		return nil
	}
	if failed := errorsIn(e.Log); len(failed) > 0 {
		return failed
	}
	return failure{report.Diagnostic{Summary: "The operation failed without an error"}}
}

func (b *sandbox) configure(written cty.Value) { b.block.Body = b.root.body(b.root.conceal(written)) }

// validate asks a provider that has not been configured.
func (b *sandbox) validate(written cty.Value) failure {
	b.configure(written)
	b.server = nil
	return run(b.engine, func() bool { return b.engine.Validate(b.with) })
}

func (b *sandbox) plan(written cty.Value) (plan *engine.Plan, change engine.Change, failed failure) {
	b.configure(written)
	failed = run(b.engine, func() (ok bool) {
		plan, ok = b.engine.Plan(b.with)
		return ok
	})
	return plan, plan.Changes[b.address], failed
}

// causes returns the provider's reasons for its plan. Only this framework gives any.
func (b *sandbox) causes(written cty.Value) []client.Cause {
	b.engine.Explain = true
	defer func() { b.engine.Explain = false }()
	_, change, _ := b.plan(written)
	return change.Causes
}

// apply carries out a plan, whose unknown values are now those of written.
func (b *sandbox) apply(plan *engine.Plan, written cty.Value) failure {
	b.configure(written)
	return b.write(func() bool { return b.engine.Apply(plan) })
}

// write runs an operation that changes objects, on a server of its own.
func (b *sandbox) write(operation func() bool) failure {
	b.server = nil
	defer func() { b.server = nil }()
	return run(b.engine, operation)
}

// untaint lets exploring go on with an object that exists, though its creation showed a fault.
func (b *sandbox) untaint() {
	if stored, ok := b.engine.State.Objects[b.address]; ok {
		stored.Tainted = false
		b.engine.State.Objects[b.address] = stored
	}
}

func (b *sandbox) exists() bool {
	_, ok := b.engine.State.Objects[b.address]
	return ok
}

func (b *sandbox) forget() { delete(b.engine.State.Objects, b.address) }

// stored returns the object in the state, or a null one.
func (b *sandbox) stored() engine.Object {
	o, _ := b.engine.Stored(b.engine.State, b.address) // It decodes what the engine itself wrote.
	return o
}

// discard deletes the object without asking the provider anything else.
func (b *sandbox) discard() failure {
	return b.write(func() bool { return b.engine.Discard(b.without) })
}

// planImport returns the change that follows an import: Before is the imported object.
func (b *sandbox) planImport(written cty.Value, what engine.Import) (change engine.Change, failed failure) {
	b.configure(written)
	b.importRefused, what.Address = false, b.address
	failed = run(b.engine, func() bool {
		plan, ok := b.engine.PlanImport(b.with, what)
		if ok {
			change = plan.Changes[b.address]
		}
		return ok
	})
	return change, failed
}

// supposing runs do as if the state held the object.
func (b *sandbox) supposing(o state.Object, do func()) {
	actual := b.engine.State
	b.engine.State = actual.Clone()
	b.engine.State.Objects[b.address] = o
	defer func() { b.engine.State = actual }()
	do()
}

// read returns what Read makes of the stored object if that had other attributes. It is null if Read fails.
func (b *sandbox) read(attributes cty.Value) cty.Value {
	result, o := b.block.Schema.Null(), b.engine.State.Objects[b.address]
	var err error
	if o.Attributes, err = ctyjson.Marshal(attributes, b.root.ty); err == nil {
		b.supposing(o, func() {
			if b.engine.Refresh(b.without) {
				result = b.stored().Value
			}
		})
	}
	return result
}
