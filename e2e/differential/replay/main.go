// Replay reads calls from standard input, sends each to the broad provider, and prints the
// answers. Both are streams of JSON.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"os"

	"github.com/isoform-tf/isoform/e2e/differential/rpc"
)

func main() {
	protocol := flag.Int("protocol", 6, "the protocol version")
	flag.Parse()
	if err := replay(context.Background(), *protocol); err != nil {
		log.Fatal(err)
	}
}

func replay(ctx context.Context, protocol int) error {
	server, err := rpc.Server(ctx, protocol)
	if err != nil {
		return err
	}
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for in.More() {
		var call rpc.Call
		if err := in.Decode(&call); err != nil {
			return err
		}
		response, err := call.Send(ctx, server)
		if err != nil {
			return err
		}
		if err := out.Encode(rpc.Flatten(response)); err != nil {
			return err
		}
	}
	return nil
}
