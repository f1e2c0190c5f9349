package typed_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isoform-tf/isoform/helper/timeouts"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/typed"
	"github.com/isoform-tf/isoform/types"
)

type rule struct {
	Port int64 `tfsdk:"port" default:"80"`
}

// Fixed has no Update.
type Fixed struct {
	inert
	Name  types.Semantic[semantic.IgnoreCase] `tfsdk:"name" schema:"optional"`
	Zone  types.String                        `tfsdk:"zone" schema:"optional,computed"`
	Tags  []string                            `tfsdk:"tags" schema:"optional,nullisempty"`
	Rules types.SetOf[rule]                   `tfsdk:"rule" schema:"block"`
}

func (m *Fixed) Read(context.Context, *forge) error {
	if m.Zone.IsUnknown() {
		m.Zone = types.StringValue("z")
	}
	return nil
}

func (m *Fixed) Create(ctx context.Context, c *forge) error {
	limit, _ := ctx.Deadline()
	c.calls = append(c.calls, time.Until(limit).Round(10*time.Minute).String())
	return nil
}

func (*Fixed) Timeouts() typed.Timeouts { return typed.Timeouts{Create: time.Hour} }

func TestWithoutUpdateEveryEditReplaces(t *testing.T) {
	const before = "name = \"a\"\n"
	for after, want := range map[string]providertest.Action{
		`name = "A"`:                            providertest.NoOp,
		before + `zone = "z"`:                   providertest.NoOp,
		`name = "b"`:                            providertest.Replace,
		``:                                      providertest.Replace,
		before + `zone = "y"`:                   providertest.Replace,
		before + `zone = x_repo.a.url`:          providertest.Replace,
		before + `tags = ["a"]`:                 providertest.Replace,
		before + `rule {}`:                      providertest.Replace,
		before + `tags = []`:                    providertest.Update,
		before + `timeouts { delete = "120m" }`: providertest.Update,
	} {
		t.Run(after, func(t *testing.T) {
			w, _ := start(t, typed.Resource[*Fixed]("thing"))
			w.Apply(thing(before))
			equal(t, w.Apply(thing(after)+repo("")).Action("x_thing.a"), want)
		})
	}
}

func TestWithoutUpdateTheDescriptionsSaySo(t *testing.T) {
	replacing := func(options ...typed.Option) (names []string) {
		block := schemas(t, newForge().serve(options...)).ResourceSchemas["x_thing"].Block
		for _, a := range block.Attributes {
			names = append(names, slices.Repeat([]string{a.Name}, strings.Count(a.Description, "destroy and recreate"))...)
		}
		for _, b := range block.BlockTypes {
			names = append(names, slices.Repeat([]string{b.TypeName}, strings.Count(b.Block.Description, "destroy and recreate"))...)
		}
		return names
	}
	equal(t, replacing(typed.Resource[*Fixed]("thing")), []string{"name", "tags", "zone", "rule"})
	equal(t, replacing(typed.Resource[*Clone]("thing")), []string{"name", "template"})
	equal(t, replacing(typed.Resource[*Disk]("thing")), nil)
	equal(t, replacing(typed.Resource[*Fixed]("thing"), typed.PlainDescriptions()), nil)
}

// Clone has no Update, and an argument that Read cannot find.
type Clone struct {
	inert
	Name     string       `tfsdk:"name" schema:"required,identity"`
	Template types.String `tfsdk:"template" schema:"required"`
}

func (m *Clone) Annotate(f schema.Fields) {
	f.String(&m.Template).PlanModifiers = []planmodifier.String{planmodifier.RequiresReplaceUnlessImported()}
}

func TestWithoutUpdateAnImportCanBeCompleted(t *testing.T) {
	w, _ := start(t, typed.Resource[*Clone]("thing"))
	config := func(template string) string { return thing(fmt.Sprintf("name = \"a\"\ntemplate = %q", template)) }
	w.Import("x_thing.a", providertest.Import{ID: "a", Keep: true, Config: config("one")})
	equal(t, w.Apply(config("one")).Action("x_thing.a"), providertest.Update)
	equal(t, w.Apply(config("two")).Action("x_thing.a"), providertest.Replace)
}

type grant struct {
	Name   string       `tfsdk:"name" schema:"required"`
	Secret types.String `tfsdk:"secret" schema:"computed"`
}

// Token has no Update, and values that the API gives only once.
type Token struct {
	inert
	Secret types.String       `tfsdk:"secret" schema:"optional,computed"`
	Extra  types.Dynamic      `tfsdk:"extra" schema:"computed"`
	List   []grant            `tfsdk:"list" schema:"required,unordered"`
	Set    types.SetOf[grant] `tfsdk:"set" schema:"required"`
}

func (*Token) Timeouts() typed.Timeouts { return typed.Timeouts{} }

func (m *Token) Create(context.Context, *forge) error {
	m.Secret, m.Extra = types.StringValue("s"), types.DynamicValue(types.BoolValue(true))
	for i, g := range m.List {
		m.List[i].Secret = types.StringValue("of " + g.Name)
	}
	m.Set = types.NewSet(m.List)
	return nil
}

func TestWithoutUpdateComputedValuesOutliveAnEditOfATimeout(t *testing.T) {
	const ab, ba = `[{ name = "a" }, { name = "b" }]`, `[{ name = "b" }, { name = "a" }]`
	const grants = `[{ name = "a", secret = "of a" }, { name = "b", secret = "of b" }]`
	for timeout, isKnown := range map[string]bool{`"1h"`: true, `"${length(x_repo.a.url)}h"`: false} {
		w, _ := start(t, typed.Resource[*Token]("thing"))
		w.Apply(thing("list = " + ab + "\nset = " + ab))
		plan := w.Apply(repo("") + thing("list = "+ba+"\nset = "+ab+"\ntimeouts { create = "+timeout+" }"))
		equal(t, plan.Action("x_thing.a"), providertest.Update)
		for name, want := range map[string]string{"secret": `"s"`, "extra": "true", "list": grants, "set": grants} {
			w.Resource("x_thing.a").Attr(name).Expect(want)
			if isKnown {
				plan.After("x_thing.a").Attr(name).Expect(want)
			}
		}
	}
}

