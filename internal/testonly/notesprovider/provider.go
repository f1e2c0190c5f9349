// Package notesprovider is a small provider named notes, with an API in memory, on which
// providertest is shown and measured.
package notesprovider

import (
	"context"
	"sync"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/resource"
)

// New returns a provider that has no notes yet.
func New() provider.Provider { return &notes{byID: map[string]Note{}} }

type notes struct {
	mu   sync.Mutex
	byID map[string]Note
}

func (*notes) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "notes"
}

func (*notes) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (*notes) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}

func (*notes) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (n *notes) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return &noteResource{api: n} }}
}

func (n *notes) get(id string) (Note, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	note, ok := n.byID[id]
	return note, ok
}

func (n *notes) put(note Note) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.byID[note.ID.ValueString()] = note
}

func (n *notes) remove(id string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.byID, id)
}
