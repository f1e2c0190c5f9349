package explore

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/isoform-tf/isoform/providertest/internal/engine"
	"github.com/isoform-tf/isoform/providertest/internal/render"
	"github.com/isoform-tf/isoform/providertest/internal/report"
	"github.com/isoform-tf/isoform/providertest/internal/rules"
	"github.com/isoform-tf/isoform/providertest/internal/shape"
)

// checkImport imports the object that the state holds, and compares the two.
func (s *subject) checkImport(held engine.Object, result outcome) {
	if s.kind.notImportable {
		return
	}
	byIdentity := !held.Identity.IsNull() && s.importByIdentity(held)
	// Both ways end in the same Read, so the second is worth trying only on a new object.
	if byIdentity && result != created {
		return
	}
	handles := guesses(s.root)
	if template, given := s.templates[s.address.Type]; given {
		handles = []handle{{template: template}}
	} else if s.kind.handle != nil {
		handles = slices.Insert(handles, 0, *s.kind.handle)
	} else if byIdentity && s.kind.guessesFailed {
		return
	}
	var telling failure // the first failure that cannot be put down to a wrong guess
	for _, h := range handles {
		change, errs := s.importBy(h, held)
		if errs == nil && (!h.guessed() || h.found(held.Value, change.Before.Value)) {
			s.kind.handle = &h
			s.compareImport(held, change)
			return
		}
		accepted := !s.importRefused || len(errs.faults()) > 0
		if telling == nil && (h.template != nil || s.kind.handle != nil || !h.guessed() && accepted && !byIdentity) {
			telling = errs
		}
	}
	if telling != nil {
		s.importFailed(telling)
	}
	if s.kind.handle == nil {
		s.kind.guessesFailed, s.kind.notImportable = true, !byIdentity
	}
}

func (s *subject) importByIdentity(held engine.Object) bool {
	change, errs := s.importBy(handle{}, held)
	switch {
	case errs == nil:
		s.kind.byIdentity = true
		s.compareImport(held, change)
	case !s.importRefused || s.kind.byIdentity || len(errs.faults()) > 0:
		s.importFailed(errs)
	}
	return errs == nil
}

func (s *subject) importBy(h handle, held engine.Object) (engine.Change, failure) {
	what, err := h.request(held)
	if err != nil {
		s.importRefused = true
		return engine.Change{}, failure{report.Diagnostic{Summary: "Cannot make the import ID", Detail: err.Error()}}
	}
	// The plan is needed only to judge a difference, and most types never show one.
	what.Unplanned = !s.kind.importDiffers
	change, errs := s.planImport(s.current, what)
	if errs == nil && what.Unplanned && !rules.Same(held.Value, change.Before.Value) {
		s.kind.importDiffers = true
		return s.importBy(h, held)
	}
	s.secrets.learn(s.root, change.Before.Value)
	return change, errs
}

func (s *subject) importFailed(errs failure) {
	if faults := errs.faults(); len(faults) > 0 {
		s.noteFaults(faults)
		return
	}
	s.note(problem{cause: importFails, name: s.varied, detail: errs.String(), signature: importFails.title})
}

// importsNothing reports whether an import shows that a deleted object is gone. A Read
// that keeps what it cannot find then returns little more than the ID that it was given.
func (s *subject) importsNothing(held engine.Object) bool {
	if s.kind.handle == nil && !s.kind.byIdentity {
		return false
	}
	s.current = s.base
	defer func() { s.current = absent }()
	change, errs := s.importBy(*cmp.Or(s.kind.handle, &handle{}), held)
	if errs != nil {
		return true
	}
	lost := func(d difference) bool { return len(d.got.cells) == 0 && s.kind.imported[d.name] }
	return slices.ContainsFunc(s.root.differences(held.Value, change.Before.Value, loosely), lost)
}

