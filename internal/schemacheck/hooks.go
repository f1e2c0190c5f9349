package schemacheck

import (
	"slices"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/compile"
	"github.com/isoform-tf/isoform/internal/fwschema"
	"github.com/isoform-tf/isoform/types/basetypes"
)

// hooks checks the validators and plan modifiers of an attribute, block or nested object.
func (c *checker) hooks(declaration any) {
	const hasNil = "has a nil in its %s, so each use of it fails. Remove the nil."
	if slices.Contains(compile.ValidatorsOf(declaration), nil) {
		c.report(false, badImplementation, hasNil, "Validators")
	}
	modifiers := compile.ModifiersOf(declaration)
	if slices.Contains(modifiers, nil) {
		c.report(false, badImplementation, hasNil, "PlanModifiers")
	}
	c.modifiers(declaration, modifiers)
}

func (c *checker) defaultValue(a fwschema.Attribute, isComputed bool) {
	d := compile.DefaultOf(a)
	if d == nil {
		return
	}
	if !c.tooDeep { // or its type has no end
		c.defaultType(d, a.GetType())
	}
	if c.kind.lacks(planning) {
		c.unusable(c.kind == Identity, "Default")
	} else if !isComputed {
		c.refuse(defaultNotPlanned, "has a Default, but Terraform lets a provider choose only a computed value. Set Computed.")
	}
}

// defaultType checks what is inside a default, where the compiler cannot.
func (c *checker) defaultType(d compile.DeclaredDefault, want attr.Type) {
	switch want.(type) {
	case basetypes.ListTypable, basetypes.SetTypable, basetypes.MapTypable, basetypes.ObjectTypable:
	default:
		return
	}
	value, diags := d.Value(c.ctx, c.path())
	for _, fault := range diags {
		c.report(fault.Severity() == diag.SeverityError, fault.Summary(), "has a Default that reports: %s", fault.Detail())
	}
	got := value.Type(c.ctx)
	if diags.HasError() || flawsOf(want, false) != 0 || want.Equal(got) {
		return
	}
	if flawsOf(got, false) != 0 || !got.TerraformType(c.ctx).UsableAs(want.TerraformType(c.ctx)) {
		c.report(isBuiltIn(want), badImplementation, "has the type %s, but its Default has the type %s. Build the default with the attribute's type.", want, got)
	}
}

// isBuiltIn is false for a custom type, which may convert what it is given.
func isBuiltIn(t attr.Type) bool {
	switch t.(type) {
	case basetypes.ListType, basetypes.SetType, basetypes.MapType, basetypes.ObjectType:
		return true
	}
	return false
}
