// Package website_test keeps the code in the README and the manual tied to code that compiles.
package website_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// block matches a fenced block: the file that a comment before it names, its language and its body.
var block = regexp.MustCompile("(?ms)^(?:<!-- from (\\S+) -->\n)? *```(\\w+)[^\n]*\n(.*?)^ *```$")

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// The README cannot include files, so it names the file that each block quotes.
func TestReadmeQuotesCompiledCode(t *testing.T) {
	quotes := 0
	for _, m := range block.FindAllStringSubmatch(read(t, "../README.md"), -1) {
		source, language, body := m[1], m[2], m[3]
		if source == "" {
			if language == "go" {
				t.Errorf("this block needs <!-- from FILE --> on the line before it:\n%s", body)
			}
			continue
		}
		quotes++
		text := read(t, filepath.Join("..", source))
		if language != "go" {
			text = strings.ReplaceAll(text, "\t// ", "") // the output of an example
		}
		if !strings.Contains(text, body) {
			t.Errorf("%s does not contain:\n%s", source, body)
		}
	}
	if quotes == 0 {
		t.Error("found no quoted block")
	}
}

func TestGoBlocksOfTheManualAreIncluded(t *testing.T) {
	includes := regexp.MustCompile(`^(\s*--8<-- "[^"]+\.go(:[\w-]+)?"\n)+$`)
	pages, err := filepath.Glob("docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	for _, page := range pages {
		for _, m := range block.FindAllStringSubmatch(read(t, page), -1) {
			if m[2] == "go" && !includes.MatchString(m[3]) {
				t.Errorf("%s: move this to website/snippets, and include it:\n%s", page, m[3])
			}
		}
	}
}
