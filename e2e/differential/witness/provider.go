package witness

import (
	"context"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/action"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/ephemeral"
	"github.com/hashicorp/terraform-plugin-framework/function"
	"github.com/hashicorp/terraform-plugin-framework/list"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/provider/metaschema"
	providerschema "github.com/hashicorp/terraform-plugin-framework/provider/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/statestore"
)

// The names of the provider's members. Every kind has a Full one, and some a Bare one.
const (
	Full = "witness_full"
	Bare = "witness_bare"
)

// CatalogFaults are the faults of declaration. Each names a kind, and what is wrong with it.
func CatalogFaults() []string {
	faults := []string{"list: stray", "list: bare", "provider: refuses", "provider: warns", "provider: misspelt"}
	for _, kind := range []string{"resource", "data source", "ephemeral resource", "list", "action", "state store", "function"} {
		for _, fault := range []string{"twice", "unnamed", "refuses", "warns", "misspelt"} {
			faults = append(faults, kind+": "+fault)
		}
	}
	return faults
}

// member is what the implementations of all kinds share.
type member struct {
	Script
	name string
	flaw string // the part of a catalog fault that applies to it
}

func (s Script) member(kind, name string) member {
	flaw, _ := strings.CutPrefix(s.Fault, kind+": ")
	return member{s, name, flaw}
}

// attribute names the only attribute of a schema.
func (m member) attribute(diags *diag.Diagnostics) string {
	switch m.flaw {
	case "refuses":
		diags.AddError("Schema fails", "")
	case "warns":
		diags.AddWarning("Schema warns", "")
	case "misspelt":
		return "Name!"
	}
	return "name"
}

func factories[T any](s Script, kind string, create func(member) T) []func() T {
	m := s.member(kind, Full)
	extra := m
	all := []func() T{func() T { return create(m) }}
	switch m.flaw {
	case "twice":
	case "unnamed":
		extra.name = ""
	case "stray":
		extra.name = "witness_stray"
	case "bare":
		extra.name = Bare
	default:
		return all
	}
	return append(all, func() T { return create(extra) })
}

// New returns the provider.
func New(s Script) provider.Provider { return witness{s} }

type witness struct{ Script }

func (witness) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "witness"
}

func (w witness) Schema(_ context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	name := w.member("provider", "").attribute(&resp.Diagnostics)
	resp.Schema.Attributes = map[string]providerschema.Attribute{name: providerschema.StringAttribute{Optional: true}}
}

func (witness) MetaSchema(_ context.Context, _ provider.MetaSchemaRequest, resp *provider.MetaSchemaResponse) {
	resp.Schema.Attributes = map[string]metaschema.Attribute{"name": metaschema.StringAttribute{Optional: true}}
}

func (w witness) ValidateConfig(ctx context.Context, req provider.ValidateConfigRequest, resp *provider.ValidateConfigResponse) {
	w.act(ctx, "ValidateConfig", req, resp)
}

func (w witness) Configure(_ context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	w.note("Configure response", reflect.ValueOf(*resp))
	w.configure(req, &resp.Diagnostics)
	resp.ResourceData, resp.DataSourceData, resp.EphemeralResourceData = "resource", "data source", "ephemeral resource"
	resp.ListResourceData, resp.ActionData, resp.StateStoreData = "list", "action", "state store"
	if w.Fault == "provider deferral" || w.Fault == "planned deferral" {
		resp.Deferred = &provider.Deferred{Reason: provider.DeferredReasonProviderConfigUnknown}
	}
}

func (w witness) Resources(context.Context) []func() resource.Resource {
	return append(factories(w.Script, "resource", func(m member) resource.Resource { return fullResource{bareResource{m}} }),
		func() resource.Resource { return bareResource{member{Script: w.Script, name: Bare}} })
}

func (w witness) DataSources(context.Context) []func() datasource.DataSource {
	return factories(w.Script, "data source", func(m member) datasource.DataSource { return dataSource{m} })
}

func (w witness) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return append(factories(w.Script, "ephemeral resource", func(m member) ephemeral.EphemeralResource { return fullEphemeral{bareEphemeral{m}} }),
		func() ephemeral.EphemeralResource { return bareEphemeral{member{Script: w.Script, name: Bare}} })
}

func (w witness) ListResources(context.Context) []func() list.ListResource {
	return factories(w.Script, "list", func(m member) list.ListResource { return listing{m} })
}

func (w witness) Actions(context.Context) []func() action.Action {
	return factories(w.Script, "action", func(m member) action.Action { return invocable{m} })
}

func (w witness) StateStores(context.Context) []func() statestore.StateStore {
	if w.Protocol5 {
		return nil
	}
	return factories(w.Script, "state store", func(m member) statestore.StateStore { return store{m} })
}

func (w witness) Functions(context.Context) []func() function.Function {
	return factories(w.Script, "function", func(m member) function.Function { return callable{m} })
}
