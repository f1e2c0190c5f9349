// Package safety_test holds a provider server to the promises of the manual's page
// "Limits and guarantees". One provider has every kind of code that the framework
// calls, and one table has every RPC; each test crosses the two with a kind of failure.
package safety_test
