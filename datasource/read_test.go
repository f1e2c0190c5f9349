package datasource_test

import (
	"context"
	"testing"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/internal/testonly/plancases"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/providerserver"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/types"
)

// lookup is a data source whose Read sets tags to found.
type lookup struct {
	tags  schema.ListAttribute
	found []string
}

func (lookup) Metadata(_ context.Context, _ datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = "plans_lookup"
}

func (l lookup) Schema(_ context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	l.tags.ElementType, l.tags.NullIsEmpty = types.StringType, true
	resp.Schema.Attributes = map[string]schema.Attribute{"tags": l.tags}
}

func (l lookup) Read(ctx context.Context, _ datasource.ReadRequest, resp *datasource.ReadResponse) {
	resp.Diagnostics = resp.State.SetAttribute(ctx, path.Root("tags"), l.found)
}

type lookupProvider struct {
	plancases.Provider
	source lookup
}

func (p lookupProvider) DataSources(context.Context) []func() datasource.DataSource {
	return []func() datasource.DataSource{func() datasource.DataSource { return p.source }}
}

func TestNullIsEmptyKeepsOnlyAConfiguredForm(t *testing.T) {
	for name, tc := range map[string]struct {
		source     lookup
		body, want string
	}{
		"computed":         {lookup{schema.ListAttribute{Computed: true}, []string{}}, "", "[]"},
		"left to Read":     {lookup{schema.ListAttribute{Optional: true, Computed: true}, []string{}}, "", "[]"},
		"configured empty": {lookup{schema.ListAttribute{Optional: true, Computed: true}, nil}, "tags = []", "[]"},
		"configured null":  {lookup{schema.ListAttribute{Optional: true}, []string{}}, "", "null"},
	} {
		t.Run(name, func(t *testing.T) {
			w := providertest.New(t, providerserver.NewProtocol6(lookupProvider{source: tc.source}))
			w.Apply(`data "plans_lookup" "a" { ` + tc.body + ` }`)
			w.Resource("data.plans_lookup.a").Attr("tags").Expect(tc.want)
		})
	}
}
