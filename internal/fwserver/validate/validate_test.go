package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/compile"
	"github.com/isoform-tf/isoform/internal/fwserver/validate"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
	"github.com/isoform-tf/isoform/types"
)

type attributes = map[string]schema.Attribute

func attribute(a schema.Attribute) schema.Schema {
	return schema.Schema{Attributes: attributes{"v": a}}
}
func block(b schema.Block) schema.Schema {
	return schema.Schema{Blocks: map[string]schema.Block{"v": b}}
}

func keyedBy(name schema.Attribute) schema.Schema {
	return attribute(schema.ListNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
		Key: []string{"name"}, Attributes: attributes{"name": name},
	}})
}

func TestConfig(t *testing.T) {
	const missing = "Missing Configuration for Required Attribute at "
	required, short := schema.StringAttribute{Required: true}, []validator.String{validator.Length(0, 1)}
	named := attributes{"name": required}
	byNetwork := schema.MapAttribute{Optional: true, ElementType: types.StringType, SemanticKeys: semantic.CIDR{}}
	for _, tc := range []struct {
		name        string
		schema      schema.Schema
		value, want string // the JSON of v, and the summaries with their paths
	}{
		{"required and set", attribute(required), `""`, ""},
		{"required and null", attribute(required), `null`, missing + "v"},
		{"computed and set", attribute(schema.StringAttribute{Computed: true}), `"a"`, "Invalid Configuration for Read-Only Attribute at v"},
		{"write-only for an old client", attribute(schema.StringAttribute{Optional: true, WriteOnly: true}), `"a"`, "WriteOnly Attribute Not Allowed at v"},
		{"deprecated and set", attribute(schema.StringAttribute{Optional: true, DeprecationMessage: "No."}), `"a"`, "Attribute Deprecated at v"},
		{"deprecated and null", attribute(schema.StringAttribute{Optional: true, DeprecationMessage: "No."}), `null`, ""},
		{"validator", attribute(schema.StringAttribute{Optional: true, Validators: short}), `"ab"`, "Invalid Attribute Value at v"},
		{"the type comes first", attribute(schema.Int32Attribute{Optional: true, Validators: []validator.Int32{validator.AtMost(1)}}), `1e10`, "Configuration Read Error at v"},

		{"absent nested attribute", attribute(schema.SingleNestedAttribute{Optional: true, Attributes: named}), `null`, ""},
		{"absent block", block(schema.SingleNestedBlock{Attributes: named}), `null`, missing + "v.name"},
		{"absent optional block", block(schema.SingleNestedBlock{Optional: true, Attributes: named}), `null`, ""},
		{"empty optional block", block(schema.SingleNestedBlock{Optional: true, Attributes: named}), `{"name": null}`, missing + "v.name"},

		{"valid map keys", attribute(byNetwork), `{"10.0.0.0/8": "a"}`, ""},
		{"an invalid map key", attribute(byNetwork), `{"10.0.0.0/8": "a", "10.0.0.0": "b"}`, "Invalid Attribute Value at v"},
		{"distinct keys", keyedBy(required), `[{"name": "a"}, {"name": "A"}]`, ""},
		{"keys that mean the same", keyedBy(schema.StringAttribute{Required: true, Semantic: semantic.IgnoreCase{}}), `[{"name": "a"}, {"name": "A"}]`, "Duplicate Key at v"},
		{
			"a key and its default", keyedBy(schema.StringAttribute{Optional: true, Computed: true, Default: defaults.StaticString("a")}),
			`[{"name": "a"}, {"name": null}]`, "Duplicate Key at v",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			root := compile.Schema(t.Context(), tc.schema)
			raw, err := tfprotov6.DynamicValue{JSON: []byte(`{"v": ` + tc.value + `}`)}.Unmarshal(root.Raw)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			validate.Config(t.Context(), root, tfsdk.Config{Schema: tc.schema, Raw: raw}, validator.ValidateSchemaClientCapabilities{}, func(diags ...diag.Diagnostic) {
				for _, d := range diags {
					located, _ := d.(diag.DiagnosticWithPath)
					got = append(got, fmt.Sprint(d.Summary(), " at ", located.Path()))
				}
			})
			if strings.Join(got, "; ") != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}
