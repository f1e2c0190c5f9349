// Package validate checks a configuration against its schema.
//
// [Config] visits each value from the top down. It checks the value's type and rule, then
// whether it may be set or null, then runs its validators, and last looks inside it. A step
// that finds an error ends the visit, so that one mistake gives one message. If name is
// required and is the Key:
//
//	rules = [{ name = "a" }, { name = "a" }]   Duplicate Key at rules
//	rules = [{ name = null }]                  Missing Configuration for Required Attribute at rules[0].name
package validate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/isoform-tf/isoform/attr"
	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/internal/bind"
	"github.com/isoform-tf/isoform/internal/equality"
	"github.com/isoform-tf/isoform/internal/tfvalue"
	"github.com/isoform-tf/isoform/internal/tree"
	"github.com/isoform-tf/isoform/schema/validator"
	"github.com/isoform-tf/isoform/semantic"
	"github.com/isoform-tf/isoform/tfsdk"
)

// Config reports the faults of config, repeats included. What was found before a
// validator panics is still reported.
func Config(ctx context.Context, root *tree.Node, config tfsdk.Config, client validator.ValidateSchemaClientCapabilities, report func(...diag.Diagnostic)) {
	w := walker{ctx: ctx, config: config, client: client}
	defer func() { report(w.diags...) }()
	if config.Raw.IsKnown() {
		w.fields(root, config.Raw)
	}
	if root.Deprecation != "" {
		w.report(diag.NewWarningDiagnostic("Deprecated", root.Deprecation))
	}
}

type walker struct {
	ctx    context.Context
	config tfsdk.Config
	client validator.ValidateSchemaClientCapabilities
	trail  tfvalue.Trail
	diags  diag.Diagnostics
	errors int
}

func (w *walker) report(diags ...diag.Diagnostic) {
	w.diags = append(w.diags, diags...)
	w.errors += diag.Diagnostics(diags).ErrorsCount()
}

func (w *walker) fail(title, fault string) {
	p := w.trail.Path(w.ctx)
	w.report(diag.NewAttributeErrorDiagnostic(p, title, tfvalue.Place(p)+" "+fault))
}

// visit checks one value. Each stage runs only if the value is fit for it.
func (w *walker) visit(step tfvalue.Step, n *tree.Node, v tftypes.Value) {
	w.trail.Push(step)
	defer w.trail.Pop()
	before := w.errors

	if !n.Is(tree.Nested) && n.Has(tree.Checked) {
		w.children(n, v)
	}
	var value attr.Value
	if w.errors == before && n.Is(tree.Checked|tree.Validators) {
		value = w.convert(n, v)
	}
	if w.errors > before {
		return
	}

	w.presence(n, v)
	w.mapKeys(n, v)
	if n.Is(tree.Validators) {
		w.report(n.Hooks.Validate(w.ctx, tree.Validation{
			Path: w.trail.Path(w.ctx), Config: w.config, ConfigValue: value, WriteOnlyAllowed: w.client.WriteOnlyAttributesAllowed,
		})...)
	}
	// An element's own validators do not keep its attributes from being checked.
	if n.Is(tree.Nested) && (w.errors == before || !n.Is(tree.Attribute|tree.Block)) {
		w.children(n, v)
		w.keys(n, v)
	}

	if n.Deprecation != "" && tfvalue.Present(v) {
		title := "Attribute Deprecated"
		if n.Is(tree.Block) {
			title = "Block Deprecated"
		}
		w.report(diag.NewAttributeWarningDiagnostic(w.trail.Path(w.ctx), title, n.Deprecation))
	}
}

// convert runs the checks of the node's type and rule.
func (w *walker) convert(n *tree.Node, v tftypes.Value) attr.Value {
	value, diags := bind.Value(w.ctx, n.Type, v, &w.trail)
	if value == nil {
		// A value that its type cannot hold has one title, whichever check explains it.
		if _, err := n.Type.ValueFromTerraform(w.ctx, v); err != nil && diags.HasError() {
			diags = diag.Diagnostics{diag.NewAttributeErrorDiagnostic(w.trail.Path(w.ctx), "Configuration Read Error", diags.Errors()[0].Detail())}
		}
	}
	w.report(diags...)
	if rule, ok := n.Rule.(semantic.Validator); ok && value != nil && tfvalue.Present(v) {
		if err := rule.Validate(tfvalue.Text(v)); err != nil {
			w.report(bind.RuleError(w.trail.Path(w.ctx), err))
		}
	}
	return value
}

