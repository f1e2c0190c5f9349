package sdkv2

import (
	"cmp"
	"context"
	"os"
	"strings"
	"testing"

	sdkdiag "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

const (
	noOp    = providertest.NoOp
	update  = providertest.Update
	replace = providertest.Replace
)

type actions = map[string]providertest.Action

var replacing = []planmodifier.String{planmodifier.RequiresReplace()}

var schemaRows = rows{
	"DiffSuppressFunc, DiffSuppressOnRefresh": diffSuppress,
	"StateFunc":                    stateFunc,
	"ForceNew":                     forceNew,
	"ForceNew on a list of blocks": forceNewOnBlocks,
	"Computed, which keeps its value on update": computed,
	"Default":                                   defaultValue,
	"DefaultFunc for a provider setting":        defaultFunc,
	"ValidateFunc, ValidateDiagFunc":            validateFunc,
	"ConflictsWith, ExactlyOneOf, AtLeastOneOf": relations,
	"RequiredWith":                              requiredWith,
	"MinItems, MaxItems with Optional":          optionalItems,
	"MinItems, MaxItems with Required":          requiredItems,
	"Elem: &schema.Resource{}":                  nestedBlocks,
	"Set, a hash function":                      setHash,
	"the implicit id":                           implicitID,
	"SchemaVersion, StateUpgraders":             upgraders,
}

var anyCase = attributes{"name": schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}}}

func diffSuppress(t *testing.T) {
	both(t, &sdk.Resource{
		Schema: fields{"name": {
			Type: sdk.TypeString, Required: true, DiffSuppressOnRefresh: true,
			DiffSuppressFunc: func(_, held, other string, _ *sdk.ResourceData) bool { return strings.EqualFold(held, other) },
		}},
		ReadContext: withData(func(d *sdk.ResourceData) { must(t, d.Set("name", "web")) }),
	}, port{
		attributes: anyCase,
		read: func(ctx context.Context, _ resource.ReadRequest, resp *resource.ReadResponse) {
			resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("name"), "web")...)
		},
	}, func(t *testing.T, w *providertest.Workspace) {
		edits(`name = "Web"`, actions{`name = "WEB"`: noOp, `name = "db"`: update})(t, w)
		w.Refresh()
		w.Resource(address).Attr("name").Expect(`"Web"`)
	})
}

func stateFunc(t *testing.T) {
	lower := func(v any) string { s, _ := v.(string); return strings.ToLower(s) }
	for stored, w := range map[string]*providertest.Workspace{
		`"web"`: original(t, &sdk.Resource{Schema: fields{"name": {Type: sdk.TypeString, Required: true, StateFunc: lower}}}),
		`"Web"`: ported(t, port{attributes: anyCase}),
	} {
		edits(`name = "Web"`, actions{`name = "WEB"`: noOp, `name = "db"`: update})(t, w)
		w.Resource(address).Attr("name").Expect(stored)
	}
}

func forceNew(t *testing.T) {
	both(t, &sdk.Resource{
		Schema: fields{
			"name": {Type: sdk.TypeString, Optional: true, ForceNew: true},
			"zone": {Type: sdk.TypeString, Optional: true, Computed: true, ForceNew: true},
		},
	}, port{attributes: attributes{
		"name": schema.StringAttribute{Optional: true, PlanModifiers: replacing},
		"zone": schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: []planmodifier.String{
			planmodifier.UseStateForUnknown(), planmodifier.RequiresReplace(),
		}},
	}}, edits("name = 1\nzone = 1", actions{"name = 2": replace, "": replace, "name = 1\nzone = 2": replace, "name = 1\nnote = 1": update}))
}

func ruleFields() *sdk.Resource {
	return &sdk.Resource{Schema: fields{"port": {Type: sdk.TypeInt, Required: true}}}
}

var ruleObject = schema.NestedBlockObject{Attributes: attributes{"port": schema.Int64Attribute{Required: true}}}

// rules returns a block for each port.
func rules(ports ...string) (body string) {
	for _, port := range ports {
		body += "rule { port = " + port + " }\n"
	}
	return body
}

func forceNewOnBlocks(t *testing.T) {
	withModifier := func(m planmodifier.List) port {
		return port{blocks: blocks{"rule": schema.ListNestedBlock{NestedObject: ruleObject, PlanModifiers: []planmodifier.List{m}}}}
	}
	ifResized := planmodifier.RequiresReplaceIf(func(_ context.Context, req planmodifier.ListRequest, resp *planmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = len(req.PlanValue.Elements()) != len(req.StateValue.Elements())
	}, "", "")
	both(t, &sdk.Resource{Schema: fields{"rule": {Type: sdk.TypeList, Optional: true, ForceNew: true, Elem: ruleFields()}}},
		withModifier(ifResized), edits(rules("1"), actions{rules("2"): update, rules("1", "2"): replace, "": replace}))

	// What the page warns of.
	edits(rules("1"), actions{rules("2"): replace})(t, ported(t, withModifier(planmodifier.RequiresReplace())))
}

