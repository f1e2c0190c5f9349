package protoschema_test

import (
	"context"
	"regexp"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/fwserver/protoschema"
	"github.com/isoform-tf/isoform/internal/schemacheck"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

type attributes = map[string]schema.Attribute

// describing is a provider with the switch.
type describing struct {
	plancases.Provider
	on bool
}

func (p describing) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.DescribeRules = "plans", p.on
}

func served(t *testing.T, s schema.Schema, on bool) *tfprotov6.SchemaBlock {
	t.Helper()
	server := providerserver.NewProtocol6(describing{plancases.Provider{{Name: "a", Declared: s}}, on})()
	resp, err := server.GetProviderSchema(t.Context(), &tfprotov6.GetProviderSchemaRequest{})
	if err != nil || len(resp.Diagnostics) > 0 {
		t.Fatal(err, *resp.Diagnostics[0])
	}
	return resp.ResourceSchemas["plans_a"].Block
}

const replaces = "Changing this value will destroy and recreate the resource."

func TestDescribeRules(t *testing.T) {
	checked := func(v ...validator.String) schema.Attribute {
		return schema.StringAttribute{Optional: true, Validators: v}
	}
	modified := func(m ...planmodifier.String) schema.Attribute {
		return schema.StringAttribute{Optional: true, Computed: true, PlanModifiers: m}
	}
	defaulted := func(description, value string) schema.Attribute {
		return schema.StringAttribute{Computed: true, Description: description, Default: defaults.StaticString(value)}
	}
	ask := func(context.Context, planmodifier.StringRequest, *planmodifier.RequiresReplaceIfFuncResponse) {}
	secret := schema.StringAttribute{Optional: true, Sensitive: true}
	login := types.ObjectValueMust(map[string]attr.Type{"key": types.StringType}, map[string]attr.Value{"key": types.StringValue("hunter2")})

	for _, tc := range []struct {
		attribute schema.Attribute
		want      string
	}{
		{schema.StringAttribute{Required: true, Description: "No rules"}, "No rules"},
		{schema.Int64Attribute{
			Optional: true, Computed: true, Description: "TCP port", Default: defaults.StaticInt64(443),
			Validators: []validator.Int64{validator.Range(1, 65535)}, PlanModifiers: []planmodifier.Int64{planmodifier.RequiresReplace()},
		}, "TCP port. Defaults to `443`. Value must be from 1 to 65535. " + replaces},

		{defaulted("", "*a*\n<b>"), "Defaults to `\"*a*\\n<b>\"`."},
		{defaulted("", "a `b` ``c"), "Defaults to ```\"a `b` ``c\"```."},
		{defaulted("Ends (so.)\n", ""), "Ends (so.) Defaults to `\"\"`."},
		{defaulted("Like:\n```\nx\n```\n", ""), "Like:\n```\nx\n```\n\nDefaults to `\"\"`."},
		{defaulted("Defaults to `\"a\"`.", "a"), "Defaults to `\"a\"`."},
		{schema.ListAttribute{
			Computed: true, ElementType: types.Float64Type, Default: defaults.StaticList(types.ListValueMust(types.Float64Type, []attr.Value{types.Float64Value(0.1)})),
		}, "Defaults to `[0.1]`."},
		{schema.StringAttribute{Computed: true, Sensitive: true, Default: defaults.StaticString("hunter2")}, "Has a default, which is sensitive."},
		{schema.SingleNestedAttribute{Computed: true, Attributes: attributes{"key": secret}, Default: defaults.StaticObject(login)}, "Has a default, which is sensitive."},

		{checked(validator.OneOf("a_b_", "*")), "Value must be one of `\"a_b_\"`, `\"*\"`."},
		{checked(validator.NoneOf("<none>")), "Value must be none of `\"<none>\"`."},
		{checked(validator.Pattern(regexp.MustCompile("^[a-z]*`"), "")), "Value must match the regular expression `` ^[a-z]*` ``."},
		{checked(validator.Pattern(regexp.MustCompile("/"), "must be <owner>/* or `a_b`")), "Value must be \\<owner>/\\* or `a_b`."},
		{checked(validator.Any(validator.Length(1, 1), validator.OneOf("ab"))), "Value must have exactly 1 character or value must be one of `\"ab\"`."},
		{checked(validator.ConflictsWith(path.MatchRelative().AtParent().AtName("b"))), "Value cannot be set together with `b`."},
		{checked(validator.AtLeastOneOf()), "Value must be set."},

		{modified(planmodifier.UseStateForUnknown(), planmodifier.RequiresReplace()), replaces},
		{modified(planmodifier.RequiresReplaceIf(ask, "shrinking it replaces it", "")), "Shrinking it replaces it."},
		{modified(planmodifier.RequiresReplaceIf(ask, "", "")), "Changing this value may destroy and recreate the resource."},
		{schema.StringAttribute{Optional: true, WriteOnly: true, PlanModifiers: []planmodifier.String{planmodifier.RequiresReplace()}}, ""},

		{schema.StringAttribute{Optional: true, Semantic: semantic.IgnoreCase{}}, "Values are compared ignoring case."},
		{schema.StringAttribute{Computed: true, Semantic: semantic.IgnoreCase{}}, ""},
		{schema.StringAttribute{Optional: true, Semantic: semantic.Aliases([]string{"tcp", "6"})}, "Values are compared by what they mean, not by how they are spelled."},
		{
			schema.ListAttribute{Optional: true, Unordered: true, ElementType: types.SemanticType[semantic.URL]{}},
			"The order of the elements does not matter. Values are compared as URLs.",
		},
		{
			schema.MapAttribute{Optional: true, ElementType: types.StringType, SemanticKeys: semantic.IgnoreCase{}, ServerKeys: []string{"sys/"}},
			"Keys are compared ignoring case. Keys that the API adds are ignored if they start with one of `sys/`.",
		},
	} {
		s := schema.Schema{Attributes: attributes{"v": tc.attribute}}
		if got := served(t, s, true).Attributes[0].Description; got != tc.want {
			t.Errorf("got  %q\nwant %q", got, tc.want)
		}
		if got := served(t, s, false).Attributes[0].Description; got != tc.attribute.GetDescription() {
			t.Errorf("without the switch, got %q", got)
		}
	}
}

