package timeouts_test

import (
	"context"
	"fmt"
	"time"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/helper/timeouts"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
)

// slow is a provider whose two resources differ in the form of their timeouts.
type slow struct{}

func (slow) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "slow"
}

func (slow) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)          {}
func (slow) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
func (slow) DataSources(context.Context) []func() datasource.DataSource                        { return nil }

func (slow) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{
		func() resource.Resource { return job{"block"} },
		func() resource.Resource { return job{"attribute"} },
	}
}

// job warns of the time limit that each operation got.
type job struct{ form string }

func (j job) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "slow_" + j.form
}

func (j job) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema.Attributes = map[string]schema.Attribute{
		"name": schema.StringAttribute{Required: true},
		"etag": schema.StringAttribute{Computed: true},
	}
	if opts := (timeouts.Opts{Create: true, Update: true, Delete: true}); j.form == "block" {
		resp.Schema.Blocks = map[string]schema.Block{"timeouts": timeouts.Block(opts)}
	} else {
		resp.Schema.Attributes["timeouts"] = timeouts.Attribute(opts)
	}
}

func (j job) report(ctx context.Context, operation string, diags *diag.Diagnostics) {
	deadline, _ := ctx.Deadline()
	diags.AddWarning(fmt.Sprintf("%s %s within %.0fh", operation, j.form, time.Until(deadline).Hours()), "")
}

func (j job) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	ctx, cancel := timeouts.Create(ctx, req, resp, time.Hour)
	defer cancel()
	j.report(ctx, "create", &resp.Diagnostics)
	resp.State.Raw = req.Plan.Raw
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("etag"), "1")...)
}

func (job) Read(context.Context, resource.ReadRequest, *resource.ReadResponse) {}

func (j job) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	ctx, cancel := timeouts.Update(ctx, req, resp, time.Hour)
	defer cancel()
	j.report(ctx, "update", &resp.Diagnostics)
	resp.State.Raw = req.Plan.Raw
	resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("etag"), "2")...)
}

func (j job) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	ctx, cancel := timeouts.Delete(ctx, req, resp, time.Hour)
	defer cancel()
	j.report(ctx, "delete", &resp.Diagnostics)
}

func (job) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("name"), req, resp)
	timeouts.Import(ctx, resp)
}
