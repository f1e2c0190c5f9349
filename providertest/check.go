package providertest

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/providertest/internal/client"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/traps"
)

// CheckSchemas fails the test if the provider or Terraform would reject one of its schemas,
// and returns warnings about known traps:
//
//   - "Every update replaces the resource": a computed attribute has RequiresReplace but no UseStateForUnknown.
//   - "Every update makes the id unknown": a computed id has no UseStateForUnknown.
//   - "RequiresReplace never fires": it is on a write-only attribute.
//   - "Plan never settles": an optional and computed nested attribute has a required child but no UseStateForUnknown.
//   - "Modifiers without a Key": they are inside the elements of a set or Unordered list.
//   - "UseStateForUnknown does nothing": the attribute is not computed, or has a default.
//   - "Validators have nothing to check": the attribute is only computed.
//   - "Secret is not sensitive": a string with a name such as password would show in plans.
//
// It needs no configuration and never configures the provider. It finds the first two by planning
// an update of a made-up object, and says "Plans not checked" of a resource that cannot plan so.
func CheckSchemas(t T, server func() tfprotov6.ProviderServer) []Diagnostic {
	t.Helper()
	var (
		log      report.Log
		warnings []Diagnostic
	)
	p, err := client.Start(server, nil, func(warning error) { log.Add(warning, "", hcl.Range{}) })
	if err != nil {
		t.Fatalf("CheckSchemas failed:\n%v", err)
		return nil
	}
	add := func(address string, found []report.Diagnostic) {
		for _, d := range found {
			d.Address = address
			warnings = append(warnings, Diagnostic(d))
		}
	}
	add("", log)
	var declared []fwschema.Trap
	if _, err := server().GetProviderSchema(fwschema.CollectTraps(context.Background(), &declared), &tfprotov6.GetProviderSchemaRequest{}); err != nil {
		t.Fatalf("CheckSchemas failed:\n%v", err)
		return nil
	}
	for _, trap := range declared {
		add(trap.Resource, []report.Diagnostic{{Warning: true, Summary: trap.Summary, Path: trap.Path, Detail: trap.Detail}})
	}
	add("provider", traps.Exposed(p.Schema.Config))
	for _, name := range slices.Sorted(maps.Keys(p.Schema.Resources)) {
		add(name, traps.Exposed(p.Schema.Resources[name].Object))
		add(name, traps.Updates(p, name))
	}
	for _, name := range slices.Sorted(maps.Keys(p.Schema.DataSources)) {
		add("data."+name, traps.Exposed(p.Schema.DataSources[name].Object))
	}
	return warnings
}
