package mapping

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// valueError says why one value was not copied. It never quotes the value, which may
// be a secret.
type valueError struct {
	path   string // grows at the front as the error is handed up: [0].port, then .rules[0].port
	target string // the innermost field that was to hold the value
	secret bool
	err    error
}

func (e *valueError) Error() string {
	reason := e.err.Error()
	if foreign := new(foreignError); e.secret && errors.As(e.err, &foreign) {
		reason = foreign.summary + "; the reason is not shown, as it may quote a sensitive value"
	}
	return strings.TrimPrefix(e.path, ".") + " cannot be stored in " + cmp.Or(e.target, "its element") + ": " + reason
}

func (e *valueError) Unwrap() error { return e.err }

// foreignError holds an error from other code, which may quote the value.
type foreignError struct {
	summary string
	cause   error
}

func (e *foreignError) Error() string { return e.summary + ": " + e.cause.Error() }

func (e *foreignError) Unwrap() error { return e.cause }

// valueErrors are the parts of a struct or collection that were not copied.
type valueErrors []*valueError

func (all valueErrors) Error() string {
	lines := make([]string, len(all))
	for i, e := range all {
		lines[i] = e.Error()
	}
	slices.Sort(lines) // the entries of a map come in any order
	return strings.Join(lines, "\n")
}

func (all valueErrors) Unwrap() []error {
	errs := make([]error, len(all))
	for i, e := range all {
		errs[i] = e
	}
	return errs
}

func (all valueErrors) orNil() error {
	if all == nil {
		return nil
	}
	return all
}

// add records the error of the part at step, and returns the entries that it made.
func (all *valueErrors) add(step string, err error) []*valueError {
	var added valueErrors
	if !errors.As(err, &added) {
		added = valueErrors{{err: err}}
	}
	for _, e := range added {
		e.path = step + e.path
	}
	*all = append(*all, added...)
	return added
}

func (all *valueErrors) addField(l *link, err error) {
	for _, e := range all.add("."+l.field.attribute, err) {
		e.target = cmp.Or(e.target, l.to.name)
		if l.field.isSecret() {
			e.secret = true
			e.path, _, _ = strings.Cut(e.path, `["`) // the keys of a sensitive map are secret too
		}
	}
}

// failedAsWhole reports whether err leaves nothing worth storing. A struct or collection
// is still worth it when some of its parts have failed.
func failedAsWhole(err error) bool { return err != nil && !errors.As(err, new(valueErrors)) }
