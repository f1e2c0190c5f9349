package typed

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"

	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/statestore"
)

// Provider returns a provider whose resource types begin with name. Serve it with package
// providerserver.
//
// The struct S is the model of the provider block; struct{} will do. Connect makes from it the
// client that all requests share, many of them at once. Its context ends when it returns.
//
// # Settings
//
//	Token string `tfsdk:"token" schema:"required,sensitive" env:"ACME_TOKEN"`
//
// A setting that is null comes from the variable in its env tag, and else from its default. White
// space around a variable's value is dropped, and an empty one is unset. The value is a string as
// it stands, a bool, a number, or JSON for any other type. Validators check it, and a sensitive
// one is masked in messages.
//
// While a setting is unknown, connect is not called and no method gets a nil client. The provider
// defers its work if Terraform allows that. Otherwise a refresh keeps the state, with a warning,
// and what cannot do without the API fails.
func Provider[S, C any](name string, connect func(ctx context.Context, settings S) (C, error), options ...Option) provider.Provider {
	p := &plugin[S, C]{name: name, connect: connect, settings: sync.OnceValue(defineSettings[S])}
	for _, option := range options {
		option.addTo(&p.offer)
	}
	return p
}

// plugin keeps nothing from Configure, so one may serve many configurations.
type plugin[S, C any] struct {
	offer
	name     string
	connect  func(context.Context, S) (C, error)
	settings func() *settings
}

func (p *plugin[S, C]) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName, resp.Version, resp.DescribeRules = p.name, p.version, !p.plainDescriptions
}

func (p *plugin[S, C]) Schema(ctx context.Context, _ provider.SchemaRequest, resp *provider.SchemaResponse) {
	s := p.settings()
	if resp.Diagnostics.Append(s.Diagnostics...); !s.HasError() {
		resp.Schema = s.served(ctx, !p.plainDescriptions)
	}
	client := reflect.TypeFor[C]()
	checkClients(p.Resources(ctx), client, &resp.Diagnostics)
	checkClients(p.DataSources(ctx), client, &resp.Diagnostics)
	checkClients(p.ListResources(ctx), client, &resp.Diagnostics)
}

// checkClients refuses the typed parts whose methods take another client than the provider makes.
func checkClients[T any](factories []func() T, client reflect.Type, diags *diag.Diagnostics) {
	for _, create := range factories {
		if user, ok := any(create()).(clientUser); ok {
			diags.Append(user.checkClient(client)...)
		}
	}
}

func (p *plugin[S, C]) Configure(ctx context.Context, req provider.ConfigureRequest, resp *provider.ConfigureResponse) {
	config, fromEnvironment := p.settings().withEnvironment(ctx, req.Config.Raw, &resp.Diagnostics)
	resp.Secrets = p.settings().secrets(ctx, config)
	defer func() { nameSources(resp.Diagnostics, fromEnvironment) }()
	if len(fromEnvironment) > 0 && !resp.Diagnostics.HasError() {
		resp.Diagnostics.Append(validateEnvironment(ctx, p, config)...)
	}
	if resp.Diagnostics.HasError() {
		return
	}
	if !config.IsFullyKnown() {
		if req.ClientCapabilities.DeferralAllowed {
			resp.Deferred = &provider.Deferred{Reason: provider.DeferredReasonProviderConfigUnknown}
		}
		return
	}

	ctx, cancel := deadline(ctx, defaultTimeout)
	defer cancel()
	report := reporter{verb: configuring, kind: "Provider", object: fmt.Sprintf("the provider %q", p.name), diags: &resp.Diagnostics}
	var s S
	if !readInput(ctx, p.settings().model, config, &s, report) {
		return
	}
	switch client, err := p.connect(ctx, s); {
	case !report.check(ctx, err):
	case isNil(client):
		report.check(ctx, errors.New("it made a nil client, and gave no error; report this to its developers"))
	default:
		resp.ResourceData, resp.DataSourceData, resp.ListResourceData = client, client, client
		resp.EphemeralResourceData, resp.ActionData, resp.StateStoreData = client, client, client
	}
}

func (o *offer) Resources(context.Context) []func() resource.Resource {
	return factoriesOf[resource.Resource](o)
}

func (o *offer) DataSources(context.Context) []func() datasource.DataSource {
	return factoriesOf[datasource.DataSource](o)
}

func (o *offer) ListResources(context.Context) []func() list.ListResource {
	return factoriesOf[list.ListResource](o)
}

func (o *offer) Functions(context.Context) []func() function.Function {
	return factoriesOf[function.Function](o)
}

func (o *offer) EphemeralResources(context.Context) []func() ephemeral.EphemeralResource {
	return factoriesOf[ephemeral.EphemeralResource](o)
}

func (o *offer) Actions(context.Context) []func() action.Action {
	return factoriesOf[action.Action](o)
}

func (o *offer) StateStores(context.Context) []func() statestore.StateStore {
	return factoriesOf[statestore.StateStore](o)
}
