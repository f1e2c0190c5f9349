package schema_test

import (
	"testing"

	"github.com/isoform-tf/isoform/internal/schemacheck"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/schema/defaults"
	"github.com/isoform-tf/isoform/schema/planmodifier"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/types"
)

func TestForDataSource(t *testing.T) {
	short := []validator.String{validator.Length(1, 8)}
	got, diags := schema.ForDataSource(schema.Schema{
		Version: 3, Description: "A server.",
		Attributes: attributes{
			"name":     schema.StringAttribute{Required: true, Validators: short, PlanModifiers: []planmodifier.String{planmodifier.RequiresReplace()}},
			"zone":     schema.StringAttribute{Optional: true, Computed: true, Validators: short, Default: defaults.StaticString("a")},
			"policy":   schema.StringAttribute{Required: true, Validators: short, Semantic: semantic.JSON{}, Description: "Who may."},
			"password": schema.StringAttribute{Optional: true, WriteOnly: true},
			"hosts":    schema.ListAttribute{Optional: true, Unordered: true, ElementType: types.SemanticType[semantic.IgnoreCase]{}},
			"filter":   schema.SingleNestedAttribute{Optional: true, Attributes: rule.Attributes},
			"labels":   schema.MapAttribute{Optional: true, ElementType: types.StringType, SemanticKeys: semantic.IgnoreCase{}},
			"token":    schema.StringAttribute{Required: true},
		},
		Blocks: map[string]schema.Block{
			"timeouts": schema.SingleNestedBlock{},
			"rule":     schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: rule.Attributes, Key: []string{"port"}}},
		},
	}, schema.DataSourceOpts{Required: []string{"name"}, Optional: []string{"zone", "filter"}, Omit: []string{"token", "timeouts"}})
	if len(diags) > 0 {
		t.Fatal(diags)
	}
	wantSame(t, got, schema.Schema{Description: "A server.", Attributes: attributes{
		"name":     schema.StringAttribute{Required: true, Validators: short},
		"zone":     schema.StringAttribute{Optional: true, Computed: true, Validators: short},
		"policy":   schema.StringAttribute{Computed: true, Semantic: semantic.JSON{}, Description: "Who may."},
		"password": schema.StringAttribute{Computed: true, Sensitive: true},
		"hosts":    schema.ListAttribute{Computed: true, Unordered: true, ElementType: types.SemanticType[semantic.IgnoreCase]{}},
		"filter":   schema.SingleNestedAttribute{Optional: true, Computed: true, Attributes: rule.Attributes},
		"labels":   schema.MapAttribute{Computed: true, ElementType: types.StringType, SemanticKeys: semantic.IgnoreCase{}},
		"rule": schema.SetNestedAttribute{Computed: true, NestedObject: schema.NestedAttributeObject{
			Attributes: attributes{"port": schema.Int64Attribute{Computed: true}},
		}},
	}})
}

func TestDataSourceIsValidAndHasItsResourcesType(t *testing.T) {
	for name, resource := range map[string]schema.Schema{"shapes": everyShape, "tags": mustDerive[everyTag](t), "annotated": mustDerive[annotated](t)} {
		lookups := []schema.DataSourceOpts{{}, {Protocol5: true}}
		for member, a := range resource.Attributes {
			if !a.IsWriteOnly() {
				lookups = append(lookups, schema.DataSourceOpts{Required: []string{member}})
			}
		}
		for member := range resource.Blocks {
			lookups = append(lookups, schema.DataSourceOpts{Optional: []string{member}})
		}
		for _, opts := range lookups {
			s, diags := schema.ForDataSource(resource, opts)
			if diags.Append(schemacheck.Check(t.Context(), s, schemacheck.DataSource)...); len(diags) > 0 {
				t.Errorf("%s with %+v: %v", name, opts, diags)
			}
			if !s.Type().Equal(resource.Type()) {
				t.Errorf("%s with %+v has the type %s, want %s", name, opts, s.Type(), resource.Type())
			}
		}
	}
}

func TestDataSourceForProtocol5HidesWhatHoldsASecret(t *testing.T) {
	s, _ := schema.ForDataSource(schema.Schema{Attributes: attributes{
		"open":   schema.ListNestedAttribute{Optional: true, NestedObject: rule},
		"secret": schema.SingleNestedAttribute{Optional: true, Attributes: attributes{"port": schema.Int64Attribute{Required: true, Sensitive: true}}},
	}}, schema.DataSourceOpts{Protocol5: true})
	wantSame(t, s.Attributes, attributes{
		"open":   schema.ListAttribute{Computed: true, ElementType: ruleType},
		"secret": schema.ObjectAttribute{Computed: true, Sensitive: true, AttributeTypes: ruleType.AttrTypes},
	})
}

func TestWrongLookupNamesTheCause(t *testing.T) {
	resource := mustDerive[everyTag](t)
	for want, opts := range map[string]schema.DataSourceOpts{
		`"Zone" is not at the root`:            {Required: []string{"Zone"}},
		`"routes.name" is not at the root`:     {Optional: []string{"routes.name"}},
		`"zone" is both Required and Optional`: {Required: []string{"zone"}, Optional: []string{"zone"}},
		`"zone" is also in Omit`:               {Required: []string{"zone"}, Omit: []string{"zone"}},
		`"Zone" cannot be omitted`:             {Omit: []string{"Zone"}},
		`"password" is write-only`:             {Required: []string{"password"}},
		`"routes" is nested`:                   {Required: []string{"routes"}, Protocol5: true},
	} {
		_, diags := schema.ForDataSource(resource, opts)
		wantError(t, diags, want)
	}
	_, diags := schema.ForDataSource(schema.Schema{Attributes: attributes{"a": nil}}, schema.DataSourceOpts{})
	wantError(t, diags, `"a" is a nil attribute`)
}
