package planner_test

import (
	"context"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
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

// rooted has no Canonical, so no hash can tell which of its strings are equal.
type rooted struct{}

func (rooted) Equal(a, b string) bool {
	return strings.TrimSuffix(a, ".") == strings.TrimSuffix(b, ".")
}

func TestKeysThatMeanTheSameAreRefused(t *testing.T) {
	keyed := schema.SetNestedAttribute{Required: true, NestedObject: schema.NestedAttributeObject{
		Key: []string{"host"}, Attributes: map[string]schema.Attribute{"host": schema.StringAttribute{Required: true, Semantic: rooted{}}},
	}}
	mapOf := func(rule semantic.Rule) schema.Attribute {
		return schema.MapAttribute{Required: true, ElementType: types.StringType, SemanticKeys: rule}
	}
	for name, c := range map[string]struct {
		v                  schema.Attribute
		repeated, distinct string
	}{
		"elements":              {keyed, `[{ host = "a.example" }, { host = "a.example." }]`, `[{ host = "a.example" }, { host = "b.example." }]`},
		"map":                   {mapOf(semantic.IgnoreCase{}), `{ Team = 1, team = 2 }`, `{ Team = 1, tram = 2 }`},
		"map without canonical": {mapOf(rooted{}), `{ "a" = 1, "a." = 2 }`, `{ "a" = 1, "b." = 2 }`},
	} {
		t.Run(name, func(t *testing.T) {
			w := one(t, c.v, new(plancases.Resource))
			w.ExpectError("Duplicate Key").Plan(block("v = " + c.repeated))
			w.Apply(block("v = " + c.distinct))
		})
	}
}

func TestAWriteOnlyValueLiesUnderThePlannedKey(t *testing.T) {
	var password string
	r := &plancases.Resource{Name: "one", Declared: schema.Schema{Attributes: map[string]schema.Attribute{
		"version": schema.StringAttribute{Required: true},
		"users": schema.MapNestedAttribute{Required: true, SemanticKeys: semantic.IgnoreCase{}, NestedObject: schema.NestedAttributeObject{
			Attributes: map[string]schema.Attribute{"password": schema.StringAttribute{Optional: true, WriteOnly: true}},
		}},
	}}}
	r.OnUpdate = func(ctx context.Context, req resource.UpdateRequest) {
		req.Config.GetAttribute(ctx, path.Root("users").AtMapKey("admin").AtName("password"), &password)
	}
	w := providertest.New(t, providerserver.NewProtocol6(plancases.Provider{r}))
	w.Apply(block("version = 1\nusers = { admin = { password = 1 } }"))
	w.Apply(block("version = 2\nusers = { ADMIN = { password = 2 } }"))
	if w.Resource(address).Attr("users").Expect(`{ admin = { password = null } }`); password != "2" {
		t.Errorf("Update found the password %q under the planned key", password)
	}
}
