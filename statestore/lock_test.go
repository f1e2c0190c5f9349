package statestore_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/isoform-tf/isoform/diag"
	"github.com/isoform-tf/isoform/statestore"
)

var held = statestore.LockInfo{ID: "lock-1", Operation: "plan", Who: "ana@desk", Created: time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)}

func TestNewLockInfo(t *testing.T) {
	req := statestore.LockRequest{StateID: "default", Operation: "apply"}
	a, b := statestore.NewLockInfo(req), statestore.NewLockInfo(req)
	uuid := regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	if !uuid.MatchString(a.ID) || a.ID == b.ID || a.Operation != "apply" || a.Who == "" || a.Created.IsZero() {
		t.Errorf("got\n%s\nand\n%s", a, b)
	}
}

// Stores save this form, so a lock must stay readable by other builds of a provider.
func TestLockInfoJSON(t *testing.T) {
	got, err := json.Marshal(held)
	if want := `{"id":"lock-1","operation":"plan","who":"ana@desk","created":"2030-01-02T03:04:05Z"}`; err != nil || string(got) != want {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
}

func TestLockInfoEqual(t *testing.T) {
	for name, tt := range map[string]struct {
		edit func(*statestore.LockInfo)
		want bool
	}{
		"time zone": {func(l *statestore.LockInfo) { l.Created = l.Created.In(time.FixedZone("", 3600)) }, true},
		"time":      {func(l *statestore.LockInfo) { l.Created = l.Created.Add(1) }, false},
		"ID":        {func(l *statestore.LockInfo) { l.ID = "" }, false},
		"operation": {func(l *statestore.LockInfo) { l.Operation = "" }, false},
		"holder":    {func(l *statestore.LockInfo) { l.Who = "" }, false},
	} {
		other := held
		if tt.edit(&other); held.Equal(other) != tt.want {
			t.Errorf("with another %s, Equal is %t", name, !tt.want)
		}
	}
}

func TestAlreadyLockedNamesTheHolder(t *testing.T) {
	d := statestore.WorkspaceAlreadyLockedDiagnostic(statestore.LockRequest{StateID: "staging"}, held)
	for _, want := range []string{`"staging"`, "lock-1", "plan", "ana@desk", "2030-01-02", "force-unlock"} {
		if d.Severity() != diag.SeverityError || !strings.Contains(d.Detail(), want) {
			t.Errorf("got %s %q, want an error with %q", d.Severity(), d.Detail(), want)
		}
	}
}
