package sdkv2

import (
	"io"
	"log"
	"maps"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard) // SDKv2 logs every poll, which would bury a failure
	os.Exit(m.Run())
}

// rows has the test of each row, under the text of its first cell without backquotes.
type rows map[string]func(*testing.T)

func TestEveryRowOfThePage(t *testing.T) {
	page, err := os.ReadFile("../../website/docs/sdkv2.md")
	must(t, err)
	tests := rows{}
	for _, table := range []rows{schemaRows, operationRows, helperRows} {
		maps.Copy(tests, table)
	}
	for _, cell := range regexp.MustCompile(`(?m)^\| ([^|]+) \|`).FindAllStringSubmatch(string(page), -1) {
		name := strings.ReplaceAll(cell[1], "`", "")
		switch test := tests[name]; {
		case name == "SDKv2": // a heading
		case test == nil:
			t.Errorf("the row %q has no test", name)
		default:
			t.Run(name, test)
			delete(tests, name)
		}
	}
	for name := range tests {
		t.Errorf("the page has no row %q", name)
	}
}
