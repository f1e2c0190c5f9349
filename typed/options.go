package typed

import (
	"github.com/isoform-tf/isoform/action"
	"github.com/isoform-tf/isoform/datasource"
	"github.com/isoform-tf/isoform/ephemeral"
	"github.com/isoform-tf/isoform/function"
	"github.com/isoform-tf/isoform/list"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/statestore"
)

// Option is an argument of [Provider]: something that the provider offers, or a fact about it.
type Option interface{ addTo(*offer) }

// offer is what the options add up to.
type offer struct {
	version           string
	plainDescriptions bool
	// factories holds a func() T for each kind T of thing that a provider can offer.
	factories []any
}

// factoriesOf returns the factories of one kind.
func factoriesOf[T any](o *offer) (found []func() T) {
	for _, f := range o.factories {
		if f, ok := f.(func() T); ok {
			found = append(found, func() T {
				instance := f()
				if ours, ok := any(instance).(interface{ describeRules() }); ok && !o.plainDescriptions {
					ours.describeRules()
				}
				return instance
			})
		}
	}
	return found
}

type optionFunc func(*offer)

func (f optionFunc) addTo(o *offer) { f(o) }

// Factory makes a resource, a data source or a list for each request. It is an [Option], and as a
// func() T it also goes in the lists that a classic provider returns.
type Factory[T any] func() T

func (f Factory[T]) addTo(o *offer) { o.factories = append(o.factories, (func() T)(f)) }

// Classic offers something that is written without this package, by the factory that a classic
// provider would list. Its ProviderData is the client, or nil while a setting is unknown.
func Classic[F interface {
	func() resource.Resource | func() datasource.DataSource | func() list.ListResource |
		func() function.Function | func() ephemeral.EphemeralResource | func() action.Action | func() statestore.StateStore
}](factory F) Option {
	return optionFunc(func(o *offer) { o.factories = append(o.factories, factory) })
}

// Version gives the provider's release, such as "1.2.0".
func Version(version string) Option {
	return optionFunc(func(o *offer) { o.version = version })
}

// PlainDescriptions sends descriptions as they are written. Otherwise each gains a sentence for
// its default, its validators, replacement, its equality rule and its environment variable.
func PlainDescriptions() Option {
	return optionFunc(func(o *offer) { o.plainDescriptions = true })
}
