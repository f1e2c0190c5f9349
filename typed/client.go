package typed

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/isoform-tf/isoform/diag"
)

var errNoClient = errors.New("the provider has no client, most likely because one of its settings is not known until apply. " +
	"Apply what that setting depends on first, with -target if need be")

// connection holds the provider's client for one request.
type connection[C any] struct {
	// name is that of the resource, data source or list.
	name   *typeName
	client C
	// connected is false during validation, and while a setting is unknown.
	connected bool
}

// connect takes what the provider's Configure has left.
func (c *connection[C]) connect(data any, diags *diag.Diagnostics) {
	if isNil(data) {
		return
	}
	if c.client, c.connected = data.(C); !c.connected {
		diags.Append(c.checkClient(reflect.TypeOf(data))...)
	}
}

// clientUser is a typed resource, data source or list.
type clientUser interface {
	checkClient(given reflect.Type) diag.Diagnostics
}

func (c *connection[C]) checkClient(given reflect.Type) (diags diag.Diagnostics) {
	wanted := reflect.TypeFor[C]()
	fits := given == wanted || wanted.Kind() == reflect.Interface && given.Implements(wanted)
	// What an interface holds is only known once the provider has connected.
	if !fits && given.Kind() != reflect.Interface {
		diags.AddError("Wrong Client Type", fmt.Sprintf("The methods of %q take a %s, but the provider's client is a %s. Use the same type in both.", c.name.short, wanted, given))
	}
	return diags
}

func isNil(client any) bool {
	v := reflect.ValueOf(client)
	return !v.IsValid() || (v.Kind() == reflect.Pointer || v.Kind() == reflect.Func) && v.IsNil()
}
