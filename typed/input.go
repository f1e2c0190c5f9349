package typed

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/schema"
)

// An input is a model that is only configured, and never stored: the settings of a provider, or
// the filter of a list. Terraform has no defaults there, so this package applies them.

// inputModelOf returns nil if T has faults.
func inputModelOf[T any](f *faults) *model {
	if t := reflect.TypeFor[T](); t.Kind() != reflect.Struct {
		f.add(t.String(), "is not a struct. Take the settings or the filter by value; struct{} stands for none.")
		return nil
	}
	m := modelOf[T](f)
	if m != nil {
		m.checkMethods(f, methodOf[configValidator]())
	}
	return m
}

// withoutDefaults returns the schema of an input as Terraform is to see it. If describe is set,
// the descriptions tell the defaults.
func withoutDefaults(ctx context.Context, s schema.Schema, describe bool) schema.Schema {
	if describe {
		s = withDefaultsDescribed(ctx, s)
	}
	return edited(s, func(root draft) {
		root.eachAttribute(false, func(a schema.Attribute, d draft, _ bool) {
			if hookField(a, "Default").IsValid() {
				d.clear("Default")
				d.makeOptional()
			}
		})
	})
}

// readInput copies a configuration, with its defaults, into the struct that target points to.
func readInput(ctx context.Context, m *model, config tftypes.Value, target any, report reporter) (ok bool) {
	config, err := withDefaults(ctx, m.schema, config)
	if !report.check(ctx, err) {
		return false
	}
	if report.diags.Append(m.decode(ctx, config, target)...); report.diags.HasError() {
		return false
	}
	v, validates := target.(configValidator)
	return !validates || report.check(ctx, v.ValidateConfig(ctx))
}
