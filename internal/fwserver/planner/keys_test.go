package planner_test

import (
	"testing"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
)

func TestDefaultsCountInKeys(t *testing.T) {
	element := schema.NestedAttributeObject{Key: []string{"port", "protocol"}, Attributes: map[string]schema.Attribute{
		"port":     schema.Int64Attribute{Required: true},
		"protocol": schema.StringAttribute{Optional: true, Computed: true, Default: defaults.StaticString("tcp")},
	}}
	for name, v := range map[string]schema.Attribute{
		"list": schema.ListNestedAttribute{Required: true, NestedObject: element},
		"set":  schema.SetNestedAttribute{Required: true, NestedObject: element},
	} {
		t.Run(name, func(t *testing.T) {
			w := one(t, v, &plancases.Resource{})
			w.ExpectError(`port = 53, protocol = "tcp"`).Plan(block(`v = [{ port = 53 }, { port = 53, protocol = "tcp" }]`))
			w.Apply(block(`v = [{ port = 53 }, { port = 53, protocol = "udp" }]`))
		})
	}
}

func TestElementsThatDefaultsMergeAreRefused(t *testing.T) {
	w := one(t, schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{Attributes: map[string]schema.Attribute{
		"protocol": schema.StringAttribute{Optional: true, Computed: true, Default: defaults.StaticString("tcp")},
	}}}, &plancases.Resource{})
	w.ExpectError("v has elements that are the same once their defaults are filled in").Plan(block(`v = [{}, { protocol = "tcp" }]`))
	w.Apply(block(`v = [{}, { protocol = "udp" }]`))
}