func TestDescribeRulesAtDepth(t *testing.T) {
	key := schema.StringAttribute{Optional: true, Computed: true, Default: defaults.StaticString("hunter2")}
	block := served(t, schema.Schema{Blocks: map[string]schema.Block{"b": schema.ListNestedBlock{
		Validators: []validator.List{validator.Size(0, 1)},
		NestedObject: schema.NestedBlockObject{
			PlanModifiers: []planmodifier.Object{planmodifier.RequiresReplace()},
			Attributes:    attributes{"login": schema.SingleNestedAttribute{Optional: true, Sensitive: true, Attributes: attributes{"key": key}}},
		},
	}}}, true).BlockTypes[0].Block

	if want := "Value must have at most 1 element. " + replaces; block.Description != want || block.DescriptionKind != tfprotov6.StringKindMarkdown {
		t.Errorf("the block has %q in %s, want %q in Markdown", block.Description, block.DescriptionKind, want)
	}
	if got := block.Attributes[0].NestedType.Attributes[0].Description; got != "Has a default, which is sensitive." {
		t.Errorf("inside a sensitive attribute, got %q", got)
	}
}

func TestDataSourceDescribesNoPlanning(t *testing.T) {
	s := schema.Schema{Attributes: attributes{"v": schema.BoolAttribute{
		Optional: true, Computed: true, Default: defaults.StaticBool(true), PlanModifiers: []planmodifier.Bool{planmodifier.RequiresReplace()},
	}}}
	out := protoschema.Schema(t.Context(), s)
	if protoschema.DescribeRules(t.Context(), s, schemacheck.DataSource, out); out.Block.Attributes[0].Description != "" {
		t.Errorf("got %q", out.Block.Attributes[0].Description)
	}
}
