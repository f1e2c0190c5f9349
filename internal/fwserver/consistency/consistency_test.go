package consistency_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
)

func returns(name string, content any) plancases.API {
	return plancases.Each(name, func(v tftypes.Value) tftypes.Value { return tftypes.NewValue(v.Type(), content) })
}

func TestWarningNamesPathValuesAndRemedy(t *testing.T) {
	text, list := schema.StringAttribute{Optional: true}, schema.ListAttribute{Optional: true, ElementType: types.StringType}
	login := map[string]schema.Attribute{"user": text, "password": schema.StringAttribute{Optional: true, Sensitive: true}}
	const credentials = `{ user = "a", password = "hunter22" }`
	tests := map[string]struct {
		v      schema.Attribute
		config string
		api    plancases.API
		want   []string
	}{
		"beside a secret": {
			schema.SingleNestedAttribute{Optional: true, Attributes: login}, credentials, returns("user", "A"),
			[]string{`v.user was planned as "a", but Create returned "A"`, "semantic.IgnoreCase{}"},
		},
		"within a secret": {
			schema.SingleNestedAttribute{Optional: true, Sensitive: true, Attributes: login}, credentials, returns("password", "hunter22x"),
			[]string{"v.password was planned as (sensitive value), but Create returned (sensitive value)"},
		},
		"in a set": {
			schema.SetNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{Attributes: login}}, "[" + credentials + "]", returns("user", "b"),
			[]string{`user = "a"`, `user = "b"`},
		},
		"json":         {text, `"[1, 2]"`, returns("v", "[1,2]"), []string{"semantic.JSON{}"}},
		"filled in":    {text, "null", returns("v", "x"), []string{"make the attribute Computed"}},
		"null or none": {list, "[]", returns("v", nil), []string{"v was planned as [], but Create returned null", "NullIsEmpty"}},
		"order": {
			list, `["b", "a"]`, plancases.Through(func(s []string) []string { return slices.Sorted(slices.Values(s)) }),
			[]string{`["b", "a"]`, `["a", "b"]`, "Unordered"},
		},
		"left unknown": {
			schema.SingleNestedAttribute{Optional: true, Attributes: map[string]schema.Attribute{"uid": schema.StringAttribute{Computed: true}}}, "{}",
			returns("uid", tftypes.UnknownValue), []string{"v.uid was planned as (known after apply)", "replace each unknown"},
		},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			r := &plancases.Resource{Name: "one", Declared: schema.Schema{Attributes: map[string]schema.Attribute{"v": tt.v}}, API: tt.api}
			w := providertest.New(t, providerserver.NewProtocol6(plancases.Provider{r}))
			w.ExpectError("after apply").Apply(plancases.Block("one", "v = "+tt.config))
			r.API = nil
			warnings := w.Warnings()
			if len(warnings) != 1 || strings.Contains(warnings[0].Detail, "hunter22") {
				t.Fatalf("want one warning without the secret, got %v", warnings)
			}
			for _, want := range tt.want {
				if !strings.Contains(warnings[0].Detail, want) {
					t.Errorf("%q lacks %q", warnings[0].Detail, want)
				}
			}
		})
	}
}
