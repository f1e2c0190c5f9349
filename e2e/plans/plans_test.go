// Package plans_test holds the planner's cases to real CLIs.
package plans_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/e2e/internal/cli"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

func applier(d *cli.Dir) func(string) {
	return func(config string) {
		d.Apply(config)
		d.ExpectNoChanges()
	}
}

func TestCases(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		plancases.Run(t, plancases.All(), func(p plancases.Provider) func(string) {
			return applier(c.Dir(t, cli.Protocol6("plans", providerserver.NewProtocol6(p))))
		})
	})
}

func TestCasesOfASwitchedProvider(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		plancases.Run(t, plancases.Switched(), func(p plancases.Provider) func(string) {
			return applier(c.Dir(t, cli.Protocol6("plans", providerserver.NewProtocol6(plancases.ThroughCompat{Provider: p}))))
		})
	})
}

func TestCasesOverProtocol5(t *testing.T) {
	cases := slices.DeleteFunc(plancases.All(), func(c plancases.Case) bool { return !c.Protocol5 })
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		plancases.Run(t, cases, func(p plancases.Provider) func(string) {
			return applier(c.Dir(t, cli.Protocol5("plans", providerserver.NewProtocol5(p))))
		})
	})
}

func TestWarningNamesThePathBesideASecret(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		r := &plancases.Resource{
			Name: "login",
			Declared: schema.Schema{Attributes: map[string]schema.Attribute{"v": schema.SingleNestedAttribute{Required: true, Attributes: map[string]schema.Attribute{
				"user": schema.StringAttribute{Required: true}, "password": schema.StringAttribute{Required: true, Sensitive: true},
			}}}},
			API: plancases.Each("user", func(v tftypes.Value) tftypes.Value { return tftypes.NewValue(v.Type(), "admin") }),
		}
		d := c.Dir(t, cli.Protocol6("plans", providerserver.NewProtocol6(plancases.Provider{r})))
		d.Write("main.tf", plancases.Block("login", `v = { user = "Admin", password = local.p }`)+`locals { p = "hunter22" }`)
		out, err := d.Try("apply", "-auto-approve")
		if err == nil || !strings.Contains(out, `v.user was planned as "Admin", but Create returned "admin"`) || strings.Contains(out, "hunter22") {
			t.Errorf("want an error, and a warning without the secret:\n%s", out)
		}
		if out := d.Apply(plancases.Block("login", `v = { user = "admin", password = "hunter22" }`)); strings.Contains(out, "Warning") {
			t.Errorf("want no warning:\n%s", out)
		}
	})
}

func TestFailedCreateShowsOnlyItsOwnError(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		r := &plancases.Resource{
			Name:     "slow",
			Declared: schema.Schema{Attributes: map[string]schema.Attribute{"ip": schema.StringAttribute{Computed: true}}},
			API: func(ctx context.Context, state *tfsdk.State) diag.Diagnostics {
				return append(state.SetAttribute(ctx, path.Root("ip"), types.StringUnknown()), diag.NewErrorDiagnostic("Never Became Ready", ""))
			},
		}
		d := c.Dir(t, cli.Protocol6("plans", providerserver.NewProtocol6(plancases.Provider{r})))
		d.Write("main.tf", plancases.Block("slow", ""))
		if out, _ := d.Try("apply", "-auto-approve"); strings.Count(out, "Error:") != 1 || !strings.Contains(out, "Never Became Ready") {
			t.Errorf("want the provider's error alone:\n%s", out)
		}
		if state := d.Read("terraform.tfstate"); !strings.Contains(state, "tainted") {
			t.Errorf("want the object as tainted:\n%s", state)
		}
	})
}

func TestPanicInOneCreateSavesTheOther(t *testing.T) {
	cli.Each(t, func(t *testing.T, c cli.CLI) {
		// Each create waits for the other, and the survivor for the panic too.
		started, panicked := make(chan struct{}), make(chan struct{})
		survive := sync.OnceFunc(func() {
			close(started)
			<-panicked
		})
		p := plancases.Provider{
			{Name: "survivor", API: func(context.Context, *tfsdk.State) diag.Diagnostics {
				survive()
				return nil
			}},
			{Name: "faulty", API: func(context.Context, *tfsdk.State) diag.Diagnostics {
				<-started
				defer close(panicked)
				panic("out of cheese")
			}},
		}
		d := c.Dir(t, cli.Protocol6("plans", providerserver.NewProtocol6(p)))
		d.Write("main.tf", plancases.Block("survivor", "")+plancases.Block("faulty", ""))
		out, err := d.Try("apply", "-auto-approve")
		if err == nil || strings.Count(out, "Error:") != 1 || !strings.Contains(out, "out of cheese") || !strings.Contains(out, "plans_test.go") {
			t.Errorf("want one error with the cause and a stack:\n%s", out)
		}
		// The faulty one had set its state, and so is kept as well.
		if state := d.Read("terraform.tfstate"); !strings.Contains(state, "plans_survivor") || strings.Count(state, "tainted") != 1 {
			t.Errorf("want the survivor, and the other as tainted:\n%s", state)
		}
	})
}
