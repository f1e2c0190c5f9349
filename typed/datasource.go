package typed

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/schema"
)

// DataSource returns the data source of the model M, which is named after the provider and name.
// In a classic provider, DataSourceData must be the client.
//
// A configuration gives the attributes that lookup names, or else those of the identity. Read
// finds them in the model, and fills in all the others. Write-only attributes are left out.
//
// A model that is no resource needs neither: its required and optional fields are the lookup, and
// it may have a ValidateConfig method.
func DataSource[M Reader[C], C any](name string, lookup ...string) Factory[datasource.DataSource] {
	unconnected := connection[C]{name: &typeName{short: name}}
	defined := sync.OnceValue(func() *lookupDefinition { return defineLookup[M, C](lookup) })
	return func() datasource.DataSource { return &dataSource[M, C]{connection: unconnected, define: defined} }
}

// lookupDefinition is all that a model says about its data source.
type lookupDefinition struct {
	*model
	faults

	// served is the schema of the data source. That of the model has the defaults.
	served schema.Schema
	opts   schema.DataSourceOpts
	// shown are the attributes that name the object in a message.
	shown    []string
	timeouts Timeouts
}

func defineLookup[M Reader[C], C any](lookup []string) *lookupDefinition {
	d := new(lookupDefinition)
	if d.model = objectModelOf[M](&d.faults); d.model == nil {
		return d
	}
	d.checkMethods(&d.faults, methodOf[configValidator](), methodOf[timed]())
	d.timeouts = timeoutsOf[M]()

	switch identity := identityOf(d.model, &d.faults); {
	case len(lookup) > 0:
		d.opts.Required = lookup
	case len(identity.names) > 0:
		for _, name := range identity.names {
			d.lookUpBy(name, identity.schema.Attributes[name].IsRequiredForImport())
		}
	case has[Managed[C], M]():
		d.add(goName(d.goType), "has no identity by which a data source could find an object. Tag fields as identity, or name attributes in the call of DataSource.")
	default:
		for _, f := range d.members {
			if a := d.schema.Attributes[f.name]; a == nil || a.IsRequired() || a.IsOptional() {
				d.lookUpBy(f.name, a != nil && a.IsRequired())
			}
		}
	}
	for _, f := range d.members {
		a := d.schema.Attributes[f.name]
		if a != nil && a.IsWriteOnly() || f.name == timeoutsName && holdsTimeouts(d.schema) {
			d.opts.Omit = append(d.opts.Omit, f.name)
		} else if a != nil && !a.IsSensitive() && slices.Contains(d.opts.Required, f.name) {
			d.shown = append(d.shown, f.name)
		}
	}
	served, diags := schema.ForDataSource(d.schema, d.opts)
	d.served = served
	d.Append(diags...)
	return d
}

func (d *lookupDefinition) lookUpBy(name string, required bool) {
	if required {
		d.opts.Required = append(d.opts.Required, name)
	} else {
		d.opts.Optional = append(d.opts.Optional, name)
	}
}

// arguments returns what a configuration gives, and the defaults of what it could have given.
func (d *lookupDefinition) arguments(ctx context.Context, config tftypes.Value) (tftypes.Value, error) {
	filled, err := withDefaults(ctx, d.schema, config)
	given := map[string]tftypes.Value{}
	for _, name := range slices.Concat(d.opts.Required, d.opts.Optional) {
		given[name] = attributesOf(filled)[name]
	}
	return objectOf(ctx, d.served, given), err
}

// dataSource serves one request.
type dataSource[M Reader[C], C any] struct {
	connection[C]
	describer
	define func() *lookupDefinition
}

func (d *dataSource[M, C]) Metadata(_ context.Context, req datasource.MetadataRequest, resp *datasource.MetadataResponse) {
	resp.TypeName = d.name.qualify(req.ProviderTypeName)
}

func (d *dataSource[M, C]) Schema(ctx context.Context, _ datasource.SchemaRequest, resp *datasource.SchemaResponse) {
	def := d.define()
	if resp.Diagnostics.Append(def.Diagnostics...); def.HasError() {
		return
	}
	if resp.Schema = def.served; d.describing {
		resp.Schema = def.withArgumentsDescribed(ctx)
	}
}

func (d *dataSource[M, C]) Configure(_ context.Context, req datasource.ConfigureRequest, resp *datasource.ConfigureResponse) {
	d.connect(req.ProviderData, &resp.Diagnostics)
}

func (d *dataSource[M, C]) ValidateConfig(ctx context.Context, req datasource.ValidateConfigRequest, resp *datasource.ValidateConfigResponse) {
	// The check of a resource's model is about the configuration of the resource.
	if def := d.define(); !has[Managed[C], M]() {
		validateConfig(ctx, def.model, blank[M](), req.Config.Raw, d.name.about(validating, joinID(def.shown, req.Config.Raw), &resp.Diagnostics))
	}
}

func (d *dataSource[M, C]) Read(ctx context.Context, req datasource.ReadRequest, resp *datasource.ReadResponse) {
	def, m := d.define(), blank[M]()
	report := d.name.about(reading, joinID(def.shown, req.Config.Raw), &resp.Diagnostics)
	if !d.connected {
		report.check(ctx, errNoClient)
		return
	}
	arguments, err := def.arguments(ctx, req.Config.Raw)
	if !report.check(ctx, err) {
		return
	}
	if resp.Diagnostics.Append(def.decode(ctx, arguments, m)...); resp.Diagnostics.HasError() {
		return
	}

	ctx, cancel := deadline(ctx, def.timeouts.Read)
	defer cancel()
	ok := report.check(ctx, m.Read(ctx, d.client))
	// After an error Terraform drops the state, but the server learns from it which secrets to mask.
	state, diags := def.encode(ctx, m, arguments)
	resp.State.Raw = withoutUnknowns(state)
	if ok {
		resp.Diagnostics.Append(diags...)
	}
}
