package typed

import (
	"context"
	"errors"
	"iter"
	"sync"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/tfsdk"
)

// List answers terraform query for the resource of the same name and model, which must have an
// identity. In a classic provider, ListResourceData must be the client.
//
// The struct F is the model of the list block's config; struct{} will do. Find yields each object
// as Read would leave it, and is stopped when Terraform has enough. An error ends the search,
// unless it is a [Warning].
func List[M Reader[C], C, F any](name string, find func(ctx context.Context, client C, filter F) iter.Seq2[M, error]) Factory[list.ListResource] {
	unconnected, defined := connection[C]{name: &typeName{short: name}}, sync.OnceValue(defineList[M, F])
	return func() list.ListResource {
		return &lister[M, C, F]{connection: unconnected, define: defined, find: find}
	}
}

// listDefinition is all that the two models say about a list.
type listDefinition struct {
	faults

	object, filter *model
	identity       identity
}

func defineList[M, F any]() *listDefinition {
	d := new(listDefinition)
	if d.filter = inputModelOf[F](&d.faults); d.filter != nil {
		d.filter.refuseEnv(&d.faults)
	}
	if d.object = objectModelOf[M](&d.faults); d.object == nil {
		return d
	}
	if d.identity = identityOf(d.object, &d.faults); len(d.identity.names) == 0 && !d.HasError() {
		d.add(goName(d.object.goType), "has no identity, which Terraform needs to list objects. Tag the fields that name an object as identity.")
	}
	return d
}

// lister serves one request.
type lister[M Reader[C], C, F any] struct {
	connection[C]
	describer
	define func() *listDefinition
	find   func(context.Context, C, F) iter.Seq2[M, error]
}

func (l *lister[M, C, F]) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = l.name.qualify(req.ProviderTypeName)
}

func (l *lister[M, C, F]) ListResourceConfigSchema(ctx context.Context, _ list.ListResourceSchemaRequest, resp *list.ListResourceSchemaResponse) {
	def := l.define()
	if resp.Diagnostics.Append(def.Diagnostics...); !def.HasError() {
		resp.Schema = withoutDefaults(ctx, def.filter.schema, l.describing)
	}
}

func (l *lister[M, C, F]) Configure(_ context.Context, req resource.ConfigureRequest, resp *resource.ConfigureResponse) {
	l.connect(req.ProviderData, &resp.Diagnostics)
}

func (l *lister[M, C, F]) List(ctx context.Context, req list.ListRequest, stream *list.ListResultsStream) {
	stream.Results = func(yield func(list.ListResult) bool) {
		var diags diag.Diagnostics
		if wanted := l.search(ctx, req, &diags, yield); wanted && len(diags) > 0 {
			yield(list.ListResult{Diagnostics: diags})
		}
	}
}

// search yields the objects, and leaves errors and warnings in diags. It reports whether yield
// may be called again.
func (l *lister[M, C, F]) search(ctx context.Context, req list.ListRequest, diags *diag.Diagnostics, yield func(list.ListResult) bool) bool {
	def, report := l.define(), l.name.about(listing, "", diags)
	ctx, cancel := deadline(ctx, defaultTimeout)
	defer cancel()
	var filter F
	switch {
	case !l.connected:
		report.check(ctx, errNoClient)
		return true
	case !def.fits(ctx, req):
		report.check(ctx, errors.New("its model is not that of the resource of the same name; the provider must use one model for both"))
		return true
	case !readInput(ctx, def.filter, objectOf(ctx, def.filter.schema, attributesOf(req.Config.Raw)), &filter, report):
		return true
	}

	var count int64
	for m, err := range l.find(ctx, l.client, filter) {
		if !report.check(ctx, err) {
			break
		}
		if isNil(m) { // a warning alone
			continue
		}
		if !yield(def.result(ctx, req, m)) {
			return false
		}
		if count++; count == req.Limit {
			break
		}
	}
	return true
}

// fits reports whether the model fits the schemas of the resource that is listed.
func (d *listDefinition) fits(ctx context.Context, req list.ListRequest) bool {
	within := func(ours schema.Schema, theirs tfsdk.Schema) bool {
		values := attributesOf(objectOf(ctx, theirs, nil))
		for name, v := range attributesOf(objectOf(ctx, ours, nil)) {
			if held, ok := values[name]; !ok || !held.Type().Equal(v.Type()) {
				return false
			}
		}
		return true
	}
	return within(d.object.schema, req.ResourceSchema) && within(d.identity.schema, req.ResourceIdentitySchema)
}

func (d *listDefinition) result(ctx context.Context, req list.ListRequest, m any) list.ListResult {
	result := req.NewListResult(ctx)
	state, diags := d.object.encode(ctx, m, objectOf(ctx, req.ResourceSchema, nil))
	result.Resource.Raw, result.Diagnostics = withoutUnknowns(state), diags
	result.DisplayName = joinID(d.identity.names, state)
	d.identity.store(ctx, state, result.Identity)
	return result
}
