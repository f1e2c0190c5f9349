package plans_test

// These cases need what a plancases.Case cannot have: an identity, or a step that fails.

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/isoform-tf/isoform/e2e/internal/cli"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
)

// account is a provider of one resource, which is created as "Ada" and read as login.
type account struct {
	plancases.Provider
	login *atomic.Value
}

func (a account) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return identified{a.Provider[0], a.login} }}
}

type identified struct {
	*plancases.Resource
	login *atomic.Value
}

func (identified) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]schema.Attribute{
		"login": schema.StringAttribute{RequiredForImport: true, Semantic: semantic.IgnoreCase{}},
	}
}

func (r identified) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.Resource.Create(ctx, req, resp)
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("login"), "Ada")...)
}

func (r identified) Read(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
	resp.Diagnostics.Append(resp.Identity.SetAttribute(ctx, path.Root("login"), r.login.Load())...)
}

func TestAnIdentityKeepsItsSpelling(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		r := &plancases.Resource{Name: "account", Declared: schema.Schema{Attributes: map[string]schema.Attribute{"note": schema.StringAttribute{Optional: true}}}}
		p := account{plancases.Provider{r}, new(atomic.Value)}
		d := c.Dir(t, cli.Protocol6("plans", providerserver.NewProtocol6(p)))
		p.login.Store("ADA")
		d.Apply(plancases.Block("account", ""))
		applier(d)(plancases.Block("account", "note = 1"))

		state := d.Read("terraform.tfstate")
		if c.Name == "tofu" && !strings.Contains(state, `"identity"`) {
			return // It has worked without one, and has none to hold.
		}
		if !strings.Contains(state, `"Ada"`) {
			t.Errorf("want the identity as it was created:\n%s", state)
		}
		p.login.Store("bob")
		if out, err := d.Try("plan"); err == nil || !strings.Contains(out, "Unexpected Identity Change") {
			t.Errorf("want an error for another object:\n%s", out)
		}
	})
}

// rooted has no Canonical.
type rooted struct{}

func (rooted) Equal(a, b string) bool {
	return strings.TrimSuffix(a, ".") == strings.TrimSuffix(b, ".")
}

func TestKeysThatMeanTheSameAreRefused(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		r := &plancases.Resource{Name: "zone", Declared: schema.Schema{Attributes: map[string]schema.Attribute{
			"v": schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
				Key: []string{"host"}, Attributes: map[string]schema.Attribute{"host": schema.StringAttribute{Required: true, Semantic: rooted{}}},
			}},
		}}}
		d := c.Dir(t, cli.Protocol6("plans", providerserver.NewProtocol6(plancases.Provider{r})))
		d.Write("main.tf", plancases.Block("zone", `v = [{ host = "a.example" }, { host = "a.example." }]`))
		if out, err := d.Try("plan"); err == nil || !strings.Contains(out, "Duplicate Key") {
			t.Errorf("want an error for the repeated key:\n%s", out)
		}
		d.Apply(plancases.Block("zone", `v = [{ host = "a.example" }, { host = "b.example." }]`))
	})
}
