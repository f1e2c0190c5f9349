package providertest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/addr"
	"github.com/isoform-tf/isoform/providertest/internal/engine"
	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/rules"
)

// Action is what a plan does to a resource.
type Action int

const (
	// NoOp leaves the resource as it is. For a data source it means that the plan has read it.
	NoOp = Action(engine.NoOp)
	// Create makes a resource that does not exist.
	Create = Action(engine.Create)
	// Update changes a resource in place.
	Update = Action(engine.Update)
	// Replace deletes a resource and creates it again.
	Replace = Action(engine.Replace)
	// Delete removes a resource.
	Delete = Action(engine.Delete)
	// Read reads a data source during the apply, because it depends on something that will change.
	Read = Action(engine.Read)
	// Forget drops a resource from the state without deleting it, as a removed block may ask.
	Forget = Action(engine.Forget)
)

var actionNames = map[Action]string{NoOp: "no-op", Create: "create", Update: "update", Replace: "replace", Delete: "delete", Read: "read", Forget: "forget"}

// String returns the action in lower case, such as "no-op" or "replace".
func (a Action) String() string {
	if name, ok := actionNames[a]; ok {
		return name
	}
	return fmt.Sprintf("Action(%d)", int(a))
}

// Plan is what an apply would do. Its methods fail the test for an address that is not in it.
type Plan struct {
	t    T
	plan *engine.Plan // nil if planning failed
}

// Action returns what the plan does to the resource at an address such as quota_limit.a or quota_limit.b["x"].
func (p *Plan) Action(address string) Action {
	p.t.Helper()
	change, _ := p.change(address)
	return Action(change.Action)
}

// Before returns the resource as it is after the refresh. It is null for a creation.
func (p *Plan) Before(address string) Value {
	p.t.Helper()
	if change, ok := p.change(address); ok {
		return Value{p.t, address, change.Before.Marked()}
	}
	return missing(p.t, address)
}

// After returns the planned resource, which may hold unknown values. It is null for a deletion.
func (p *Plan) After(address string) Value {
	p.t.Helper()
	if change, ok := p.change(address); ok {
		return Value{p.t, address, change.After.Marked()}
	}
	return missing(p.t, address)
}

// ReplacedBy returns the sorted paths of the attributes that force the resource to be replaced.
func (p *Plan) ReplacedBy(address string) []string {
	p.t.Helper()
	change, _ := p.change(address)
	var paths []string
	for _, path := range change.Forcing {
		paths = append(paths, render.Path(render.Visible(path, change.Before.Marked(), change.After.Marked())))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Addresses returns the sorted addresses of all that the plan covers, changed or not.
func (p *Plan) Addresses() []string { return names(p.instances()) }

// Empty reports whether the plan changes, imports and moves no resource, and changes no output.
func (p *Plan) Empty() bool { return len(p.lines()) == 0 }

// String shows the changes by attribute path, with sensitive values hidden.
func (p *Plan) String() string {
	if p.plan == nil {
		return "Planning failed."
	}
	if lines := p.lines(); len(lines) > 0 {
		return strings.Join(lines, "\n")
	}
	return "No changes."
}

func (p *Plan) instances() []addr.Instance {
	if p.plan == nil {
		return nil
	}
	return slices.SortedFunc(maps.Keys(p.plan.Changes), addr.Compare)
}

func (p *Plan) change(address string) (engine.Change, bool) {
	p.t.Helper()
	in, err := find(address, p.instances(), "plan")
	if err != nil {
		p.t.Fatalf("%v", err)
		return engine.Change{}, false
	}
	return p.plan.Changes[in], true
}

func (p *Plan) lines() []string {
	if p.plan == nil {
		return nil
	}
	var lines []string
	for _, address := range p.instances() {
		change, notes := p.plan.Changes[address], p.notes(address)
		if change.Action == engine.NoOp && notes == "" {
			continue
		}
		lines = append(lines, address.String()+": "+Action(change.Action).String()+notes)
		if change.Action != engine.NoOp && change.Action != engine.Forget {
			lines = append(lines, describe(change)...)
		}
	}
	outputs := maps.Clone(p.plan.Prior.Outputs)
	maps.Copy(outputs, p.plan.Outputs)
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		before := cty.ObjectVal(map[string]cty.Value{name: orNull(p.plan.Prior.Outputs[name])})
		after := cty.ObjectVal(map[string]cty.Value{name: orNull(p.plan.Outputs[name])})
		if rules.Same(before, after) && before.ContainsMarked() == after.ContainsMarked() {
			continue
		}
		lines = append(lines, "output."+name+": change")
		for _, line := range render.Diff(before, after) {
			lines = append(lines, "  "+line.String())
		}
	}
	return lines
}

// notes tells what the action and the attributes do not.
func (p *Plan) notes(address addr.Instance) string {
	var notes string
	change := p.plan.Changes[address]
	if from, moved := p.plan.Moved[address]; moved {
		notes += " (moved from " + from.String() + ")"
	}
	if change.Imported {
		notes += " (imported)"
	}
	switch {
	case change.Action != engine.Replace:
	case change.Before.Tainted:
		notes += " (tainted)"
	case change.Triggered:
		notes += " (replace_triggered_by)"
	}
	return notes
}

func describe(change engine.Change) []string {
	var lines []string
	unseen := slices.Clone(change.Forcing)
	for _, line := range render.Diff(change.Before.Marked(), change.After.Marked()) {
		text := "  " + line.String()
		overlaps := func(path cty.Path) bool { return line.Path.HasPrefix(path) || path.HasPrefix(line.Path) }
		if slices.ContainsFunc(change.Forcing, overlaps) {
			text += " # forces replacement"
		}
		lines, unseen = append(lines, text), slices.DeleteFunc(unseen, overlaps)
	}
	for _, path := range unseen {
		lines = append(lines, "  ~ "+render.Path(path)+" = (write-only) # forces replacement")
	}
	return lines
}

func orNull(v cty.Value) cty.Value {
	if v.IsNull() {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return v
}
