package values_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

// --8<-- [start:rule]
// hostname ignores case and a final dot.
type hostname struct{}

func (h hostname) Equal(a, b string) bool { return h.Canonical(a) == h.Canonical(b) }

// Canonical is optional. With it, large sets pair by hash.
func (hostname) Canonical(s string) string {
	return strings.ToLower(strings.TrimSuffix(s, "."))
}

// Validate is optional. Its error must not quote s, which may be a secret.
func (hostname) Validate(s string) error {
	if strings.Contains(s, "/") {
		return errors.New("a host name has no slash: leave out the scheme and path")
	}
	return nil
}

type Hostname = types.Semantic[hostname]

// --8<-- [end:rule]

// --8<-- [start:model]
type Server struct {
	ID     types.String                  `tfsdk:"id" schema:"computed,stable"`
	Host   Hostname                      `tfsdk:"host" schema:"required,replace" doc:"DNS name."`
	Policy types.Semantic[semantic.JSON] `tfsdk:"policy" schema:"optional"`
	Rules  types.ListOf[Rule]            `tfsdk:"rules" schema:"optional,nullisempty"`
}

type Rule struct {
	Name string `tfsdk:"name" schema:"required,key"`
	Port int64  `tfsdk:"port" schema:"optional" default:"443"`
}

// --8<-- [end:model]

// --8<-- [start:annotate]
func (m *Rule) Annotate(f schema.Fields) {
	f.Int64(&m.Port).Validators = []validator.Int64{validator.Range(1, 65535)}
}

// --8<-- [end:annotate]

func byHand() schema.Schema {
	// --8<-- [start:schema]
	rule := schema.NestedAttributeObject{
		Key: []string{"name"},
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{Required: true},
			"port": schema.Int64Attribute{
				Optional:   true,
				Computed:   true,
				Default:    defaults.StaticInt64(443),
				Validators: []validator.Int64{validator.Range(1, 65535)},
			},
		},
	}
	return schema.Schema{Attributes: map[string]schema.Attribute{
		"id": schema.StringAttribute{
			Computed:      true,
			PlanModifiers: []planmodifier.String{planmodifier.UseStateForUnknown()},
		},
		"host": schema.StringAttribute{
			Required:      true,
			Semantic:      hostname{},
			PlanModifiers: []planmodifier.String{planmodifier.RequiresReplace()},
		},
		"policy": schema.StringAttribute{Optional: true, Semantic: semantic.JSON{}},
		"rules":  schema.ListNestedAttribute{Optional: true, NullIsEmpty: true, NestedObject: rule},
	}}
	// --8<-- [end:schema]
}

// The pages on schemas and models say that their two examples describe one resource.
func TestBothSchemasPlanAlike(t *testing.T) {
	derived, diags := schema.For[Server]()
	if diags.HasError() {
		t.Fatal(diags)
	}
	block := func(host, policy, rule string) string {
		return plancases.Block("server", fmt.Sprintf("host = %q\npolicy = %q\nrules = [{ %s }]", host, policy, rule))
	}
	for _, s := range []schema.Schema{byHand(), derived} {
		w := providertest.New(t, providerserver.NewProtocol6(plancases.Provider{{Name: "server", Declared: s}}))
		w.Apply(block("db", "[1]", `name = "a"`))
		for config, want := range map[string]providertest.Action{
			block("DB.", "[ 1 ]", `name = "a", port = 443`): providertest.NoOp,
			block("db", "[2]", `name = "a"`):                providertest.Update,
			block("web", "[1]", `name = "a"`):               providertest.Replace,
		} {
			if got := w.Plan(config).Action("plans_server.a"); got != want {
				t.Errorf("%s plans %s, want %s", config, got, want)
			}
		}
		w.ExpectError("no slash").Validate(block("https://db", "[1]", `name = "a"`))
		w.ExpectError("65535").Validate(block("db", "[1]", `name = "a", port = 0`))
	}
}
