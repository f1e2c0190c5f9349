// Package sdkv2 holds the manual's page "Coming from SDKv2" to its word. Each row of its tables
// runs on SDKv2 itself and on the port that the row prescribes.
package sdkv2
