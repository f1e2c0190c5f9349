package fwserver

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/fwserver/consistency"
	"github.com/isoform-tf/isoform/internal/fwserver/planner"
	"github.com/isoform-tf/isoform/internal/privatestate"
	"github.com/isoform-tf/isoform/resource"
)

// ApplyResourceChange creates, updates or deletes. Whatever goes wrong once the
// provider has been called, the state that it set is returned.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov6.ApplyResourceChangeRequest) (resp *tfprotov6.ApplyResourceChangeResponse, _ error) {
	resp = new(tfprotov6.ApplyResourceChangeResponse)
	c := s.begin(ctx)
	defer c.end(&resp.Diagnostics)

	t := resources.open(c, req.TypeName)
	if t == nil {
		return resp, nil
	}
	id := c.identity(t, req.PlannedIdentity)
	// The requests and responses of the other two are parts of Update's.
	in := resource.UpdateRequest{
		Config: t.config(c.decode(t.layout, "Configuration", req.Config)),
		Plan:   t.plan(c.decode(t.layout, "Plan", req.PlannedState)),
		State:  t.state(c.decode(t.layout, "State", req.PriorState)),

		Identity: id.fresh(), Private: c.private(req.PlannedPrivate), ProviderMeta: c.meta(req.ProviderMeta),
	}
	impl, ok := t.configured(c)
	if !ok {
		return resp, nil
	}

	out := resource.UpdateResponse{State: t.state(detached(in.State.Raw)), Identity: id.fresh(), Private: in.Private}
	operation := "Update"
	planning := planner.Request{Root: t.root, Schema: t.schema, Config: in.Config.Raw, Prior: in.State.Raw}
	switch {
	case in.State.Raw.IsNull():
		in.Private = new(privatestate.ProviderData)
		operation, out.Private = "Create", in.Private
		request := resource.CreateRequest{Config: in.Config, Plan: in.Plan, Identity: in.Identity, ProviderMeta: in.ProviderMeta}
		invoke(c, operation, impl.Create, request, (*resource.CreateResponse)(&out), &out.Diagnostics)
	case in.Plan.Raw.IsNull():
		operation = "Delete"
		request := resource.DeleteRequest{State: in.State, Identity: in.Identity, ProviderMeta: in.ProviderMeta, Private: in.Private}
		invoke(c, operation, impl.Delete, request, (*resource.DeleteResponse)(&out), &out.Diagnostics)
	default:
		in.Config.Raw = planner.ConfigForUpdate(c.ctx, planning)
		invoke(c, operation, impl.Update, in, &out, &out.Diagnostics)
	}

	if operation != "Delete" {
		c.requireTyped("Error Modifying State", operation, out.State)
	}
	switch {
	case c.failed():
	case operation == "Delete":
		out = resource.UpdateResponse{State: t.state(t.root.Null()), Identity: id.cleared(), Private: new(privatestate.ProviderData)}
	case out.State.Raw.IsNull():
		c.fail("Missing Resource State After "+operation, "%s of %s reported no error, but left no state. The provider must call State.Set on the response. "+
			"The object may exist without Terraform's knowledge: look for it, and import it.", operation, t.name)
	default:
		if operation == "Update" {
			id.hold(c, operation, out.Identity)
			privatestate.EndAdoption(in.Private)
		}
		id.require(c, operation, out.Identity)
		out.State.Raw = c.keepEqual(t.layout, in.Plan.Raw, c.dropWriteOnly(t.layout, out.State.Raw))
		if operation == "Update" {
			out.State.Raw = c.afterUpdate(planning, in.Plan.Raw, out.State.Raw)
		}
	}
	resp.NewState = c.encodeResource(t.layout, "State", out.State.Raw)
	resp.NewIdentity, resp.Private = id.encode(c, out.Identity), privatestate.Encode(cmp.Or(out.Private, in.Private))
	if operation != "Delete" && !c.failed() && t.root.Fits(out.State.Raw) {
		c.diags.Append(consistency.Check(c.ctx, t.root, operation, in.Plan.Raw, out.State.Raw)...)
	}
	if c.failed() {
		resp.NewState = c.withoutUnknowns(t.layout, resp.NewState, in.State.Raw)
		if identity := resp.NewIdentity; identity != nil {
			identity.IdentityData = c.withoutUnknowns(id.layout, identity.IdentityData, id.root.Null())
		}
	}
	return resp, nil
}

// afterUpdate lets the planner answer for the values that it planned on its own.
func (c *call) afterUpdate(req planner.Request, plan, state tftypes.Value) tftypes.Value {
	if !c.failed() && req.Root.Fits(state) {
		c.guard(func() { state = planner.AfterUpdate(c.ctx, req, plan, state) })
	}
	return state
}
