package fwserver

import (
	"context"

	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/internal/schemacheck"
	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/provider"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/statestore"
)

var resources = &kind[resource.Resource]{
	title:     "Resource Type",
	unnamed:   "Resource Type Name Missing",
	duplicate: "Duplicate Resource Type Defined",
	factories: offered(provider.Provider.Resources),
	metadata:  resourceMetadata(resource.Resource.Metadata),
	checks:    schemacheck.Resource,
	schema:    schemaBy(resource.Resource.Schema),
	configure: func(c *call, impl resource.Resource, _ string) {
		consult(c, impl, resource.ResourceWithConfigure.Configure, resource.ConfigureRequest{ProviderData: c.setup.ResourceData})
	},
}

var dataSources = &kind[datasource.DataSource]{
	title:     "Data Source Type",
	unnamed:   "Data Source Type Name Missing",
	duplicate: "Duplicate Data Source Type Defined",
	factories: offered(provider.Provider.DataSources),
	metadata:  nameBy(datasource.DataSource.Metadata),
	checks:    schemacheck.DataSource,
	schema:    schemaBy(datasource.DataSource.Schema),
	configure: func(c *call, impl datasource.DataSource, _ string) {
		consult(c, impl, datasource.DataSourceWithConfigure.Configure, datasource.ConfigureRequest{ProviderData: c.setup.DataSourceData})
	},
}

var ephemerals = &kind[ephemeral.EphemeralResource]{
	title:     "Ephemeral Resource Type",
	unnamed:   "Ephemeral Resource Type Name Missing",
	duplicate: "Duplicate Ephemeral Resource Type Defined",
	factories: offered(provider.ProviderWithEphemeralResources.EphemeralResources),
	metadata:  nameBy(ephemeral.EphemeralResource.Metadata),
	checks:    schemacheck.Ephemeral,
	schema:    schemaBy(ephemeral.EphemeralResource.Schema),
	configure: func(c *call, impl ephemeral.EphemeralResource, _ string) {
		consult(c, impl, ephemeral.EphemeralResourceWithConfigure.Configure, ephemeral.ConfigureRequest{ProviderData: c.setup.EphemeralResourceData})
	},
}

var actions = &kind[action.Action]{
	title:     "Action Type",
	unnamed:   "Action Type Missing",
	duplicate: "Duplicate Action Defined",
	factories: offered(provider.ProviderWithActions.Actions),
	metadata:  nameBy(action.Action.Metadata),
	checks:    schemacheck.Action,
	schema:    schemaBy(action.Action.Schema),
	configure: func(c *call, impl action.Action, _ string) {
		consult(c, impl, action.ActionWithConfigure.Configure, action.ConfigureRequest{ProviderData: c.setup.ActionData})
	},
}

var lists = &kind[list.ListResource]{
	title:     "List Resource Type",
	unnamed:   "ListResource Type Name Missing",
	duplicate: "Duplicate ListResource Type Defined",
	factories: offered(provider.ProviderWithListResources.ListResources),
	metadata:  resourceMetadata(list.ListResource.Metadata),
	checks:    schemacheck.List,
	schema:    schemaBy(list.ListResource.ListResourceConfigSchema),
	configure: func(c *call, impl list.ListResource, _ string) {
		consult(c, impl, list.ListResourceWithConfigure.Configure, resource.ConfigureRequest{ProviderData: c.setup.ListResourceData})
	},
}

var stateStores = &kind[statestore.StateStore]{
	title:     "State Store Type",
	unnamed:   "State Store Type Missing",
	duplicate: "Duplicate State Store Type Defined",
	factories: offered(provider.ProviderWithStateStores.StateStores),
	metadata:  nameBy(statestore.StateStore.Metadata),
	checks:    schemacheck.StateStore,
	schema:    schemaBy(statestore.StateStore.Schema),
	configure: func(c *call, impl statestore.StateStore, name string) {
		consult(c, impl, statestore.StateStoreWithConfigure.Configure, statestore.ConfigureRequest{StateStoreData: c.store(name).data})
	},
}

var functions = &kind[function.Function]{
	title:     "Function",
	unnamed:   "Function Name Missing",
	duplicate: "Duplicate Function Name Defined",
	factories: offered(provider.ProviderWithFunctions.Functions),
	metadata: func(ctx context.Context, impl function.Function, _ string) resource.MetadataResponse {
		return resource.MetadataResponse{TypeName: ask(ctx, function.Function.Metadata, impl, function.MetadataRequest{}).Name}
	},
}

// offered lists the factories, if the provider has the method.
func offered[P, T any](method func(P, context.Context) []func() T) func(context.Context, provider.Provider) []func() T {
	return func(ctx context.Context, p provider.Provider) []func() T {
		if p, ok := p.(P); ok {
			return method(p, ctx)
		}
		return nil
	}
}

func resourceMetadata[T any](
	method func(T, context.Context, resource.MetadataRequest, *resource.MetadataResponse),
) func(context.Context, T, string) resource.MetadataResponse {
	return func(ctx context.Context, impl T, providerName string) resource.MetadataResponse {
		return ask(ctx, method, impl, resource.MetadataRequest{ProviderTypeName: providerName})
	}
}

type named = struct{ TypeName string }

func nameBy[T any, Req ~struct{ ProviderTypeName string }, Resp ~named](
	method func(T, context.Context, Req, *Resp),
) func(context.Context, T, string) resource.MetadataResponse {
	return func(ctx context.Context, impl T, providerName string) resource.MetadataResponse {
		return resource.MetadataResponse{TypeName: named(ask(ctx, method, impl, Req{ProviderTypeName: providerName})).TypeName}
	}
}

func schemaBy[T any, Req ~struct{}, Resp ~declared](method func(T, context.Context, Req, *Resp)) func(context.Context, T) declared {
	return func(ctx context.Context, impl T) declared { return declared(ask(ctx, method, impl, Req{})) }
}
