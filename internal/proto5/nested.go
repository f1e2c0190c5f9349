package proto5

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// refuseNested returns resp if protocol 5 can carry it, and otherwise a response that
// has an error for each nested attribute in place of the schemas.
func refuseNested(resp *tfprotov6.GetProviderSchemaResponse) *tfprotov6.GetProviderSchemaResponse {
	if resp == nil {
		return nil
	}
	var faults []*tfprotov6.Diagnostic
	check := func(kind, owner string, schema *tfprotov6.Schema) {
		if schema == nil {
			return
		}
		for _, name := range nestedAttributes(schema.Block, "") {
			faults = append(faults, &tfprotov6.Diagnostic{
				Severity: tfprotov6.DiagnosticSeverityError,
				Summary:  "Error converting " + kind + " schema",
				Detail: fmt.Sprintf("In %s, %s is a nested attribute, which protocol 5 cannot carry. "+
					"The provider must be served with protocol 6, or use a block or an object type there.", owner, name),
			})
		}
	}
	checkAll := func(kind string, schemas map[string]*tfprotov6.Schema) {
		for _, name := range slices.Sorted(maps.Keys(schemas)) {
			check(kind, fmt.Sprintf("%s %q", kind, name), schemas[name])
		}
	}

	actions := make(map[string]*tfprotov6.Schema, len(resp.ActionSchemas))
	for name, action := range resp.ActionSchemas {
		if action != nil {
			actions[name] = action.Schema
		}
	}
	check("provider", "the provider block", resp.Provider)
	check("provider_meta", "the provider_meta block", resp.ProviderMeta)
	checkAll("resource", resp.ResourceSchemas)
	checkAll("data source", resp.DataSourceSchemas)
	checkAll("ephemeral resource", resp.EphemeralResourceSchemas)
	checkAll("list resource", resp.ListResourceSchemas)
	checkAll("action", actions)

	if faults == nil {
		return resp
	}
	return &tfprotov6.GetProviderSchemaResponse{
		ServerCapabilities: resp.ServerCapabilities,
		Diagnostics:        slices.Concat(resp.Diagnostics, faults),
	}
}

func nestedAttributes(block *tfprotov6.SchemaBlock, prefix string) []string {
	if block == nil {
		return nil
	}
	var names []string
	for _, attribute := range block.Attributes {
		if attribute != nil && attribute.NestedType != nil {
			names = append(names, prefix+attribute.Name)
		}
	}
	for _, inner := range block.BlockTypes {
		if inner != nil {
			names = append(names, nestedAttributes(inner.Block, prefix+inner.TypeName+".")...)
		}
	}
	return names
}
