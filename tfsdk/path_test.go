package tfsdk_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

var (
	nameOnly = map[string]schema.Attribute{"name": schema.StringAttribute{Optional: true}}
	server   = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"any":   schema.DynamicAttribute{Optional: true},
			"code":  schema.StringAttribute{Optional: true, CustomType: codeType{}},
			"ids":   schema.SetAttribute{Optional: true, ElementType: types.Int64Type},
			"keys":  schema.SetAttribute{Optional: true, Sensitive: true, ElementType: types.StringType},
			"tags":  schema.MapAttribute{Optional: true, ElementType: types.StringType},
			"rules": schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: nameOnly}},
		},
		Blocks: map[string]schema.Block{"user": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: nameOnly}}},
	}

	rules, tags, ids = path.Root("rules"), path.Root("tags"), path.Root("ids")
	userA            = path.Root("user").AtSetValue(named(str("a")))
)

const filled = `{"code":"bad","ids":[1,2],"keys":["hunter2"],"tags":{"k":"a","caf\u00e9":"b"},"rules":[{"name":"a"},null],"user":[{"name":"a"}]}`

// serverState reads JSON, or gives an unknown state for "?".
func serverState(t *testing.T, text string) tfsdk.State {
	t.Helper()
	typ := server.Type().TerraformType(t.Context())
	if text == "?" {
		return tfsdk.State{Schema: server, Raw: tfvalue.Unknown(typ)}
	}
	raw, err := tfprotov6.RawState{JSON: []byte(text)}.Unmarshal(typ)
	if err != nil {
		t.Fatal(err)
	}
	return tfsdk.State{Schema: server, Raw: raw}
}

