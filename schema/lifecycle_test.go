package schema_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

type hostname struct{}

func (hostname) Equal(a, b string) bool { return strings.EqualFold(a, b) }

func (hostname) Validate(s string) error {
	if strings.Contains(s, " ") {
		return errors.New("a host name has no spaces")
	}
	return nil
}

type Hostname = types.Semantic[hostname]

type Rule struct {
	Name string       `tfsdk:"name" schema:"required,key"`
	UID  types.String `tfsdk:"uid" schema:"computed,stable"`
}

type Server struct {
	ID     types.String                  `tfsdk:"id" schema:"computed,stable"`
	Host   Hostname                      `tfsdk:"host" schema:"required,replace" doc:"DNS name."`
	Policy types.Semantic[semantic.JSON] `tfsdk:"policy" schema:"optional"`
	Port   types.Int64                   `tfsdk:"port" schema:"optional" default:"443"`
	Tags   types.SetOf[string]           `tfsdk:"tags" schema:"optional"`
	Rules  types.ListOf[Rule]            `tfsdk:"rules" schema:"optional"`
}

func (m *Server) Annotate(f schema.Fields) { f.String(&m.ID).Description = "Assigned by the API." }

func TestTypedModelThroughItsLife(t *testing.T) {
	s := mustDerive[Server](t)
	if got := s.Attributes["id"].GetDescription(); got != "Assigned by the API." {
		t.Errorf("the description of id is %q", got)
	}
	w := serve(t, s, func(m *Server) {
		m.ID = types.StringValue("1")
		m.Host = types.Known[Hostname]("db.example")
		var rules []Rule
		for _, r := range m.Rules.Elements() {
			rules = append(rules, Rule{r.Name, types.StringValue("uid-" + r.Name)})
		}
		m.Rules = types.NewList(rules)
	})
	config := func(host, policy, rest string) string {
		return object(fmt.Sprintf("host = %q\npolicy = %q\ntags = [\"x\"]\n%s", host, policy, rest))
	}
	const rules = `rules = [{ name = "a" }, { name = "b" }]`
	w.Apply(config("DB.example", `{"a":1}`, rules))
	w.Resource(address).Expect(`{
		id = "1", host = "DB.example", policy = "{\"a\":1}", port = 443, tags = ["x"]
		rules = [{ name = "a", uid = "uid-a" }, { name = "b", uid = "uid-b" }]
	}`)
	for config, want := range map[string]providertest.Action{
		config("db.EXAMPLE", `{ "a": 1 }`, rules):           providertest.NoOp,
		config("DB.example", `{"a":2}`, rules):              providertest.Update,
		config("DB.example", `{"a":1}`, rules+"\nport = 1"): providertest.Update,
		config("web.example", `{"a":1}`, rules):             providertest.Replace,
	} {
		if got := w.Plan(config).Action(address); got != want {
			t.Errorf("got %s, want %s for %s", got, want, config)
		}
	}
	w.Plan(config("DB.example", `{"a":1}`, `rules = [{ name = "b" }]`)).After(address).Attr("rules").Expect(`[{ name = "b", uid = "uid-b" }]`)
	w.ExpectError("a host name has no spaces").Validate(config("db example", `{}`, ""))
	w.Apply(config("DB.example", `{"a":1}`, ""))
	w.Resource(address).Attr("rules").Expect(`null`)
}

func TestEqualityOptionsThroughTheLifeCycle(t *testing.T) {
	type model struct {
		Policy string             `tfsdk:"policy"`
		Zones  []string           `tfsdk:"zones"`
		Rules  types.ListOf[Rule] `tfsdk:"rules"`
	}
	w := serve(t, schema.Schema{Attributes: attributes{
		"policy": schema.StringAttribute{Required: true, Semantic: semantic.JSON{}},
		"zones":  schema.ListAttribute{Optional: true, ElementType: types.StringType, Unordered: true, NullIsEmpty: true},
		"rules": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Key: []string{"name"}, Attributes: attributes{
			"name": schema.StringAttribute{Required: true},
			"uid":  schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{planmodifier.UseStateForUnknown()}},
		}}},
	}}, func(m *model) {
		m.Policy = strings.ReplaceAll(m.Policy, " ", "")
		m.Zones = slices.Sorted(slices.Values(m.Zones)) // nil if there are none
		rules := m.Rules.Elements()
		for i, r := range rules {
			rules[i].UID = types.StringValue("uid-" + r.Name)
		}
		m.Rules = types.NewList(rules)
	})
	w.Apply(object(`policy = "[1, 2]"`, `zones = ["b", "a"]`, `rules = [{ name = "a" }, { name = "b" }]`))
	w.Resource(address).Attr("zones").Expect(`["b", "a"]`)

	plan := w.Apply(object(`policy = "[1, 2]"`, `zones = []`, `rules = [{ name = "b" }]`))
	plan.After(address).Attr("rules[0].uid").Expect(`"uid-b"`)
	w.Resource(address).Expect(`{ policy = "[1, 2]", zones = [], rules = [{ name = "b", uid = "uid-b" }] }`)
}
