package derive

import (
	"reflect"
	"strings"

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
	if t.Options&(Stable|Replace) == 0 {
		return
	}
	own := d.field("PlanModifiers")
	if !own.CanSet() {
		lacks("stable or replace")
		return
	}
	// Stable goes first: RequiresReplace takes an unknown value for a change.
	all := reflect.Zero(own.Type())
	if t.Has(Stable) {
		all = reflect.Append(all, reflect.ValueOf(planmodifier.UseStateForUnknown()))
	}
	all = reflect.AppendSlice(all, own)
	if t.Has(Replace) {
		all = reflect.Append(all, reflect.ValueOf(planmodifier.RequiresReplace()))
	}
	own.Set(all)
}
