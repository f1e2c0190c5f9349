package explore

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/engine"
	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// destroy deletes the object, if there is one, and checks that it is gone.
func (s *subject) destroy() {
	if !s.exists() {
		return
	}
	s.noted = nil
	held, stored := s.stored(), s.engine.State.Objects[s.address]
	errs := s.delete()
	// A variation may have turned on a protection against deletion.
	if errs != nil && !s.current.RawEquals(s.base) && s.applyQuietly(s.base) {
		held, stored = s.stored(), s.engine.State.Objects[s.address]
		errs = s.delete()
	}
	switch s.current = absent; {
	case errs != nil:
		s.note(problem{cause: leftBehind, detail: describe(s.root, held.Value) + errs.String()})
		s.forget()
		s.kind.leaks = true
	case !held.Tainted && !slices.Contains(s.Permanent, s.address.Type):
		s.supposing(stored, func() { s.checkGone(held) })
	}
}

// delete destroys the object as Terraform would or, if that does not get as far as Delete, by Delete alone.
// One such plan is enough, unless it is in doubt whether the object exists.
func (s *subject) delete() failure {
	if s.destroyPlanned && !s.current.IsNull() {
		return s.deleted(s.discard())
	}
	s.destroyPlanned = true
	var plan *engine.Plan
	errs := run(s.engine, func() (ok bool) {
		plan, ok = s.engine.Plan(s.without)
		return ok
	})
	switch {
	case errs != nil:
		s.noteFaults(errs.faults())
		return s.deleted(s.discard())
	case plan.Changes[s.address].Action != engine.Delete:
		s.discard() // Read may be wrong that it is gone. If it is right, Delete may fail.
		s.forget()
		return nil
	}
	return s.deleted(s.write(func() bool { return s.engine.Apply(plan) }))
}

// deleted returns the errors of a Delete if the object has survived it.
func (s *subject) deleted(errs failure) failure {
	if s.exists() {
		return errs
	}
	s.noteFaults(errs.faults())
	return nil
}

// checkGone plans with a state that still holds the deleted object, as if it had been deleted behind Terraform's back.
func (s *subject) checkGone(held engine.Object) {
	_, change, errs := s.plan(s.base)
	switch {
	case len(errs.faults()) > 0:
		s.noteFaults(errs.faults())
	case errs != nil:
		s.note(problem{cause: goneIsError, detail: "With the object deleted and still in the state, the plan fails:\n" + errs.String()})
	case change.Action == engine.Create:
	case s.importsNothing(held):
		s.note(problem{cause: goneIsError, detail: "The object is gone, for an import finds nothing, but Read keeps it in the state."})
	default:
		s.note(problem{cause: stillFound, detail: describe(s.root, held.Value) + "Delete reported success, but Read does not remove the object from the state."})
		s.kind.leaks = true
	}
}

// describe returns a line that tells a person which object is meant, if it has an id.
func describe(root slot, object cty.Value) string {
	if id, ok := shape.Element(root.conceal(object), cty.StringVal("id")); ok && !id.IsNull() {
		return "Its id is " + render.Value(id) + ".\n"
	}
	return ""
}
