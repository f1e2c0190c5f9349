package retry_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/isoform-tf/isoform/helper/retry"
)

var (
	errBusy   = errors.New("busy")
	errDenied = errors.New("denied")
)

func TestDoStopsAtTheFirstFinalResult(t *testing.T) {
	for name, tc := range map[string]struct {
		results []error
		want    error
	}{
		"success":           {[]error{nil}, nil},
		"marked nil":        {[]error{retry.Retryable(nil)}, nil},
		"plain error":       {[]error{errDenied}, errDenied},
		"success at last":   {[]error{retry.Retryable(errBusy), retry.Retryable(errBusy), nil}, nil},
		"wrapped mark":      {[]error{fmt.Errorf("listing: %w", retry.Retryable(errBusy)), errDenied}, errDenied},
		"another's timeout": {[]error{context.DeadlineExceeded}, context.DeadlineExceeded},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				calls := 0
				err := retry.Do(t.Context(), func(context.Context) error {
					calls++
					return tc.results[calls-1]
				})
				if !errors.Is(err, tc.want) || calls != len(tc.results) {
					t.Errorf("got %v after %d calls, want %v after %d", err, calls, tc.want, len(tc.results))
				}
			})
		})
	}
}

func TestGivingUpWrapsEveryCause(t *testing.T) {
	errLimit := errors.New("the limit ran out")
	for name, second := range map[string]func(context.Context) error{
		"between attempts":  func(context.Context) error { return retry.Retryable(errBusy) },
		"during an attempt": func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() },
		"with the cause":    func(ctx context.Context) error { <-ctx.Done(); return context.Cause(ctx) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeoutCause(t.Context(), time.Minute, errLimit)
				defer cancel()
				start := time.Now()
				err := retry.Do(ctx, func(ctx context.Context) error {
					if time.Since(start) == 0 {
						return retry.Retryable(errBusy)
					}
					return second(ctx)
				})
				for _, want := range []error{context.DeadlineExceeded, errLimit, errBusy} {
					if !errors.Is(err, want) {
						t.Errorf("%q does not wrap %q", err, want)
					}
				}
				if took := time.Since(start); took != time.Minute {
					t.Errorf("gave up after %s, want 1m", took)
				}
			})
		})
	}
}

func TestEndedContextMakesNoAttempt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := retry.Do(ctx, func(context.Context) error { return errDenied }); !errors.Is(err, context.Canceled) || errors.Is(err, errDenied) {
		t.Errorf("got %v, want the cancellation alone", err)
	}
}

func TestPausesDoubleWithinTheirBounds(t *testing.T) {
	for name, tc := range map[string]struct {
		backoff        retry.Backoff
		first, longest time.Duration
	}{
		"zero":        {retry.Backoff{}, 100 * time.Millisecond, 10 * time.Second},
		"negative":    {retry.Backoff{Min: -1, Max: -1}, 100 * time.Millisecond, 10 * time.Second},
		"both":        {retry.Backoff{Min: time.Second, Max: time.Hour}, time.Second, time.Hour},
		"large Min":   {retry.Backoff{Min: time.Minute}, time.Minute, time.Minute},
		"small Max":   {retry.Backoff{Max: time.Millisecond}, time.Millisecond, time.Millisecond},
		"Min too big": {retry.Backoff{Min: time.Hour, Max: time.Second}, time.Second, time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var times []time.Time
				err := tc.backoff.Do(t.Context(), func(context.Context) error {
					if times = append(times, time.Now()); len(times) < 100 {
						return retry.Retryable(errBusy)
					}
					return nil
				})
				if err != nil {
					t.Fatal(err)
				}
				low, jittered := tc.first, false
				for i := range len(times) - 1 {
					pause := times[i+1].Sub(times[i])
					if high := min(low*3/2, tc.longest); pause < low || pause > high {
						t.Fatalf("pause %d is %s, want %s to %s", i, pause, low, high)
					}
					jittered = jittered || pause != low
					low = min(2*low, tc.longest)
				}
				if jittered != (tc.first < tc.longest) {
					t.Errorf("jitter seen: %t", jittered)
				}
			})
		})
	}
}

func TestGivingUpIsFinalUnlessMarkedAnew(t *testing.T) {
	inner := map[string]func(context.Context) error{
		"retry": func(ctx context.Context) error {
			return retry.Do(ctx, func(context.Context) error { return retry.Retryable(errBusy) })
		},
		"wait": func(ctx context.Context) error {
			starting := func(context.Context) (int, string, error) { return 1, "starting", nil }
			_, err := waiter{Target: []string{"ready"}, Refresh: starting}.Wait(ctx)
			return err
		},
	}
	for name, tc := range map[string]struct {
		wrap    func(error) error
		creates int
	}{
		"as it is":    {func(err error) error { return err }, 1},
		"wrapped":     {func(err error) error { return fmt.Errorf("waiting: %w", err) }, 1},
		"joined":      {func(err error) error { return errors.Join(errDenied, err) }, 1},
		"marked anew": {retry.Retryable, 3},
	} {
		for kind, giveUp := range inner {
			t.Run(name+"/"+kind, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					ctx, cancel := context.WithTimeout(t.Context(), 150*time.Second)
					defer cancel()
					creates := 0
					err := retry.Do(ctx, func(ctx context.Context) error {
						creates++
						ctx, cancel := context.WithTimeout(ctx, time.Minute)
						defer cancel()
						return tc.wrap(giveUp(ctx))
					})
					if creates != tc.creates || !errors.Is(err, context.DeadlineExceeded) {
						t.Errorf("got %v after %d creates, want a timeout after %d", err, creates, tc.creates)
					}
				})
			})
		}
	}
}

func TestGivingUpKeepsWhatTheLastAttemptSaid(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		errCreated, attempts := errors.New("created"), 0
		err := retry.Do(ctx, func(ctx context.Context) error {
			if attempts++; attempts == 1 {
				return retry.Retryable(errBusy)
			}
			starting := func(context.Context) (int, string, error) { return 1, "starting", nil }
			_, err := waiter{Target: []string{"ready"}, Refresh: starting}.Wait(ctx)
			return errors.Join(errCreated, err)
		})
		var status *retry.StatusError[string]
		if !errors.Is(err, errCreated) || !errors.As(err, &status) || !errors.Is(err, errBusy) {
			t.Errorf("%q lacks the error of an attempt", err)
		}
	})
}
