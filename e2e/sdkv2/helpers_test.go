package sdkv2

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflogtest"
	sdkdiag "github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	sdkid "github.com/hashicorp/terraform-plugin-sdk/v2/helper/id"
	sdklogging "github.com/hashicorp/terraform-plugin-sdk/v2/helper/logging"
	sdkretry "github.com/hashicorp/terraform-plugin-sdk/v2/helper/retry"
	sdk "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/isoform-tf/isoform/helper/id"
	"github.com/isoform-tf/isoform/helper/logging"
	"github.com/isoform-tf/isoform/helper/retry"
	"github.com/isoform-tf/isoform/helper/timeouts"
	"github.com/isoform-tf/isoform/providertest"
	"github.com/isoform-tf/isoform/resource"
	"github.com/isoform-tf/isoform/types"
)

var helperRows = rows{
	"retry.RetryContext":                  retryContext,
	"retry.StateChangeConf":               stateChange,
	"its Delay":                           delay,
	"its PollInterval":                    pollInterval,
	"its ContinuousTargetOccurence":       continuousTarget,
	"its NotFoundChecks":                  notFoundChecks,
	"Timeouts, d.Timeout":                 configuredTimeouts,
	"its Default":                         defaultTimeout,
	"no Timeouts":                         noTimeouts,
	"id.PrefixedUniqueId":                 uniqueID,
	"logging.NewLoggingHTTPTransport":     transport,
	"Set.Difference, Union, Intersection": setOperations,
}

func retryContext(t *testing.T) {
	busy, denied := errors.New("busy"), errors.New("denied")
	for _, results := range [][]error{{nil}, {busy, busy, nil}, {busy, denied}} {
		synctest.Test(t, func(t *testing.T) {
			var theirCalls, ourCalls int
			theirs := sdkretry.RetryContext(t.Context(), time.Hour, func() *sdkretry.RetryError {
				theirCalls++
				switch err := results[theirCalls-1]; {
				case errors.Is(err, busy):
					return sdkretry.RetryableError(err)
				case err != nil:
					return sdkretry.NonRetryableError(err)
				}
				return nil
			})
			ours := retry.Do(t.Context(), func(context.Context) error {
				if ourCalls++; errors.Is(results[ourCalls-1], busy) {
					return retry.Retryable(busy)
				}
				return results[ourCalls-1]
			})
			want := results[len(results)-1]
			if !errors.Is(theirs, want) || !errors.Is(ours, want) || theirCalls != len(results) || ourCalls != len(results) {
				t.Errorf("%v: SDKv2 gave %v after %d calls, and isoform %v after %d", results, theirs, theirCalls, ours, ourCalls)
			}
		})
	}
}

type waiter = retry.Waiter[string, string]

// waits runs both waiters on statuses, of which the last repeats for ever, and compares the
// outcomes. It returns the times of the polls of each.
func waits(t *testing.T, conf sdkretry.StateChangeConf, w waiter, statuses string, succeeds bool) (times [2][]time.Duration) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		replies, start := strings.Fields(statuses), time.Now()
		poll := func(side int) string {
			times[side] = append(times[side], time.Since(start))
			return replies[min(len(times[side]), len(replies))-1]
		}
		conf.Timeout, conf.Refresh = time.Hour, func() (any, string, error) {
			if status := poll(0); status != "missing" {
				return status, status, nil
			}
			return nil, "", nil
		}
		_, theirs := conf.WaitForStateContext(t.Context())

		start = time.Now()
		w.Refresh = func(context.Context) (string, string, error) {
			if status := poll(1); status != "missing" {
				return status, status, nil
			}
			return "", "", retry.ErrNotFound
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		_, ours := w.Wait(ctx)

		if (theirs == nil) != succeeds || (ours == nil) != succeeds {
			t.Errorf("%s: SDKv2 gave %v, and isoform %v", statuses, theirs, ours)
		}
		if timedOut := errors.Is(ours, context.DeadlineExceeded); !timedOut && len(times[0]) != len(times[1]) {
			t.Errorf("%s: SDKv2 polled %d times, and isoform %d", statuses, len(times[0]), len(times[1]))
		}
	})
	return times
}

var starting, ready = []string{"starting"}, []string{"ready"}

func stateChange(t *testing.T) {
	for statuses, succeeds := range map[string]bool{"starting starting ready": true, "starting failed": false, "starting": false} {
		waits(t, sdkretry.StateChangeConf{Pending: starting, Target: ready}, waiter{Pending: starting, Target: ready}, statuses, succeeds)
	}
	waits(t, sdkretry.StateChangeConf{Target: ready}, waiter{Target: ready}, "odd ready", true)
	waits(t, sdkretry.StateChangeConf{Pending: ready}, waiter{Pending: ready}, "ready missing", true)
}

func polledAt(t *testing.T, times [2][]time.Duration, want ...time.Duration) {
	t.Helper()
	if !slices.Equal(times[0], want) || !slices.Equal(times[1], want) {
		t.Errorf("SDKv2 polled at %v and isoform at %v, want %v", times[0], times[1], want)
	}
}

func delay(t *testing.T) {
	polledAt(t, waits(t, sdkretry.StateChangeConf{Target: ready, Delay: time.Minute}, waiter{Target: ready, Delay: time.Minute}, "ready", true), time.Minute)
}

func pollInterval(t *testing.T) {
	const m = time.Minute
	polledAt(t, waits(t, sdkretry.StateChangeConf{Target: ready, PollInterval: m},
		waiter{Target: ready, Backoff: retry.Backoff{Min: m, Max: m}}, "starting starting ready", true), 0, m, 2*m)
}

