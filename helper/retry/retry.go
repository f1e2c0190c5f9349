// Package retry repeats an API call until it succeeds, or until a remote object reaches a state.
//
// There is no timeout to set: the context bounds the work. An error from giving up wraps both the
// context's error and the last one seen, so [errors.Is] and [errors.As] find either. It is not
// itself [Retryable]: a wait that runs out within [Do] does not repeat the call that came before it.
package retry

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
)

// Backoff spaces out attempts. The pause starts at Min and doubles up to Max. Each is lengthened
// by up to half at random, within Max, so that parallel resources do not call in step.
type Backoff struct {
	Min time.Duration // 100ms if unset, or Max if that is less
	Max time.Duration // 10s if unset, or Min if that is more
}

// Do calls attempt until it returns nil or an error that is not [Retryable], or until ctx ends.
func Do(ctx context.Context, attempt func(context.Context) error) error {
	return Backoff{}.Do(ctx, attempt)
}

// Do is the package's [Do] with these pauses.
func (b Backoff) Do(ctx context.Context, attempt func(context.Context) error) error {
	pause, longest := b.bounds()
	var last error
	for ctx.Err() == nil {
		err := attempt(ctx)
		switch {
		case isRetryable(err):
			last = err
		case ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx))):
			return gaveUp(ctx, cutShort(ctx, err, last))
		default:
			return err
		}
		sleep(ctx, pause+rand.N(min(pause/2, longest-pause)+1))
		pause += min(pause, longest-pause)
	}
	return gaveUp(ctx, last)
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

func (b Backoff) bounds() (first, longest time.Duration) {
	first, longest = b.Min, b.Max
	if longest <= 0 {
		longest = max(first, 10*time.Second)
	}
	if first <= 0 {
		first = 100 * time.Millisecond
	}
	return min(first, longest), longest
}

// Retryable marks err as one that another attempt may cure. It returns nil for nil.
func Retryable(err error) error {
	if err == nil {
		return nil
	}
	return markedError{err, true}
}

// markedError says whether to try again. The outermost mark counts, so giving up hides the mark
// of the last attempt, and a caller can still ask for more with [Retryable].
type markedError struct {
	error
	retryable bool
}

func (e markedError) Unwrap() error { return e.error }

func isRetryable(err error) bool {
	var mark markedError
	return errors.As(err, &mark) && mark.retryable
}

// cutShort says what is known after the context has ended an attempt. Its error is kept unless it
// is just the context's, since it may tell that an object was created, as typed.Partial does.
func cutShort(ctx context.Context, err, before error) error {
	switch {
	case before == nil:
		return err
	case errors.Is(ctx.Err(), err) || errors.Is(context.Cause(ctx), err):
		return before
	}
	return fmt.Errorf("%w; the one before: %w", err, before)
}

func gaveUp(ctx context.Context, last error) error {
	err := context.Cause(ctx)
	if !errors.Is(err, ctx.Err()) {
		err = fmt.Errorf("%w: %w", ctx.Err(), err)
	}
	if last != nil {
		err = fmt.Errorf("%w; last attempt: %w", err, last)
	}
	return markedError{err, false}
}