func (w *walker) presence(n *tree.Node, v tftypes.Value) {
	switch {
	case v.IsNull():
		if n.Is(tree.Required) {
			w.fail("Missing Configuration for Required Attribute", "is required. Give it a value that is not null.")
		}
	case n.Is(tree.Computed) && !n.Is(tree.Optional):
		w.fail("Invalid Configuration for Read-Only Attribute", "is decided by the provider. Remove it from the configuration.")
	case n.Is(tree.WriteOnly) && !w.client.WriteOnlyAttributesAllowed:
		w.fail("WriteOnly Attribute Not Allowed", "is write-only, which this client does not support. Remove it, or use Terraform or OpenTofu 1.11 or later.")
	}
}

func (w *walker) children(n *tree.Node, v tftypes.Value) {
	switch {
	case n.Kind == tfvalue.Object:
		// An absent single block is entered, so that its required attributes make it required.
		checkedWhenAbsent := n.Is(tree.Block) && !n.Is(tree.Optional)
		if tfvalue.Present(v) || v.IsNull() && checkedWhenAbsent {
			w.fields(n, v)
		}
	case n.Kind == tfvalue.Map:
		entries := tfvalue.Fields(v)
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			w.visit(tfvalue.Key(key), n.Elem, entries[key])
		}
	case n.Kind.IsSequence():
		items := tfvalue.Items(v)
		for i, item := range items {
			w.visit(n.Step(items, i), n.Item(i), item)
		}
	}
}

func (w *walker) fields(n *tree.Node, v tftypes.Value) {
	values := tfvalue.Fields(v)
	for f := range n.AttributesThenBlocks() {
		w.visit(tfvalue.Name(f.Name), f, f.In(values))
	}
}

// mapKeys refuses a key that its rule does, and two that mean the same, of which the API would keep one.
func (w *walker) mapKeys(n *tree.Node, v tftypes.Value) {
	if n.MapKey == nil {
		return
	}
	show := func(key string) string {
		if n.Is(tree.Secret) {
			return tree.Hidden
		}
		return strconv.Quote(key)
	}
	entries := tfvalue.Fields(v)
	if rule, ok := n.MapKey.Rule.(semantic.Validator); ok {
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if err := rule.Validate(key); err != nil {
				w.fail("Invalid Attribute Value", fmt.Sprintf("has the invalid key %s: %v.", show(key), err))
			}
		}
	}
	for _, key := range equality.Duplicate(w.ctx).RepeatedMapKeys(n, entries) {
		w.fail("Duplicate Key", fmt.Sprintf("has another key that means the same as %s. Remove one of them.", show(key)))
	}
}

func (w *walker) keys(n *tree.Node, v tftypes.Value) {
	if !n.HasKey() {
		return
	}
	items := w.withDefaultKeys(n, tfvalue.Items(v))
	for _, i := range equality.Duplicate(w.ctx).RepeatedKeys(n.Elem, items) {
		var key []string
		for _, f := range n.Elem.Key {
			key = append(key, f.Name+" = "+f.Format(tfvalue.Fields(items[i])[f.Name]))
		}
		w.fail("Duplicate Key", fmt.Sprintf("has more than one element with %s. Give each element a key of its own.", strings.Join(key, ", ")))
	}
}

// withDefaultKeys fills in the keys that elements leave to a default. A default
// that fails is for the plan to report.
func (w *walker) withDefaultKeys(n *tree.Node, items []tftypes.Value) []tftypes.Value {
	filled := slices.Clone(items)
	for _, f := range n.Elem.Key {
		for i, item := range filled {
			fields := tfvalue.Fields(item)
			if !f.Is(tree.Default) || fields == nil || !fields[f.Name].IsNull() {
				continue
			}
			at := n.Step(items, i).From(w.ctx, w.trail.Path(w.ctx)).AtName(f.Name)
			if v, diags := f.Hooks.Default(w.ctx, at); !diags.HasError() {
				fields = maps.Clone(fields)
				fields[f.Name] = v
				filled[i] = tree.Rebuild(n.Elem, fields)
			}
		}
	}
	return filled
}
