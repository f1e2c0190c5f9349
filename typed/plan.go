package typed

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/schema/planmodifier"
)

func (r *managed[M, C]) ValidateConfig(ctx context.Context, req resource.ValidateConfigRequest, resp *resource.ValidateConfigResponse) {
	validateConfig(ctx, r.define().model, blank[M](), req.Config.Raw, r.about(validating, req.Config.Raw, &resp.Diagnostics))
}

// validateConfig calls the ValidateConfig of target, an empty model, if it has one.
func validateConfig(ctx context.Context, m *model, target any, config tftypes.Value, report reporter) {
	v, ok := target.(configValidator)
	if !ok {
		return
	}
	config, err := withDefaults(ctx, m.schema, config)
	// What the model cannot hold is either invalid, which the server reports, or unknown, and then
	// Terraform validates again when it is known.
	if report.check(ctx, err) && !hidesUnknown(m.goType, config) && !m.decode(ctx, config, target).HasError() {
		ctx, cancel := deadline(ctx, defaultTimeout)
		defer cancel()
		report.check(ctx, v.ValidateConfig(ctx))
	}
}

// hidesUnknown reports whether v has an unknown at a place where the Go type t has none. Within a
// typed collection that is no error: a types.ListOf[int64] shows such an element as 0.
func hidesUnknown(t reflect.Type, v tftypes.Value) bool {
	switch {
	case v.IsFullyKnown():
		return false
	case !v.IsKnown():
		return !isValueType(t)
	case contentsType(t) != nil:
		return hidesUnknown(contentsType(t), v)
	case isValueType(t):
		return false
	}
	inElement := func(element tftypes.Value) bool { return hidesUnknown(t.Elem(), element) }
	switch t.Kind() {
	case reflect.Pointer:
		return inElement(v)
	case reflect.Slice:
		var elements []tftypes.Value
		return v.As(&elements) != nil || slices.ContainsFunc(elements, inElement)
	case reflect.Map:
		return slices.ContainsFunc(slices.Collect(maps.Values(attributesOf(v))), inElement)
	case reflect.Struct:
		return slices.ContainsFunc(fieldsOf(t), func(f field) bool { return f.isMember() && hidesUnknown(f.Type, attributesOf(v)[f.name]) })
	default:
		return true
	}
}

func (r *managed[M, C]) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsNull() {
		return
	}
	immutable := !has[updater[M, C], M]() && !req.State.Raw.IsNull()
	if immutable {
		r.define().keepComputed(ctx, req, resp)
		req.Plan = resp.Plan
	}
	if has[planModifier[M, C], M]() {
		r.modifyPlan(ctx, req, resp)
	}
	if immutable {
		req.Plan = resp.Plan
		edits, diags := r.define().edits(ctx, req)
		resp.RequiresReplace.Append(edits...)
		resp.Diagnostics.Append(diags...)
	}
}

// modifyPlan calls the model's ModifyPlan.
func (r *managed[M, C]) modifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	report := r.about(planning, req.Plan.Raw, &resp.Diagnostics)
	if !r.connected {
		report.check(ctx, Warning(fmt.Errorf("its plan may be incomplete, as %w", errNoClient)))
		return
	}
	m, ok := r.load(ctx, req.Plan.Raw, req.Private, &resp.Diagnostics)
	var prior M
	if ok && !req.State.Raw.IsNull() {
		prior, ok = r.load(ctx, req.State.Raw, req.Private, &resp.Diagnostics)
	}
	if !ok {
		return
	}

	ctx, cancel := deadline(ctx, defaultTimeout)
	defer cancel()
	modifier, _ := any(m).(planModifier[M, C])
	replace, err := modifier.ModifyPlan(ctx, r.client, prior)
	if report.check(ctx, err) {
		plan, diags := r.define().encode(ctx, m, req.Plan.Raw)
		resp.Plan.Raw, resp.RequiresReplace = plan, replace
		resp.Diagnostics.Append(diags...)
	}
}

// keepComputed plans the prior computed values of a model without Update, if the API sees no edit,
// as when only a timeout changes. Read may not be able to tell them again, as with the secret of a
// token. While the configuration has unknowns, this waits for the plan that the apply makes.
func (d *definition) keepComputed(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if req.Plan.Raw.IsFullyKnown() || !req.Config.Raw.IsFullyKnown() {
		return
	}
	edits, diags := d.edits(ctx, req)
	if resp.Diagnostics.Append(diags...); len(edits) == 0 {
		resp.Plan.Raw = withPriorForUnknown(req.Plan.Raw, req.State.Raw)
	}
}

// edits returns the root attributes and blocks whose change the API would have to be told of.
func (d *definition) edits(ctx context.Context, req resource.ModifyPlanRequest) (roots path.Paths, diags diag.Diagnostics) {
	changed, diags := req.ChangedPaths(ctx)
	for _, p := range changed {
		name, _ := p.Steps()[0].(path.PathStepAttributeName)
		if !d.isTimeouts(string(name)) && !d.sparedAfterImport(ctx, p) {
			roots.Append(path.Root(string(name)))
		}
	}
	return roots, diags
}

// sparedAfterImport reports whether p lies in an attribute with RequiresReplaceUnlessImported.
// That modifier asks for the replacement itself, but not for a value that an import has missed.
func (d *definition) sparedAfterImport(ctx context.Context, p path.Path) bool {
	wanted := reflect.TypeOf(planmodifier.RequiresReplaceUnlessImported())
	for ; len(p.Steps()) > 0; p = p.ParentPath() {
		a, _ := d.schema.AttributeAtPath(ctx, p) // nil at a block or an element
		if modifiers := hookField(a, "PlanModifiers"); modifiers.IsValid() {
			for _, modifier := range modifiers.Seq2() {
				if reflect.TypeOf(modifier.Interface()) == wanted {
					return true
				}
			}
		}
	}
	return false
}

// requireNullAfterImport refuses a field with RequiresReplaceUnlessImported that cannot stay null.
// The import would store a zero as if the API had returned it, and the next apply would replace the object.
func (d *definition) requireNullAfterImport() {
	check := func(f field, spared bool) {
		isNilable := slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, f.Type.Kind())
		if spared && !isNilable && !isValueType(f.Type) {
			d.add(f.label, "must stay null after an import, which its type %s cannot. Use a value type such as types.String, or a pointer.", f.Type)
		}
	}
	for _, member := range d.members {
		check(member, d.sparedAfterImport(context.Background(), path.Root(member.name)))
		for _, nested := range nestedFields(member.Type) {
			check(nested, nested.is("replaceunlessimported"))
		}
	}
}

// requireUnknowable refuses a field that could not show ModifyPlan an unknown value. To show it a
// zero instead would let it decide on a guess, and to skip it would miss a replacement.
func (m *model) requireUnknowable(f *faults) {
	ctx := context.Background()
	for _, member := range m.members {
		if a := m.schema.Attributes[member.name]; a != nil && (a.IsWriteOnly() || !a.IsRequired() && !a.IsOptional()) {
			continue
		}
		one := m.alone(member, tftypes.Value{})
		rawType := attributesOf(objectOf(ctx, one.Schema, nil))[member.name].Type()
		one.Raw = objectOf(ctx, one.Schema, map[string]tftypes.Value{member.name: tftypes.NewValue(rawType, tftypes.UnknownValue)})
		if one.GetAttribute(ctx, path.Root(member.name), reflect.New(member.Type).Interface()).HasError() {
			f.add(member.label, "may be unknown in ModifyPlan, which its type %s cannot hold. "+
				"Use a value type such as types.String, or a typed collection such as types.ListOf.", member.Type)
		}
	}
}
