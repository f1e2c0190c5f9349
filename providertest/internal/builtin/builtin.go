// Package builtin is terraform_data, the one resource that Terraform manages by itself.
package builtin

import (
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/client"
	"github.com/isoform-tf/isoform/providertest/internal/funcs"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// Source is the address of the provider that is built into Terraform.
const Source = "terraform.io/builtin/terraform"

// Is reports whether r is a terraform_data.
func Is(r addr.Resource) bool { return !r.Data && r.Type == "terraform_data" }

// Schema is that of terraform_data.
var Schema = &shape.Resource{Object: shape.NewObject([]*shape.Field{
	{Name: "id", Type: cty.String, Computed: true},
	{Name: "input", Type: cty.DynamicPseudoType, Optional: true},
	{Name: "output", Type: cty.DynamicPseudoType, Computed: true},
	{Name: "triggers_replace", Type: cty.DynamicPseudoType, Optional: true},
})}

// Data answers for terraform_data what a [client.Process] does for other types.
type Data struct{}

// ValidateResource refuses a value for a computed attribute.
func (Data) ValidateResource(_ string, config cty.Value) error {
	for _, f := range Schema.Fields {
		if f.Computed && !config.GetAttr(f.Name).IsNull() {
			return report.Errorf(`"`+f.Name+`" attribute is read-only`, "Remove it.")
		}
	}
	return nil
}

// UpgradeState decodes the one version that there is.
func (Data) UpgradeState(_ string, _ int64, stored []byte) (cty.Value, error) {
	return ctyjson.Unmarshal(stored, Schema.Type)
}

// Read finds the object as it was.
func (Data) Read(_ string, current client.Object) (client.Object, error) { return current, nil }

// Plan makes output unknown whenever input changes, which is how a test gets a value that is known only after apply.
func (Data) Plan(_ string, prior client.Object, proposed, _ cty.Value) (client.Result, error) {
	if proposed.IsNull() {
		return result(proposed), nil
	}
	values := proposed.AsValueMap()
	changed := func(name string) bool {
		return prior.Value.IsNull() || !prior.Value.GetAttr(name).RawEquals(values[name])
	}
	var replace []cty.Path
	switch input := values["input"]; {
	case changed("triggers_replace"):
		replace = []cty.Path{cty.GetAttrPath("triggers_replace")}
		if values["id"], values["output"] = cty.UnknownVal(cty.String).RefineNotNull(), input; !input.IsNull() {
			values["output"] = cty.UnknownVal(input.Type())
		}
	case changed("input"):
		values["output"] = cty.UnknownVal(input.Type())
	}
	planned := result(cty.ObjectVal(values))
	planned.Replace = replace
	return planned, nil
}

// Apply copies input to output.
func (Data) Apply(_ string, _ cty.Value, planned client.Object, _ cty.Value) (client.Result, error) {
	if planned.Value.IsNull() {
		return result(planned.Value), nil
	}
	values := planned.Value.AsValueMap()
	if !values["output"].IsKnown() {
		values["output"] = values["input"]
	}
	if !values["id"].IsKnown() {
		values["id"] = cty.StringVal(funcs.UUID())
	}
	return result(cty.ObjectVal(values)), nil
}

// Import takes any id.
func (Data) Import(_, id string, _ cty.Value) (client.Object, error) {
	values := Schema.Empty().AsValueMap()
	values["id"] = cty.StringVal(id)
	return result(cty.ObjectVal(values)).Object, nil
}

func result(v cty.Value) client.Result {
	return client.Result{Object: client.Object{Value: v, Identity: client.NoIdentity}}
}
