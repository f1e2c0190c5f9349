// Package differential sends the same requests to the broad provider on terraform-plugin-framework
// ("the peer") and on isoform, and compares the answers.
//
// The witness provider adds the error paths, and what each method of a provider is given.
//
// The peer runs inside the test, and its answers feed the next requests, as they would in core.
// The isoform build is the replay program. To search further than the default:
//
//	go test ./differential -rounds 2000 -seed 7
package differential