// OwnTimeouts declares the field itself.
type OwnTimeouts struct {
	inert
	Limits types.Object `tfsdk:"timeouts" doc:"Limits."`
}

func (m *OwnTimeouts) Annotate(f schema.Fields) {
	f.Replace(&m.Limits, timeouts.Attribute(timeouts.Opts{Create: true}))
}

func (*OwnTimeouts) Create(ctx context.Context, _ *forge) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestDeadlines(t *testing.T) {
	for body, want := range map[string]string{"": "1h0m0s", `timeouts { create = "3h" }`: "3h0m0s"} {
		w, c := start(t, typed.Resource[*Fixed]("thing"))
		w.Apply(thing(body))
		equal(t, c.calls, []string{want})
	}

	w, c := start(t, typed.Resource[*OwnTimeouts]("thing"))
	w.ExpectError("timeouts.create of 1ms ran out").Apply(thing(`timeouts = { create = "1ms" }`))

	left := map[string]time.Duration{}
	for _, method := range []string{"Create", "Read", "Update", "Delete"} {
		c.instead[method] = func(ctx context.Context, _ *Repo) error {
			limit, _ := ctx.Deadline()
			left[method] = time.Until(limit).Round(10 * time.Minute)
			return nil
		}
	}
	w.Apply(repo(""))
	w.Apply(repo("size = 2"))
	w.Destroy()
	const limit = 20 * time.Minute
	equal(t, left, map[string]time.Duration{"Create": limit, "Read": limit, "Update": limit, "Delete": limit})
}

// Disk grows in place, and is replaced to shrink.
type Disk struct {
	inert
	Size  types.Int64  `tfsdk:"size" schema:"required"`
	Label types.String `tfsdk:"label" schema:"computed"`
}

func (*Disk) Update(context.Context, *forge, *Disk) error { return nil }

func (m *Disk) ModifyPlan(_ context.Context, _ *forge, prior *Disk) (path.Paths, error) {
	if m.Size.ValueInt64() > 100 {
		return nil, typed.At(path.Root("size"), errors.New("too large"))
	}
	m.Label = types.StringValue(fmt.Sprint(m.Size, "GB"))
	if prior != nil && m.Size.ValueInt64() < prior.Size.ValueInt64() {
		return path.Paths{path.Root("size")}, nil
	}
	return nil, nil
}

func TestModifyPlan(t *testing.T) {
	w, _ := start(t, typed.Resource[*Disk]("thing"))
	w.Apply(thing("size = 5")).After("x_thing.a").Attr("label").Expect(`"5GB"`)
	equal(t, w.Plan(thing("size = 6")).Action("x_thing.a"), providertest.Update)
	equal(t, w.Plan(thing("size = 4")).ReplacedBy("x_thing.a"), []string{"size"})
	w.ExpectError("").Plan(thing("size = 101"))
	equal(t, lines(w.Errors()), []string{"Cannot Plan Thing|size|While planning x_thing: too large"})
}

// Span has plain fields, which can hold neither null nor unknown.
type Span struct {
	inert
	From  int64  `tfsdk:"from" schema:"required"`
	To    int64  `tfsdk:"to" default:"10"`
	Rules []rule `tfsdk:"rule" schema:"block"`
}

func (m *Span) ValidateConfig(context.Context) error {
	if m.From < 1 || m.From > m.To || len(m.Rules) > 0 && m.Rules[0].Port > m.To {
		return fmt.Errorf("bad span %d to %d with %v", m.From, m.To, m.Rules)
	}
	return nil
}

func TestValidateConfig(t *testing.T) {
	w, _ := start(t, typed.Resource[*Span]("thing"))
	w.Validate(thing("from = 10"))
	w.ExpectError("While validating x_thing: bad span 11 to 10").Validate(thing("from = 11"))
	w.ExpectError("bad span 1 to 10 with [{80}]").Validate(thing("from = 1\nrule {}"))

	later := repo("") + thing(`from = x_repo.a.url == "none" ? 1 : 12`)
	w.Plan(later)
	w.ExpectError("bad span 12 to 10").Apply(later)
}

// Ports has plain values in typed collections, which show an unknown as zero.
type Ports struct {
	inert
	Numbers types.SetOf[int64]        `tfsdk:"numbers" schema:"optional"`
	Rules   types.MapOf[rule]         `tfsdk:"rules" schema:"optional"`
	Values  types.ListOf[types.Int64] `tfsdk:"values" schema:"optional"`
}

func (*Ports) ValidateConfig(context.Context) error { return errBoom }

func TestValidateConfigIsNeverShownAZeroForAnUnknown(t *testing.T) {
	const unknown = "length(x_repo.a.url)"
	for body, runs := range map[string]bool{
		"numbers = [" + unknown + "]":                  false,
		"rules = { a = { port = " + unknown + " } }":   false,
		"values = [" + unknown + "]":                   true,
		"numbers = " + unknown + " > 1 ? [1] : [1, 2]": true,
	} {
		t.Run(body, func(t *testing.T) {
			w, _ := start(t, typed.Resource[*Ports]("thing"))
			if runs {
				w = w.ExpectError("boom")
			}
			w.Plan(repo("") + thing(body))
		})
	}
}
