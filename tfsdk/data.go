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
	"errors"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/types/basetypes"
)

//go:generate go run ../internal/cmd/gentfsdk

// Schema is what the data needs of its schema. A schema.Schema is one.
// Its methods are:
//
//	Type() attr.Type
//	GetAttributes() map[string]schema.Attribute
//	GetBlocks() map[string]schema.Block
//	GetVersion() int64
//	GetDescription() string
//	GetMarkdownDescription() string
//	GetDeprecationMessage() string
//	AttributeAtPath(context.Context, path.Path) (schema.Attribute, diag.Diagnostics)
//	AttributeAtTerraformPath(context.Context, *tftypes.AttributePath) (schema.Attribute, error)
//	TypeAtPath(context.Context, path.Path) (attr.Type, diag.Diagnostics)
//	TypeAtTerraformPath(context.Context, *tftypes.AttributePath) (attr.Type, error)
//	ApplyTerraform5AttributePathStep(tftypes.AttributePathStep) (any, error)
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
	if _, dynamic := typ.(basetypes.DynamicTypable); dynamic {
		parent, _ := d.schema.TypeAtPath(ctx, p.ParentPath())
		if _, within := parent.(basetypes.DynamicTypable); within {
			return nil, d.fault(p, action, p.String()+" lies within a dynamic value, which the schema does not describe. Use that value as a whole.")
		}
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
	return bind.Decode(ctx, typ, raw, target, bind.Options{At: p, Validate: !p.Equal(path.Empty())})
}

func (d data) setAll(ctx context.Context, source any) diag.Diagnostics {
	switch {
	case source != nil:
		return d.set(ctx, path.Empty(), source)
	case d.title == "State":
		return diag.Diagnostics{diag.NewErrorDiagnostic("State Read Error", "Set was given nil. Pass a model; to remove the resource, call RemoveResource.")}
	}
	return diag.Diagnostics{diag.NewAttributeErrorDiagnostic(path.Empty(), bind.ConversionError, "Set was given nil. Pass a model.")}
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
		updated, err := replace(ctx, d.raw.Type(), *d.raw, steps, value)
		if err != nil { // Raw may have no type, or a concrete one where the schema's is dynamic
			updated, err = replace(ctx, d.schema.Type().TerraformType(ctx), *d.raw, steps, value)
		}
		if gap := (gapError{}); errors.As(err, &gap) {
			list := p
			for range gap.below {
				list = list.ParentPath()
			}
			return append(diags, diag.NewAttributeErrorDiagnostic(list, bind.ConversionError, p.String()+" cannot be set: "+err.Error()+"."))
		} else if err != nil {
			return append(diags, d.fault(p, "Write", p.String()+" cannot be set: "+err.Error()+".")...)
		}
		value = updated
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
