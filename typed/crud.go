package typed

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/helper/timeouts"
	"github.com/isoform-tf/isoform/resource"
)

func (r *managed[M, C]) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	def := r.define()
	ctx, cancel := deadlineOf(ctx, def, def.timeouts.Create, timeouts.Create, req, resp)
	defer cancel()
	out := (*resource.UpdateResponse)(resp) // The two have the same fields.
	m, ok := r.loadPlan(ctx, creating, req.Plan.Raw, req.Config.Raw, out)
	if !ok {
		return
	}

	// An ID from the API proves that the object exists, even if Create then fails or panics.
	defer func() {
		if !resp.State.Raw.IsNull() {
			return
		}
		if state, _ := def.encode(ctx, m, req.Plan.Raw); def.identity.assigned(req.Plan.Raw, state) {
			r.store(ctx, m, req.Plan.Raw, out)
		}
	}()
	r.finish(ctx, creating, m, outcomeOf(m.Create(ctx, r.client)), req.Plan.Raw, out)
}

func (r *managed[M, C]) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	def := r.define()
	ctx, cancel := deadlineOf(ctx, def, def.timeouts.Update, timeouts.Update, req, resp)
	defer cancel()
	m, ok := r.loadPlan(ctx, updating, req.Plan.Raw, req.Config.Raw, resp)
	if !ok {
		return
	}
	prior, ok := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if !ok {
		return
	}

	// A model without Update gets here only for an edit that the API does not see, as of a timeout.
	var err error
	if u, ok := any(m).(updater[M, C]); ok {
		err = u.Update(ctx, r.client, prior)
	}
	r.finish(ctx, updating, m, outcomeOf(err), req.Plan.Raw, resp)
}

// finish stores what Create or Update has left in the model, and reads what it has left unknown.
func (r *managed[M, C]) finish(ctx context.Context, v verb, m M, result outcome, plan tftypes.Value, resp *resource.UpdateResponse) {
	def := r.define()
	state, _ := def.encode(ctx, m, plan) // what fails here is reported when it is stored
	report := r.about(v, state, &resp.Diagnostics)
	ok := report.report(ctx, result)
	if !ok && !result.partial() {
		return
	}

	// Storing first keeps the object if Read fails, whatever that does to the model.
	failures := r.store(ctx, m, plan, resp)
	if ok && !state.IsFullyKnown() {
		result = outcomeOf(m.Read(ctx, r.client))
		for i, p := range result {
			result[i].err = fmt.Errorf("reading it back: %w", p.err)
		}
		if ok = report.report(ctx, result); ok {
			failures = r.store(ctx, m, plan, resp)
		}
	}
	if resp.Diagnostics.Append(failures...); ok {
		resp.State.Raw = withoutUnknowns(resp.State.Raw)
		r.requireIdentity(ctx, report, resp.State.Raw)
	}
}

func (r *managed[M, C]) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	def := r.define()
	report := r.about(reading, req.State.Raw, &resp.Diagnostics)
	if !r.connected {
		report.check(ctx, Warning(fmt.Errorf("it was not refreshed, as %w", errNoClient)))
		def.identity.store(ctx, req.State.Raw, resp.Identity)
		return
	}
	ctx, cancel := deadlineOf(ctx, def, def.timeouts.Read, timeouts.Read, req, resp)
	defer cancel()
	m, ok := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	if !ok {
		return
	}

	imported := takeImportedByID(ctx, resp.Private)
	result, gone := outcomeOf(m.Read(ctx, r.client)).gone()
	switch ok := report.report(ctx, result); {
	case gone:
		if imported {
			r.about(importing, req.State.Raw, &resp.Diagnostics).check(ctx, Warning(def.identity.explain(req.State.Raw)))
		}
		resp.State.RemoveResource(ctx)
	case ok:
		out := resource.UpdateResponse{Identity: resp.Identity, Private: resp.Private}
		resp.Diagnostics.Append(r.store(ctx, m, req.State.Raw, &out)...)
		resp.State.Raw = withoutUnknowns(out.State.Raw)
		r.requireIdentity(ctx, report, resp.State.Raw)
	}
}

func (r *managed[M, C]) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	def := r.define()
	report := r.about(deleting, req.State.Raw, &resp.Diagnostics)
	if !r.connected {
		report.check(ctx, errNoClient)
		return
	}
	ctx, cancel := deadlineOf(ctx, def, def.timeouts.Delete, timeouts.Delete, req, resp)
	defer cancel()
	if m, ok := r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics); ok {
		result, _ := outcomeOf(m.Delete(ctx, r.client)).gone()
		report.report(ctx, result)
	}
}

// about returns the reporter of an operation on an object.
func (r *managed[M, C]) about(v verb, object tftypes.Value, diags *diag.Diagnostics) reporter {
	return r.name.about(v, joinID(r.define().identity.names, object), diags)
}

// load returns a model of an object and its private state.
func (r *managed[M, C]) load(ctx context.Context, object tftypes.Value, private *resource.PrivateData, diags *diag.Diagnostics) (m M, ok bool) {
	def, m := r.define(), blank[M]()
	diags.Append(def.decode(ctx, object, m)...)
	diags.Append(def.private.load(ctx, private, m)...)
	return m, !diags.HasError()
}

// loadPlan returns the model for Create or Update.
func (r *managed[M, C]) loadPlan(ctx context.Context, v verb, plan, config tftypes.Value, resp *resource.UpdateResponse) (m M, ok bool) {
	report := r.about(v, plan, &resp.Diagnostics)
	if !r.connected {
		return m, report.check(ctx, errNoClient)
	}
	if def := r.define(); def.hasWriteOnly {
		var err error
		if plan, err = withWriteOnly(ctx, def.schema, plan, config); !report.check(ctx, err) {
			return m, false
		}
	}
	return r.load(ctx, plan, resp.Private, &resp.Diagnostics)
}

// store puts a model into a response: its state, its identity and its private state.
func (r *managed[M, C]) store(ctx context.Context, m M, base tftypes.Value, resp *resource.UpdateResponse) (diags diag.Diagnostics) {
	def := r.define()
	resp.State.Raw, diags = def.encode(ctx, m, base)
	def.identity.store(ctx, resp.State.Raw, resp.Identity)
	return append(diags, def.private.store(ctx, m, resp.Private)...)
}

// requireIdentity refuses a state from which the object could not be found again.
func (r *managed[M, C]) requireIdentity(ctx context.Context, report reporter, state tftypes.Value) {
	if name, found := r.define().identity.lacking(state); found {
		report.check(ctx, fmt.Errorf("%s is part of its identity, but was left without a value; the provider must set it", name))
	}
}