func TestGetAttribute(t *testing.T) {
	for _, c := range []struct {
		state       string
		at          path.Path
		want, fault string
	}{
		{filled, rules.AtListIndex(0).AtName("name"), `"a"`, ""},
		{filled, userA.AtName("name"), `"a"`, ""},
		{filled, tags.AtMapKey("cafe\u0301"), `"b"`, ""},
		{filled, ids.AtSetValue(types.Int64Value(2)), "2", ""},
		{filled, ids.AtSetValue(types.Int64Value(3)), "<null>", ""},
		{filled, rules.AtListIndex(1).AtName("name"), "<null>", ""},
		{filled, rules.AtListIndex(2), "<null>", ""},
		{filled, tags.AtMapKey("other"), "<null>", ""},
		{"null", tags.AtMapKey("k"), "<null>", ""},
		{"?", tags, "<null>", ""},
		{filled, path.Root("code"), "", "Bad Code at code"},
		{filled, path.Root("typo"), "", "State Read Error at typo"},
		{filled, tags.AtListIndex(0), "", "State Read Error at tags[0]"},
		{filled, path.Root("any").AtName("a"), "", "within a dynamic value"},
	} {
		t.Run(c.at.String(), func(t *testing.T) {
			var got attr.Value
			wantFault(t, serverState(t, c.state).GetAttribute(t.Context(), c.at, &got), c.fault)
			if c.fault == "" && got.String() != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestSetAttribute(t *testing.T) {
	for name, c := range map[string]struct {
		before       string
		at           path.Path
		value        any
		after, fault string
	}{
		"creates parents":     {"null", rules.AtListIndex(0).AtName("name"), "a", `{"rules":[{"name":"a"}]}`, ""},
		"extends a list":      {`{"rules":[{}]}`, rules.AtListIndex(1), Named{"b"}, `{"rules":[{},{"name":"b"}]}`, ""},
		"adds a key":          {`{"tags":{"j":"a"}}`, tags.AtMapKey("k"), str("b"), `{"tags":{"j":"a","k":"b"}}`, ""},
		"respelled key":       {`{"tags":{"\u00e9":"a"}}`, tags.AtMapKey("e\u0301"), "b", `{"tags":{"\u00e9":"b"}}`, ""},
		"within a set":        {`{"user":[{"name":"a"},{}]}`, userA.AtName("name"), "b", `{"user":[{"name":"b"},{}]}`, ""},
		"adds to a set":       {`{"ids":[1]}`, ids.AtSetValue(types.Int64Value(2)), 2, `{"ids":[1,2]}`, ""},
		"nil":                 {`{"tags":{}}`, tags, nil, `{}`, ""},
		"retypes a dynamic":   {`{"any":{"type":"bool","value":true}}`, path.Root("any"), types.DynamicValue(str("a")), `{"any":{"type":"string","value":"a"}}`, ""},
		"leaves no gap":       {`{}`, rules.AtListIndex(1).AtName("name"), "a", `{}`, "Value Conversion Error at rules: rules[1].name cannot be set"},
		"negative index":      {`{}`, rules.AtListIndex(-1), Named{}, `{}`, "cannot be set"},
		"repeats an element":  {`{"ids":[1,2]}`, ids.AtSetValue(types.Int64Value(1)), 2, `{"ids":[1,2]}`, "same element twice"},
		"another type":        {`{}`, tags, "hunter2", `{}`, "Value Conversion Error at tags"},
		"outside of a schema": {`{}`, path.Root("typo"), "a", `{}`, "State Write Error at typo"},
	} {
		t.Run(name, func(t *testing.T) {
			original := serverState(t, c.before)
			state := original
			wantFault(t, state.SetAttribute(t.Context(), c.at, c.value), c.fault)
			if want := serverState(t, c.after).Raw; !tfvalue.Equal(state.Raw, want) {
				t.Errorf("got %s\nwant %s", state.Raw, want)
			}
			if !original.Raw.Equal(serverState(t, c.before).Raw) {
				t.Errorf("a copy of the state became %s", original.Raw)
			}
		})
	}

	t.Run("siblings stay unknown", func(t *testing.T) {
		state := serverState(t, "?")
		wantFault(t, state.SetAttribute(t.Context(), tags.AtMapKey("k"), "a"), "")
		if fields := tfvalue.Fields(state.Raw); fields["ids"].IsKnown() || !fields["tags"].IsFullyKnown() {
			t.Errorf("got %s", state.Raw)
		}
	})
}

func TestPathMatches(t *testing.T) {
	const invalid = "Invalid Path Expression for Schema"
	names := rules.Expression().AtAnyListIndex().AtName("name")
	for _, c := range []struct {
		state       string
		expr        path.Expression
		want, fault string
	}{
		{filled, names, "[rules[0].name,rules[1]]", ""},
		{`{}`, names, "[rules]", ""},
		{`{"rules":[]}`, names, "[]", ""},
		{filled, tags.Expression().AtAnyMapKey(), "[tags[\"caf\u00e9\"],tags[\"k\"]]", ""},
		{filled, tags.Expression().AtMapKey("other"), "[]", ""},
		{filled, tags.Expression().AtParent().AtName("ids").AtAnySetValue(), "[ids[Value(1)],ids[Value(2)]]", ""},
		{filled, userA.Expression().AtName("name"), `[user[Value({"name":"a"})].name]`, ""},
		{filled, path.MatchRoot("keys").AtAnySetValue(), "[keys[Value(<sensitive>)]]", ""},
		{`{"ids":[0.5]}`, ids.Expression().AtAnySetValue(), "[]", "Value Conversion Error at ids"},
		{filled, path.MatchRoot("typo"), "[]", invalid},
		{filled, ids.Expression().AtAnyListIndex(), "[]", invalid},
		{filled, ids.Expression().AtParent().AtParent().AtName("ids"), "[]", invalid},
	} {
		t.Run(strings.ReplaceAll(c.expr.String(), `"`, ""), func(t *testing.T) {
			got, diags := serverState(t, c.state).PathMatches(t.Context(), c.expr)
			wantFault(t, diags, c.fault)
			if got.String() != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}