func computed(t *testing.T) {
	both(t, &sdk.Resource{
		Schema:        fields{"arn": {Type: sdk.TypeString, Computed: true}},
		CreateContext: withData(func(d *sdk.ResourceData) { must(t, d.Set("arn", "made")) }),
	}, port{
		attributes: attributes{"arn": schema.StringAttribute{Computed: true, PlanModifiers: stable}},
		create: func(ctx context.Context, _ resource.CreateRequest, resp *resource.CreateResponse) {
			resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("arn"), "made")...)
		},
	}, func(_ *testing.T, w *providertest.Workspace) {
		w.Apply(thing(""))
		w.Plan(thing("note = 1")).After(address).Attr("arn").Expect(`"made"`)
	})
}

func defaultValue(t *testing.T) {
	both(t, &sdk.Resource{Schema: fields{"port": {Type: sdk.TypeInt, Optional: true, Default: 443}}},
		port{attributes: attributes{"port": schema.Int64Attribute{Optional: true, Computed: true, Default: defaults.StaticInt64(443)}}},
		func(_ *testing.T, w *providertest.Workspace) {
			for _, step := range [][2]string{{"", "443"}, {"port = 80", "80"}, {"", "443"}} {
				w.Apply(thing(step[0])).After(address).Attr("port").Expect(step[1])
			}
		})
}

func defaultFunc(t *testing.T) {
	t.Setenv("DEMO_REGION", "eu")
	var region string
	for _, w := range []*providertest.Workspace{
		originalIn(t, &sdk.Provider{
			Schema: fields{"region": {Type: sdk.TypeString, Optional: true, DefaultFunc: sdk.EnvDefaultFunc("DEMO_REGION", nil)}},
			ConfigureContextFunc: func(_ context.Context, d *sdk.ResourceData) (any, sdkdiag.Diagnostics) {
				region, _ = d.Get("region").(string)
				return nil, nil
			},
		}, &sdk.Resource{}),
		ported(t, port{
			settings: attributes{"region": schema.StringAttribute{Optional: true}},
			configureProvider: func(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
				region = cmp.Or(get[types.String](ctx, req.Config, "region", &resp.Diagnostics).ValueString(), os.Getenv("DEMO_REGION"))
			},
		}),
	} {
		for body, want := range map[string]string{"": "eu", `region = "us"`: "us"} {
			region = ""
			if w.Plan("provider \"demo\" {\n" + body + "\n}\n" + thing("")); region != want {
				t.Errorf("with %q the region is %q, want %q", body, region, want)
			}
		}
	}
}

func validateFunc(t *testing.T) {
	both(t, &sdk.Resource{Schema: fields{
		"kind": {Type: sdk.TypeString, Optional: true, ValidateFunc: validation.StringInSlice([]string{"ssd"}, false)},
		"size": {Type: sdk.TypeInt, Optional: true, ValidateDiagFunc: validation.ToDiagFunc(validation.IntBetween(1, 9))},
	}}, port{attributes: attributes{
		"kind": schema.StringAttribute{Optional: true, Validators: []validator.String{validator.OneOf("ssd")}},
		"size": schema.Int64Attribute{Optional: true, Validators: []validator.Int64{validator.Range(1, 9)}},
	}}, verdicts([]string{"", `kind = "ssd"`, "size = 9"}, []string{`kind = "SSD"`, `kind = ""`, "size = 0"}))
}

// related compares a constraint on the attribute a that names the attribute b.
func related(t *testing.T, a *sdk.Schema, v validator.String, valid, invalid []string) {
	t.Helper()
	a.Type, a.Optional = sdk.TypeString, true
	both(t, &sdk.Resource{Schema: fields{"a": a, "b": {Type: sdk.TypeString, Optional: true}}},
		port{attributes: attributes{
			"a": schema.StringAttribute{Optional: true, Validators: []validator.String{v}},
			"b": schema.StringAttribute{Optional: true},
		}}, verdicts(valid, invalid))
}

const neither, onlyA, onlyB, aAndB = "", `a = ""`, "b = 1", "a = 1\nb = 1"

func relations(t *testing.T) {
	b := path.MatchRoot("b")
	related(t, &sdk.Schema{ConflictsWith: []string{"b"}}, validator.ConflictsWith(b), []string{neither, onlyA, onlyB}, []string{aAndB})
	related(t, &sdk.Schema{ExactlyOneOf: []string{"b"}}, validator.ExactlyOneOf(b), []string{onlyA, onlyB}, []string{neither, aAndB})
	related(t, &sdk.Schema{AtLeastOneOf: []string{"b"}}, validator.AtLeastOneOf(b), []string{onlyA, onlyB, aAndB}, []string{neither})
}

func requiredWith(t *testing.T) {
	related(t, &sdk.Schema{RequiredWith: []string{"b"}}, validator.AlsoRequires(path.MatchRoot("b")), []string{neither, onlyB, aAndB}, []string{onlyA})
}

