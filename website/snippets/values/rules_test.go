package values_test

import (
	"fmt"
	"strings"

	"github.com/isoform-tf/isoform/schema"
	"github.com/isoform-tf/isoform/semantic"
)

func Example_shortRules() {
	// --8<-- [start:short]
	protocol := schema.StringAttribute{
		Required: true,
		Semantic: semantic.Aliases([]string{"tcp", "6"}, []string{"udp", "17"}),
	}
	folder := schema.StringAttribute{
		Required: true,
		Semantic: semantic.By(func(s string) string { return strings.TrimRight(s, "/") }),
	}
	// --8<-- [end:short]
	fmt.Println(protocol.Semantic.Equal("6", "tcp"), protocol.Semantic.Equal("6", "udp"))
	fmt.Println(folder.Semantic.Equal("logs/", "logs"), folder.Semantic.Equal("/logs", "logs"))
	// Output:
	// true false
	// true false
}

// --8<-- [start:forgiver]
// version is for an API that is asked for 1.29, and answers 1.29.4.
type version struct{}

func (version) Equal(a, b string) bool { return a == b }

func (version) Canonical(s string) string { return s }

func (version) Forgives(held, returned string) bool {
	return strings.HasPrefix(returned, held+".")
}

// --8<-- [end:forgiver]

func Example_forgiver() {
	var rule interface {
		semantic.CanonicalRule
		semantic.Forgiver
	} = version{}
	fmt.Println(rule.Forgives("1.29", "1.29.4"), rule.Forgives("1.2", "1.29.4"), rule.Equal("1.29", "1.29.4"))
	// Output: true false false
}
