// Package kit compares providertest with a real Terraform, in verdicts and in speed.
package kit
