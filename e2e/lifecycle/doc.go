// Package lifecycle holds a switched provider to never being worse off. Its test takes random
// schemas through random edits on isoform, served through compat, and grades each step with an
// oracle that shares nothing with the planner. Where a step is not right, terraform-plugin-framework
// gets the same state and the same configuration, and the test fails if it does better.
//
//	go test -C e2e ./lifecycle -v -seeds 3000        # the long run
//	go test -C e2e ./lifecycle -v -first 17 -seeds 1 # one life again
package lifecycle
