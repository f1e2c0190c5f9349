// Package libraries runs the tests of HashiCorp's companion libraries on isoform. The broad
// provider imports all four, which keeps them in go.mod.
package libraries
