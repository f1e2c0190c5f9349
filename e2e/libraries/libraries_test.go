package libraries_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/isoform-tf/isoform/e2e/internal/build"
)

// total is how many tests the four libraries have, counting only those without subtests.
const total = 1372

// ownWords lists the tests that compare a message with a sentence of terraform-plugin-framework's,
// where isoform has a sentence of its own. They must be exactly the ones that fail.
var ownWords = []string{
	"validators/internal/configvalidator.TestAtLeastOneOfValidatorValidate/one-non-existent-path-expression",
	"validators/internal/configvalidator.TestAtLeastOneOfValidatorValidate/two-non-existent-path-expression",
	"validators/internal/configvalidator.TestConflictingValidatorValidate/one-non-existent-path-expression",
	"validators/internal/configvalidator.TestConflictingValidatorValidate/two-non-existent-path-expression",
	"validators/internal/configvalidator.TestExactlyOneOfValidatorValidate/one-non-existent-path-expression",
	"validators/internal/configvalidator.TestExactlyOneOfValidatorValidate/two-non-existent-path-expression",
	"validators/internal/configvalidator.TestRequiredTogetherValidatorValidate/one-non-existent-path-expression",
	"validators/internal/configvalidator.TestRequiredTogetherValidatorValidate/two-non-existent-path-expression",
	"validators/internal/schemavalidator.TestAtLeastOneOfValidatorValidate/matches-no-attribute-in-schema",
}

// event is a line of "go test -json".
type event struct{ Action, Package, Test, Output string }

func TestLibrariesPassTheirOwnTests(t *testing.T) {
	const prefix = "github.com/hashicorp/terraform-plugin-framework-"
	out, runErr := build.Isoform.Go(t.Context(), "test", "-json", "-vet=off", "-ldflags=-s -w",
		prefix+"validators/...", prefix+"timeouts/...", prefix+"jsontypes/...", prefix+"timetypes/...")

	results, output := map[string]string{}, map[string]string{}
	for line := range bytes.Lines(out) {
		var e event
		if err := json.Unmarshal(line, &e); err != nil {
			t.Fatal(err)
		}
		name := strings.TrimPrefix(e.Package, prefix) + "." + e.Test
		output[name] += e.Output
		switch {
		case e.Action == "build-output":
			t.Error(e.Output)
		case e.Test != "" && e.Action != "output":
			results[name] = e.Action
		}
	}
	dropParents(results)

	for name, result := range results {
		want := "pass"
		if slices.Contains(ownWords, name) {
			want = "fail"
		}
		if result != want {
			t.Errorf("%s: %s, want %s\n%s", name, result, want, output[name])
		}
	}
	for _, name := range ownWords {
		if results[name] == "" {
			t.Errorf("%s did not run", name)
		}
	}
	if len(results) != total {
		t.Errorf("%d tests ran, want %d (%v)", len(results), total, runErr)
	}
}

// dropParents leaves a parent whose failure no subtest explains, as its own code then failed.
func dropParents(results map[string]string) {
	for name, result := range maps.Clone(results) {
		for i, c := range name {
			if c == '/' && (results[name[:i]] == "pass" || result == "fail") {
				delete(results, name[:i])
			}
		}
	}
}
