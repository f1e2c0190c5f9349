package providertest_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	fake "github.com/isoform-tf/isoform/internal/testonly/fakeprovider"
	"github.com/isoform-tf/isoform/providertest"
)

// recorder is a T whose Fatalf returns, so that a test can look at the failures.
type recorder struct {
	failures []string
	cleanups []func()
}

func (*recorder) Helper()            {}
func (r *recorder) Cleanup(f func()) { r.cleanups = append(r.cleanups, f) }
func (r *recorder) Fatalf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *recorder) finish() {
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
}

// failure returns what a test that does use would print.
func failure(use func(*providertest.Workspace), faults ...fake.Fault) string {
	var r recorder
	use(providertest.New(&r, fake.New(faults...).Server))
	return strings.Join(r.failures, "\n")
}

func thing(body string) string {
	return "resource \"fake_thing\" \"a\" {\nname = \"web\"\n" + body + "\n}\n"
}

func equal[V any](t *testing.T, got, want V) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func contains(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is not in:\n%s", part, got)
		}
	}
}
