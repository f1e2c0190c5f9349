// Package tfsdk holds the data that Terraform and a provider exchange: [Config],
// [Plan], [State] and their kin. Get copies it into a struct, and Set copies a
// struct back.
//
// # Models
//
// A model has one exported field for each attribute and block, tagged
// `tfsdk:"name"`; `tfsdk:"-"` leaves a field out, and embedded structs are
// flattened. A field is a value type such as types.String, a typed collection such
// as types.ListOf[T], or a plain Go type. Of the plain types, pointers, slices and
// maps hold null as nil, and none can hold unknown.
package tfsdk

import (
	"context"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
)

//go:generate go run ../internal/cmd/gentfsdk

// Schema is what the data needs of its schema. A schema.Schema is one.
type Schema = fwschema.Schema

// data implements Config, Plan, State and the rest.
type data struct {
	raw    *tftypes.Value
	schema Schema
	title  string // begins the titles of diagnostics
}

func (d data) fault(p path.Path, action, detail string) diag.Diagnostics {
	return diag.Diagnostics{diag.NewAttributeErrorDiagnostic(p, d.title+" "+action+" Error", detail)}
}

const noSchema = "The data has no schema. Use the one in the request, or set the Schema field."

// typeAt reports a path that the schema lacks as a fault of the given action.
func (d data) typeAt(ctx context.Context, p path.Path, action string) (attr.Type, diag.Diagnostics) {
	if d.schema == nil {
		return nil, d.fault(p, action, noSchema)
	}
	typ, diags := d.schema.TypeAtPath(ctx, p)
	for _, cause := range diags.Errors() {
		return nil, d.fault(p, action, cause.Detail())
	}
	return typ, nil
}

func (d data) get(ctx context.Context, p path.Path, target any) diag.Diagnostics {
	typ, diags := d.typeAt(ctx, p, "Read")
	if diags != nil {
		return diags
	}
	raw, ok := tfvalue.At(ctx, *d.raw, p)
	if !ok {
		raw = tfvalue.Null(typ.TerraformType(ctx))
	}
	return bind.Decode(ctx, typ, raw, target, bind.Options{At: p})
}

func (d data) setAll(ctx context.Context, source any) diag.Diagnostics {
	if source == nil {
		return d.fault(path.Empty(), "Write", "Set was given nil. Pass a model; to remove a resource, call State.RemoveResource.")
	}
	return d.set(ctx, path.Empty(), source)
}

func (d data) set(ctx context.Context, p path.Path, source any) diag.Diagnostics {
	typ, diags := d.typeAt(ctx, p, "Write")
	if diags != nil {
		return diags
	}
	value, diags := bind.Encode(ctx, typ, source, p)
	if value.Type() == nil {
		return diags
	}
	if steps := p.Steps(); len(steps) > 0 {
		rootType := d.raw.Type()
		if tfvalue.KindOf(rootType) != tfvalue.Object {
			rootType = d.schema.Type().TerraformType(ctx)
		}
		var err error
		if value, err = replace(ctx, rootType, *d.raw, steps, value); err != nil {
			return append(diags, d.fault(p, "Write", p.String()+" cannot be set: "+err.Error()+".")...)
		}
	}
	*d.raw = value
	return diags
}

// RemoveResource makes the state null. In Read, that tells Terraform that the
// object no longer exists.
func (s *State) RemoveResource(ctx context.Context) {
	typ := s.Raw.Type()
	if s.Schema != nil {
		typ = s.Schema.Type().TerraformType(ctx)
	}
	s.Raw = tfvalue.Null(typ)
}
