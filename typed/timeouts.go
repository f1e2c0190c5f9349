package typed

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/isoform-tf/isoform/helper/timeouts"
	"github.com/isoform-tf/isoform/schema"
)

// Timeouts says how long each operation may take before its context ends. Zero means 20 minutes.
// A model returns it from its Timeouts method; see [Resource].
type Timeouts struct {
	Create, Read, Update, Delete time.Duration
}

const (
	defaultTimeout = 20 * time.Minute
	timeoutsName   = "timeouts"
)

// timeoutsOf asks an empty model.
func timeoutsOf[M any]() Timeouts {
	if m, ok := any(blank[M]()).(timed); ok {
		return m.Timeouts()
	}
	return Timeouts{}
}

// offerTimeouts gives the schema a timeouts block, if the model has a Timeouts method and no such
// field of its own. It reports whether the configuration can then set timeouts.
func offerTimeouts[M any](m *model, hasUpdate bool, f *faults) bool {
	taken := slices.ContainsFunc(m.members, func(member field) bool { return member.name == timeoutsName })
	switch {
	case taken && holdsTimeouts(m.schema):
		return true
	case !has[timed, M]():
		return false
	case taken:
		f.add(goName(m.goType), "has a Timeouts method, and an attribute named timeouts that holds something else. Rename the attribute.")
		return false
	}
	blocks := map[string]schema.Block{timeoutsName: timeouts.Block(timeouts.Opts{Create: true, Read: true, Update: hasUpdate, Delete: true})}
	maps.Copy(blocks, m.schema.Blocks)
	m.schema.Blocks = blocks
	return true
}

// holdsTimeouts tells what package timeouts has made from an API's own field of that name.
func holdsTimeouts(s schema.Schema) bool {
	var operations map[string]schema.Attribute
	if block, ok := s.Blocks[timeoutsName]; ok {
		operations = block.GetNestedObject().GetAttributes()
	} else if nested, ok := s.Attributes[timeoutsName].(schema.NestedAttribute); ok {
		operations = nested.GetNestedObject().GetAttributes()
	}
	all := timeouts.Block(timeouts.Opts{Create: true, Read: true, Update: true, Delete: true, Default: true})
	for name, ours := range all.GetNestedObject().GetAttributes() {
		if theirs := operations[name]; theirs != nil && theirs.GetDescription() == ours.GetDescription() {
			return true
		}
	}
	return false
}

// isTimeouts reports whether a root attribute or block is the one that holds the timeouts.
func (d *definition) isTimeouts(name string) bool {
	return d.configurableTimeouts && name == timeoutsName
}

// deadline limits an operation whose timeout cannot be configured.
func deadline(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	limit = cmp.Or(limit, defaultTimeout)
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("the time limit of %s ran out: %w", limit, context.DeadlineExceeded))
}

// deadlineOf limits an operation on a resource. Configured is its function in package timeouts.
func deadlineOf[Req, Resp any](ctx context.Context, d *definition, limit time.Duration,
	configured func(context.Context, Req, *Resp, time.Duration) (context.Context, context.CancelFunc), req Req, resp *Resp,
) (context.Context, context.CancelFunc) {
	if d.configurableTimeouts {
		return configured(ctx, req, resp, cmp.Or(limit, defaultTimeout))
	}
	return deadline(ctx, limit)
}
