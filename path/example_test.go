package path_test

import (
	"fmt"

	"github.com/isoform-tf/isoform/path"
)

func Example() {
	port := path.Root("rules").AtListIndex(2).AtName("port")
	anyPort := path.MatchRoot("rules").AtAnyListIndex().AtName("port")

	fmt.Println(port, anyPort, anyPort.Matches(port))
	// Output: rules[2].port rules[*].port true
}

// A validator finds a sibling by merging a relative expression into its own.
func ExampleMatchRelative() {
	own := path.Root("rules").AtListIndex(2).AtName("port").Expression()
	sibling := path.MatchRelative().AtParent().AtName("protocol")

	fmt.Println(own.Merge(sibling).Resolve())
	// Output: rules[2].protocol
}
