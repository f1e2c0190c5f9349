package typed

import (
	"context"
	"slices"
	"sync"

	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema"
)

// Reader is a pointer to a model that can be read with a client of type C.
type Reader[C any] interface {
	// Read fills the model from the object that it names, or returns [ErrNotFound]. After an
	// import, and in a data source, only the fields that name the object are set.
	Read(ctx context.Context, client C) error
}

// Managed is a pointer to the model of a resource, whose methods take a client of type C.
type Managed[C any] interface {
	Reader[C]

	// Create makes the object. The model holds the plan, and the write-only values. If Create
	// leaves a value unknown, Read runs; what is unknown then becomes null.
	//
	// After an error nothing is stored, since the name may be another's, and Terraform destroys
	// an object that a failed Create has stored. But the model is stored if the error is
	// [Partial], or if a computed field of the identity has been filled in.
	Create(ctx context.Context, client C) error

	// Delete destroys the object. [ErrNotFound] counts as success.
	Delete(ctx context.Context, client C) error
}

// Resource returns the resource type of the model M, which is named after the provider and name.
// In a classic provider, ResourceData must be the client.
//
// # Tags
//
// The tags are those of [schema.For], and two more.
//
// The fields with identity in their schema tag name the object. They give the resource's
// identity, and its import ID: their values in order, joined by slashes, of which the last may
// hold slashes itself. A computed one is stable. A model without any cannot be imported.
//
// A field tagged `tfsdk:"-" private:"key"` is kept in private state, as JSON.
//
// # Optional methods
//
// A method that resembles one of these, but would never be called, stops the provider at start-up.
//
//	Update(ctx context.Context, client C, prior M) error
//
// Update changes the object in place. The model is as in Create. After an error the prior state
// stays, unless the error is [Partial]. Without Update, every edit replaces the object.
//
//	ModifyPlan(ctx context.Context, client C, prior M) (replace path.Paths, err error)
//
// ModifyPlan may change the computed values of a plan, and name attributes whose change replaces
// the object. Prior is nil for a new object. It does not run for a destroy. Any configured value
// may be unknown, so the model must use types that can hold that.
//
//	ValidateConfig(ctx context.Context) error
//
// ValidateConfig checks the configuration, with its defaults, as a whole. While a value is
// unknown that its field cannot hold, the check waits for the apply.
//
//	Timeouts() Timeouts
//
// Timeouts is asked once, on an empty model. It also gives the resource a timeouts block, in which
// a configuration can override the answer. Without it, each operation has 20 minutes.
//
//	UpgradeState() []Upgrade
//
// UpgradeState returns the steps from version 0 to 1, from 1 to 2, and so on. Their number is the
// version of the schema. A step may be nil.
func Resource[M Managed[C], C any](name string) Factory[resource.Resource] {
	unconnected, defined := connection[C]{name: &typeName{short: name}}, sync.OnceValue(define[M, C])
	identity := identityFields[M]()
	renamable := has[updater[M, C], M]() && slices.ContainsFunc(identity, mayChange)
	return func() resource.Resource {
		r := &managed[M, C]{connection: unconnected, define: defined, renamable: renamable}
		if len(identity) > 0 {
			return identified[M, C]{r}
		}
		return r
	}
}

// definition is all that a model's tags and methods say about its resource. If it has faults, the
// server calls no operation.
type definition struct {
	*model
	faults

	identity             identity
	private              privateFields
	upgrades             []Upgrade
	timeouts             Timeouts
	configurableTimeouts bool
	hasWriteOnly         bool
}

func define[M Managed[C], C any]() *definition {
	d := new(definition)
	m := objectModelOf[M](&d.faults)
	if d.model = m; m == nil {
		return d
	}
	m.checkMethods(&d.faults, methodOf[updater[M, C]](), methodOf[planModifier[M, C]](),
		methodOf[configValidator](), methodOf[timed](), methodOf[upgraded]())
	if has[planModifier[M, C], M]() {
		m.requireUnknowable(&d.faults)
	}
	d.requireNullAfterImport()
	d.identity = identityOf(m, &d.faults)
	d.private = privateFieldsOf(m, &d.faults)
	d.upgrades = upgradesOf[M](m, &d.faults)
	d.identity.schema.Version = m.schema.Version
	d.hasWriteOnly = holds(m.schema, schema.Attribute.IsWriteOnly)
	d.timeouts = timeoutsOf[M]()
	d.configurableTimeouts = offerTimeouts[M](m, has[updater[M, C], M](), &d.faults)
	return d
}

// managed serves one request for a resource.
type managed[M Managed[C], C any] struct {
	connection[C]
	describer
	// define derives the definition on first use, and shares it between requests.
	define func() *definition
	// renamable is set if an update can change the identity.
	renamable bool
}

func (r *managed[M, C]) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = r.name.qualify(req.ProviderTypeName)
	resp.ResourceBehavior.MutableIdentity = r.renamable
}

func (r *managed[M, C]) Schema(ctx context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	def := r.define()
	if resp.Diagnostics.Append(def.Diagnostics...); def.HasError() {
		return
	}
	if resp.Schema = def.schema; r.describing && !has[updater[M, C], M]() {
		resp.Schema = def.withReplacementDescribed(ctx)
	}
}

func (r *managed[M, C]) Configure(_ context.Context, req resource.ConfigureRequest, resp *resource.ConfigureResponse) {
	r.connect(req.ProviderData, &resp.Diagnostics)
}