// compareImport compares loosely, since nothing tells an import whether the configuration says null or [].
func (s *subject) compareImport(held engine.Object, change engine.Change) {
	imported := change.Before.Value
	for name, value := range imported.AsValueMap() {
		s.kind.imported[name] = s.kind.imported[name] || !blank(value)
	}
	if s.kind.importDiffers {
		expected := rules.Respelled(held.Schema.Object, change.Configured, held.Value, imported, change.InPlace)
		for _, d := range s.root.differences(expected, imported, loosely) {
			if c := s.importFault(d, held.Value, change); c != nil {
				s.note(problem{cause: c, name: d.name, detail: s.root.diff("The import differs (state -> imported):", d.name, held.Value, imported)})
			}
		}
	}
	was, is := render.Value(held.Identity), render.Value(change.Before.Identity)
	if !held.Identity.IsNull() && !strings.EqualFold(was, is) {
		s.note(problem{cause: notImported, detail: "The identity differs (state -> imported): " + was + " -> " + is})
	}
}

// importFault returns the fault that a difference after an import shows, or nil if it has a good reason.
func (s *subject) importFault(d difference, held cty.Value, change engine.Change) *cause {
	if within(d.name, timeouts) || withinAny(d.name, s.kind.importIgnored) {
		return nil
	}
	// The plan is the judge of what is configured, but it keeps any computed value.
	chosenByProvider := d.slot.computed() && !s.configures(d.name)
	if !chosenByProvider && !touches(s.root.differences(change.InPlace, change.Before.Value, loosely), d.name) {
		return nil
	}
	missing := len(d.got.cells) == 0
	switch {
	case forces(change, d.name):
		return importReplaces
	case missing && s.neverReturned(d.slot):
		return nil
	case !missing && s.readAccountsFor(d.name, held, change.Before.Value):
		return nil
	default:
		return notImported
	}
}

func forces(change engine.Change, name string) bool {
	return slices.ContainsFunc(namesOf(change.Forcing), func(forcing string) bool { return related(forcing, name) })
}

// neverReturned reports whether the schema gives a reason why no API would return the attribute.
func (s *subject) neverReturned(attribute slot) bool {
	// By convention, password_version tells the provider to send the write-only password again.
	stem, isVersion := strings.CutSuffix(attribute.name, "_version")
	versioned, found := s.root.find(stem)
	return attribute.secret || isVersion && found && versioned.writeOnly || s.replacesUnlessImported(attribute.name)
}

// replacesUnlessImported reports whether an edit of an attribute, which forced no replacement
// after the import, forces one otherwise. So an author says that the API never returns it.
func (s *subject) replacesUnlessImported(name string) bool {
	unknown := s.root.rewrite(s.current, func(s slot, v cty.Value) (cty.Value, bool) {
		if s.name == name && s.canBeUnknown() {
			return cty.DynamicVal, true
		}
		return v, !within(name, s.name)
	})
	_, change, errs := s.plan(unknown)
	return errs == nil && forces(change, name)
}

// readAccountsFor reports whether Read itself explains why an import has another value than the state.
// It gives Read a state with a third value. If that comes back as the imported one, Read does ask
// the API, and keeps the stored value because it means the same. If it comes back as yet
// another, the value changes all the time, as a clock does.
func (s *subject) readAccountsFor(name string, held, imported cty.Value) bool {
	same := func(a, b cty.Value) bool { return !touches(s.root.differences(a, b, loosely), name) }
	alter := func(object cty.Value) cty.Value {
		return s.root.rewrite(object, func(s slot, v cty.Value) (cty.Value, bool) {
			if within(s.name, name) && shape.Present(v) && v.Type().IsPrimitiveType() {
				return next(v), true
			}
			return v, !related(name, s.name)
		})
	}
	// A counter must not get there by itself, and an odd number of steps turns a bool over.
	const steps = 5
	third := held
	for range steps {
		third = alter(third)
	}
	if same(third, imported) {
		third = alter(third)
	}
	read := s.read(third)
	return !read.IsNull() && !same(read, third) && !same(read, held)
}