func continuousTarget(t *testing.T) {
	waits(t, sdkretry.StateChangeConf{Pending: starting, Target: ready, ContinuousTargetOccurence: 3},
		waiter{Pending: starting, Target: ready, Confirmations: 2}, "ready ready starting ready", true)
}

func notFoundChecks(t *testing.T) {
	for theirs, ours := range map[int]int{0: 20, 2: 2} {
		conf, w := sdkretry.StateChangeConf{Target: ready, NotFoundChecks: theirs}, waiter{Target: ready, NotFoundChecks: ours}
		waits(t, conf, w, strings.Repeat("missing ", ours)+"ready", true)
		waits(t, conf, w, strings.Repeat("missing ", ours+1)+"ready", false)
	}
}

func (j *journal) noteLimit(ctx context.Context) {
	if deadline, ok := ctx.Deadline(); ok {
		j.note(time.Until(deadline).Round(time.Minute))
	} else {
		j.note("none")
	}
}

// limits compares the time that a create gets, and then an update, under a timeouts block. The
// provider's own limits are 10 minutes for the first and 30 for the second.
func limits(t *testing.T, declared *sdk.ResourceTimeout, opts timeouts.Opts, block string, want ...string) {
	t.Helper()
	var j journal
	note := func(ctx context.Context, _ *sdk.ResourceData, _ any) sdkdiag.Diagnostics {
		j.noteLimit(ctx)
		return nil
	}
	both(t, &sdk.Resource{Timeouts: declared, CreateContext: note, UpdateContext: note}, port{
		blocks: blocks{"timeouts": timeouts.Block(opts)},
		create: func(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
			ctx, cancel := timeouts.Create(ctx, req, resp, 10*time.Minute)
			defer cancel()
			j.noteLimit(ctx)
		},
		update: func(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
			ctx, cancel := timeouts.Update(ctx, req, resp, 30*time.Minute)
			defer cancel()
			j.noteLimit(ctx)
		},
	}, func(t *testing.T, w *providertest.Workspace) {
		seen(&j, []string{block, block + "\nnote = 1"}, want...)(t, w)
		w.ExpectError("").Validate(thing(`timeouts { delete = "1m" }`))
	})
}

func configuredTimeouts(t *testing.T) {
	declared := &sdk.ResourceTimeout{Create: new(10 * time.Minute), Update: new(30 * time.Minute)}
	opts := timeouts.Opts{Create: true, Update: true}
	limits(t, declared, opts, "", "[10m0s]", "[30m0s]")
	limits(t, declared, opts, `timeouts { create = "45m" }`, "[45m0s]", "[30m0s]")
}

func defaultTimeout(t *testing.T) {
	declared := &sdk.ResourceTimeout{Create: new(10 * time.Minute), Default: new(30 * time.Minute)}
	opts := timeouts.Opts{Create: true, Default: true}
	limits(t, declared, opts, "", "[10m0s]", "[30m0s]")
	limits(t, declared, opts, `timeouts { default = "45m" }`, "[10m0s]", "[45m0s]")
}

func noTimeouts(t *testing.T) {
	var j journal
	seen(&j, []string{""}, "[20m0s]")(t, original(t, &sdk.Resource{
		CreateContext: func(ctx context.Context, _ *sdk.ResourceData, _ any) sdkdiag.Diagnostics {
			j.noteLimit(ctx)
			return nil
		},
	}))
	seen(&j, []string{""}, "[none]")(t, ported(t, port{
		create: func(ctx context.Context, _ resource.CreateRequest, _ *resource.CreateResponse) { j.noteLimit(ctx) },
	}))
}

func uniqueID(t *testing.T) {
	theirs := sdkid.PrefixedUniqueId("web-")
	ours := id.Unique("web-")
	if prefix, ok := id.Prefix(theirs); !ok || prefix != "web-" || len(ours) != len(theirs) {
		t.Errorf("%s and %s differ in form", theirs, ours)
	}
}

func transport(t *testing.T) {
	api := httptest.NewServer(http.NotFoundHandler())
	defer api.Close()
	for showsSecret, rt := range map[bool]http.RoundTripper{
		true:  sdklogging.NewLoggingHTTPTransport(api.Client().Transport),
		false: logging.Transport{Base: api.Client().Transport},
	} {
		var log bytes.Buffer
		req, err := http.NewRequestWithContext(tflogtest.RootLogger(t.Context(), &log), http.MethodGet, api.URL+"/things", nil)
		must(t, err)
		req.Header.Set("Authorization", "Bearer hunter2")
		resp, err := rt.RoundTrip(req)
		must(t, err)
		must(t, resp.Body.Close())
		if text := log.String(); !strings.Contains(text, "/things") || strings.Contains(text, "hunter2") != showsSecret {
			t.Errorf("%T logged:\n%s", rt, text)
		}
	}
}

func setOperations(t *testing.T) {
	a, b := sdk.NewSet(sdk.HashString, []any{"x", "y"}), sdk.NewSet(sdk.HashString, []any{"y", "z"})
	c, d := types.NewSet([]string{"x", "y"}), types.NewSet([]string{"y", "z"})
	for theirs, ours := range map[*sdk.Set]types.SetOf[string]{
		a.Difference(b): c.Difference(d), a.Union(b): c.Union(d), a.Intersection(b): c.Intersection(d),
	} {
		var want []string
		for _, element := range theirs.List() {
			want = append(want, fmt.Sprint(element))
		}
		if !ours.Equal(types.NewSet(want)) {
			t.Errorf("got %s, want %q", ours, want)
		}
	}
}
