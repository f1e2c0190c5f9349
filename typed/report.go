package typed

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/isoform-tf/isoform/diag"
)

// verb names an operation in a message.
type verb struct{ title, gerund string }

var (
	configuring = verb{"Configure", "configuring"}
	validating  = verb{"Validate", "validating"}
	planning    = verb{"Plan", "planning"}
	creating    = verb{"Create", "creating"}
	reading     = verb{"Read", "reading"}
	updating    = verb{"Update", "updating"}
	deleting    = verb{"Delete", "deleting"}
	importing   = verb{"Import", "importing"}
	upgrading   = verb{"Upgrade", "upgrading"}
	listing     = verb{"List", "listing"}
)

// typeName names a resource type or a data source.
type typeName struct {
	// short is as the author gave it, such as "deploy_key".
	short string
	// full has the provider's prefix. Only Metadata is told that, on an instance of its own.
	full atomic.Pointer[string]
}

// qualify returns the name under a provider, and keeps it for messages.
func (n *typeName) qualify(provider string) string {
	full := provider + "_" + n.short
	n.full.Store(&full)
	return full
}

func (n *typeName) String() string {
	if full := n.full.Load(); full != nil {
		return *full
	}
	return n.short
}

// title returns "Deploy Key" for "deploy_key".
func (n *typeName) title() string {
	words := strings.Fields(strings.ReplaceAll(n.short, "_", " "))
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, " ")
}

// about returns the reporter of an operation on the object with an ID, which may be empty.
func (n *typeName) about(v verb, id string, diags *diag.Diagnostics) reporter {
	object := n.String()
	if id != "" {
		object += fmt.Sprintf(" %q", id)
	}
	return reporter{verb: v, kind: n.title(), object: object, diags: diags}
}

// reporter turns the errors of one operation into diagnostics, such as:
//
//	Cannot Create Repository
//	While creating gitea_repository "alice/web": the name is taken
type reporter struct {
	verb         verb
	kind, object string
	diags        *diag.Diagnostics
}

// check reports err, and says whether the operation may go on.
func (r reporter) check(ctx context.Context, err error) (ok bool) {
	return r.report(ctx, outcomeOf(err))
}

// report is check for an error that has been taken apart.
func (r reporter) report(ctx context.Context, o outcome) (ok bool) {
	for _, p := range o {
		detail := fmt.Sprintf("While %s %s: %v", r.verb.gerund, r.object, p.err)
		// A client returns the context's bare error, which does not tell whose time ran out.
		if cause := context.Cause(ctx); cause != nil && errors.Is(p.err, ctx.Err()) && !errors.Is(p.err, cause) {
			detail += fmt.Sprintf(" (%v)", cause)
		}
		var d diag.Diagnostic = diag.NewErrorDiagnostic("Cannot "+r.verb.title+" "+r.kind, detail)
		if p.warning {
			d = diag.NewWarningDiagnostic(r.kind+" Warning", detail)
		}
		if p.attribute != nil {
			d = diag.WithPath(*p.attribute, d)
		}
		r.diags.Append(d)
	}
	return !o.failed()
}

// faults collects what is wrong with a model at start-up.
type faults struct{ diag.Diagnostics }

// add records a fault whose sentence begins with subject, a Go field, method or type.
func (f *faults) add(subject, format string, args ...any) {
	f.AddError("Invalid Model", subject+" "+fmt.Sprintf(format, args...))
}