// sized compares the bounds of a list of blocks, and of a set.
func sized(t *testing.T, bounds sdk.Schema, v validator.Collection, valid, invalid []string) {
	t.Helper()
	for kind, block := range map[sdk.ValueType]schema.Block{
		sdk.TypeList: schema.ListNestedBlock{NestedObject: ruleObject, Validators: []validator.List{v}},
		sdk.TypeSet:  schema.SetNestedBlock{NestedObject: ruleObject, Validators: []validator.Set{v}},
	} {
		bounds.Type, bounds.Elem = kind, ruleFields()
		both(t, &sdk.Resource{Schema: fields{"rule": &bounds}}, port{blocks: blocks{"rule": block}}, verdicts(valid, invalid))
	}
}

func optionalItems(t *testing.T) {
	sized(t, sdk.Schema{Optional: true, MinItems: 2, MaxItems: 2}, validator.Size(2, 2),
		[]string{rules(), rules("1", "2")}, []string{rules("1"), rules("1", "2", "3")})
}

func requiredItems(t *testing.T) {
	for _, least := range []int{0, 1} {
		sized(t, sdk.Schema{Required: true, MinItems: least, MaxItems: 1}, validator.RequiredSize(least, 1),
			[]string{rules("1")}, []string{rules(), rules("1", "2")})
	}
}

func nestedBlocks(t *testing.T) {
	for kind, block := range map[sdk.ValueType]schema.Block{
		sdk.TypeList: schema.ListNestedBlock{NestedObject: ruleObject},
		sdk.TypeSet:  schema.SetNestedBlock{NestedObject: ruleObject},
	} {
		both(t, &sdk.Resource{Schema: fields{"rule": {Type: kind, Optional: true, Elem: ruleFields()}}}, port{blocks: blocks{"rule": block}},
			func(_ *testing.T, w *providertest.Workspace) {
				w.Apply(thing(rules("1", "2")))
				w.Resource(address).Attr("rule").Expect(`[{ port = 1 }, { port = 2 }]`)
				w.Apply(thing(""))
				w.Resource(address).Attr("rule").Expect(`[]`)
			})
	}
}

func setHash(t *testing.T) {
	disks := func(kind, size string) string {
		return "disk {\nname = 1\nkind = " + kind + "\nsize = " + size + "\n}\ndisk {\nname = 2\nkind = 2\nsize = 2\n}"
	}
	old := &sdk.Resource{Schema: fields{"disk": {
		Type: sdk.TypeSet, Optional: true,
		Set: func(v any) int { disk, _ := v.(map[string]any); return sdk.HashString(disk["name"]) },
		Elem: &sdk.Resource{Schema: fields{
			"name": {Type: sdk.TypeString, Required: true},
			"kind": {Type: sdk.TypeString, Required: true, ForceNew: true},
			"size": {Type: sdk.TypeString, Required: true},
		}},
	}}}
	p := port{blocks: blocks{"disk": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Key: []string{"name"}, Attributes: attributes{
		"name": schema.StringAttribute{Required: true},
		"kind": schema.StringAttribute{Required: true, PlanModifiers: replacing},
		"size": schema.StringAttribute{Required: true},
	}}}}}
	from, resized, ofAnotherKind := disks("1", "1"), disks("1", "2"), disks("2", "1")
	edits(from, actions{resized: noOp, ofAnotherKind: noOp})(t, original(t, old))
	edits(from, actions{resized: update, ofAnotherKind: replace})(t, ported(t, p))
}

func implicitID(t *testing.T) {
	both(t, &sdk.Resource{}, port{}, func(_ *testing.T, w *providertest.Workspace) {
		w.Apply(thing(""))
		w.Plan(thing("note = 1")).After(address).Attr("id").Expect(`"1"`)
	})
}

// Each upgrader adds its version to the note, so the result shows which ran, and in what order.
func upgraders(t *testing.T) {
	old := &sdk.Resource{SchemaVersion: 2}
	p := port{version: 2, upgraders: map[int64]resource.StateUpgrader{}}
	prior := schema.Schema{Attributes: attributes{"id": schema.StringAttribute{Computed: true}, "note": schema.StringAttribute{Optional: true}}}
	priorType := (&sdk.Resource{Schema: fields{"note": {Type: sdk.TypeString, Optional: true}}}).CoreConfigSchema().ImpliedType()
	for version, mark := range []string{"0", "1"} {
		old.StateUpgraders = append(old.StateUpgraders, sdk.StateUpgrader{
			Version: version, Type: priorType,
			Upgrade: func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
				note, _ := state["note"].(string)
				state["note"] = note + mark
				return state, nil
			},
		})
		p.upgraders[int64(version)] = resource.StateUpgrader{
			PriorSchema: &prior, Chain: true,
			StateUpgrader: func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
				resp.State.Raw = req.State.Raw
				note := get[string](ctx, req.State, "note", &resp.Diagnostics)
				resp.Diagnostics.Append(resp.State.SetAttribute(ctx, path.Root("note"), note+mark)...)
			},
		}
	}
	both(t, old, p, func(_ *testing.T, w *providertest.Workspace) {
		for version, want := range []string{`"v01"`, `"v1"`, `"v"`} {
			w.SetState(address, providertest.Stored{Version: int64(version), Attributes: `{"id": "1", "note": "v"}`})
			w.Plan(thing("")).Before(address).Attr("note").Expect(want)
		}
	})
}
