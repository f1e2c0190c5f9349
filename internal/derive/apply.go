package derive

import (
	"reflect"
	"strings"

	"github.com/isoform-tf/isoform/path"
	"github.com/isoform-tf/isoform/schema/planmodifier"
)

// Apply adds to d all that the tags say but the default, which needs d's final type.
func (t Tags) Apply(d Decl, label string, faults *Faults) {
	lacks := func(option string) {
		faults.Add(label, "is tagged %s, which does not apply to a %s. Drop it, or change the field's type.", strings.ToLower(option), d)
	}
	if _, isBlock := d.Block(); isBlock && !d.field("Optional").IsValid() {
		t.Options &^= Optional // as every list or set block is
	} else if !isBlock && t.Has(Block) {
		faults.Add(label, "is tagged block, but is a %s. A block is a struct, or a list or set of structs; for any other, call ReplaceBlock in Annotate.", d)
	}
	for i, name := range optionNames {
		if option := Options(1 << i); option < Stable && t.Has(option) && !d.Set(name, true) {
			lacks(name)
		}
	}
	if t.Doc != "" && !d.Set("Description", t.Doc) {
		lacks("doc")
	}
	if t.Deprecated != "" && !d.Set("DeprecationMessage", t.Deprecated) {
		lacks("deprecated")
	}
	if t.SemanticKeys != nil && !d.Set("SemanticKeys", t.SemanticKeys) {
		lacks("semantickeys")
	}
	if t.ServerKeys != nil && !d.Set("ServerKeys", t.ServerKeys) {
		lacks("serverkeys")
	}
	if first, last := t.modifiers(); len(first)+len(last) > 0 && !d.surroundModifiers(first, last) {
		lacks("stable or replace")
	}
}

// modifiers returns those that go before the declaration's own, and those that go after.
// Stable goes first because RequiresReplace takes an unknown value for a change.
func (t Tags) modifiers() (first, last []planmodifier.AnyKind) {
	if t.Has(Stable) {
		first = append(first, planmodifier.UseStateForUnknown())
	}
	if len(t.StableUnless) > 0 {
		siblings := make([]path.Expression, len(t.StableUnless))
		for i, name := range t.StableUnless {
			siblings[i] = path.MatchRelative().AtParent().AtName(name)
		}
		first = append(first, planmodifier.UseStateUnlessChanged(siblings...))
	}
	if t.Has(Replace) {
		last = append(last, planmodifier.RequiresReplace())
	}
	if t.Has(ReplaceUnlessImported) {
		last = append(last, planmodifier.RequiresReplaceUnlessImported())
	}
	return first, last
}

// surroundModifiers reports whether d has a field for plan modifiers.
func (d Decl) surroundModifiers(first, last []planmodifier.AnyKind) bool {
	own := d.field("PlanModifiers")
	if !own.CanSet() {
		return false
	}
	all := reflect.Zero(own.Type())
	for _, m := range first {
		all = reflect.Append(all, reflect.ValueOf(m))
	}
	all = reflect.AppendSlice(all, own)
	for _, m := range last {
		all = reflect.Append(all, reflect.ValueOf(m))
	}
	own.Set(all)
	return true
}
