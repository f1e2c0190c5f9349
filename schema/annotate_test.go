package schema_test

import (
	"testing"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/helper/timeouts"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/types"
)

type listener struct {
	Port int64 `tfsdk:"port" schema:"required"`
}

func (m *listener) Annotate(f schema.Fields) {
	f.Int64(&m.Port).Validators = []validator.Int64{validator.Range(1, 65535)}
}

type annotated struct {
	Common
	Aliases   types.List   `tfsdk:"aliases" schema:"optional" default:"[]"`
	Listeners []listener   `tfsdk:"listeners" schema:"required"`
	Zones     []string     `tfsdk:"zones" schema:"required,replace"`
	Limits    types.Object `tfsdk:"limits" doc:"From the tag."`
	Timeouts  types.Object `tfsdk:"timeouts"`
}

func (m *annotated) Annotate(f schema.Fields) {
	f.Schema().Version = 2
	f.String(&m.ID).DeprecationMessage = "Use name."
	f.List(&m.Aliases).ElementType = types.StringType
	f.ListNested(&m.Listeners).NestedObject.Key = []string{"port"}
	f.Replace(&m.Zones, schema.SetAttribute{ElementType: types.StringType})
	f.Replace(&m.Limits, schema.SingleNestedAttribute{Optional: true, Attributes: rule.Attributes})
	f.ReplaceBlock(&m.Timeouts, timeouts.Block(timeouts.Opts{Create: true}))
}

func TestAnnotateSaysWhatTagsCannot(t *testing.T) {
	wantSame(t, mustDerive[annotated](t), schema.Schema{
		Version: 2,
		Attributes: attributes{
			"id": schema.StringAttribute{
				Computed: true, Description: "Assigned by the API.", DeprecationMessage: "Use name.",
				PlanModifiers: []planmodifier.String{planmodifier.UseStateForUnknown()},
			},
			"aliases": schema.ListAttribute{
				Optional: true, Computed: true, ElementType: types.StringType,
				Default: defaults.StaticList(types.ListValueMust(types.StringType, []attr.Value{})),
			},
			"listeners": schema.ListNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
				Key:        []string{"port"},
				Attributes: attributes{"port": schema.Int64Attribute{Required: true, Validators: []validator.Int64{validator.Range(1, 65535)}}},
			}},
			"zones":  schema.SetAttribute{Required: true, ElementType: types.StringType, PlanModifiers: []planmodifier.Set{planmodifier.RequiresReplace()}},
			"limits": schema.SingleNestedAttribute{Optional: true, Description: "From the tag.", Attributes: rule.Attributes},
		},
		Blocks: map[string]schema.Block{"timeouts": timeouts.Block(timeouts.Opts{Create: true})},
	})
}

// scripted is annotated by whatever script holds.
type scripted struct {
	Name  types.String `tfsdk:"name" default:"a"`
	Count types.Int64  `tfsdk:"total" schema:"required"`
	Login *login       `tfsdk:"login" schema:"optional"`
}

var script func(*scripted, schema.Fields)

func (m *scripted) Annotate(f schema.Fields) { script(m, f) }

func TestFaultInAnnotateNamesTheCause(t *testing.T) {
	for name, tc := range map[string]struct {
		script      func(*scripted, schema.Fields)
		place, want string
	}{
		"no address":   {func(m *scripted, f schema.Fields) { f.String(m.Name).Sensitive = true }, "scripted.Annotate", "write &m.Field"},
		"nil address":  {func(_ *scripted, f schema.Fields) { f.String(nil).Sensitive = true }, "scripted.Annotate", "write &m.Field"},
		"wrong kind":   {func(m *scripted, f schema.Fields) { f.Bool(&m.Name).Sensitive = true }, "scripted.Name", "asks for a schema.BoolAttribute"},
		"nested field": {func(m *scripted, f schema.Fields) { f.String(&m.Login.Token).Sensitive = true }, "scripted.Annotate", "that struct's own Annotate"},
		"two defaults": {func(m *scripted, f schema.Fields) { f.String(&m.Name).Default = defaults.StaticString("b") }, "scripted.Name", "Keep one"},
		"nil":          {func(m *scripted, f schema.Fields) { f.Replace(&m.Count, nil) }, "scripted.Count", "replaced with nil"},
		"other type":   {func(m *scripted, f schema.Fields) { f.Replace(&m.Count, schema.BoolAttribute{}) }, "scripted.Count", "Use the same type in both"},
		"other members": {
			func(m *scripted, f schema.Fields) { f.SingleNested(&m.Login).Attributes["port"] = port }, "scripted.Login", "one field for each",
		},
		"contradiction": {func(m *scripted, f schema.Fields) { f.Int64(&m.Count).Optional = true }, "scripted.Count", "both Required and Optional"},
	} {
		t.Run(name, func(t *testing.T) {
			script = tc.script
			_, diags := schema.For[scripted]()
			wantError(t, diags, tc.place, tc.want)
		})
	}
}

type byValue struct{ Common }

func (m byValue) Annotate(f schema.Fields) { f.String(&m.ID).Sensitive = true }

type wrongSignature struct{ Common }

func (*wrongSignature) Annotate(*schema.Fields) {}

type ambiguous struct {
	listener
	byValue
}

func TestAnnotateThatCannotWorkIsNotIgnored(t *testing.T) {
	for _, tc := range []struct {
		derive      func() (schema.Schema, diag.Diagnostics)
		model, want string
	}{
		{schema.For[byValue], "byValue", "pointer receiver"},
		{schema.For[wrongSignature], "wrongSignature", "cannot be called"},
		{schema.For[ambiguous], "ambiguous", "cannot be called"},
	} {
		_, diags := tc.derive()
		wantError(t, diags, tc.model, tc.want)
	}
}
